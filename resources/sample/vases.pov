// The sample's scene. Render version N (1 to 3) with POV-Ray 3.7:
//   povray vases.pov Declare=Take=N +Ovases_v00N.png +W1280 +H720 +A0.1 +R2 -D
// Version 1 lacks a vase and misspells the title; version 2 has one vase in the wrong glaze.
#version 3.7;
global_settings {
  assumed_gamma 1
  radiosity { count 90 error_bound 0.7 recursion_limit 1 nearest_count 12 pretrace_end 0.008 brightness 0.8 }
}
#default { finish { ambient 0 diffuse 0.8 } }

camera { location <0, 2.3, -12> look_at <0, 1.75, 0> right x * 16 / 9 angle 43 }
sky_sphere { pigment { rgb <0.62, 0.62, 0.66> } }
light_source {
  <-11, 9, -8> rgb <1.12, 1.03, 0.9>
  area_light x * 5, y * 5, 7, 7 adaptive 1 jitter circular orient
}
// A soft box, for the glaze to reflect.
box { <-12.1, 2, -13>, <-12, 11, -6> pigment { rgb 1 } finish { emission 3 diffuse 0 } no_shadow no_radiosity }

// The wall and the table.
box { <-14, -3, 3>, <14, 9, 3.1> pigment { srgb <0.9, 0.86, 0.8> } normal { granite 0.04 scale 0.3 } }
superellipsoid {
  <0.02, 0.02> scale <9, 0.22, 2.7> translate <0, -0.22, 0.3>
  pigment {
    wood turbulence <0.12, 0.12, 0.01> octaves 4
    color_map { [0 srgb <0.64, 0.46, 0.3>] [0.7 srgb <0.57, 0.39, 0.24>] [1 srgb <0.47, 0.31, 0.18>] }
    scale 0.16 rotate <1.5, 88, 0> translate y * -1.4
  }
  finish { specular 0.1 reflection 0.03 }
}

#macro Glaze(Colour)
  texture {
    pigment { bozo color_map { [0 srgb Colour * 0.9] [1 srgb Colour * 1.08] } scale <0.8, 0.25, 0.8> }
    finish { specular 0.5 roughness 0.004 reflection { 0.03, 0.25 } conserve_energy }
  }
#end

#macro Vase(Belly, Height, Colour)
  lathe {
    cubic_spline 12,
    <0, -0.1>, <0, 0>, <0.55, 0.01>, <0.88, 0.2>, <1, 0.42>, <0.74, 0.64>,
    <0.36, 0.79>, <0.34, 0.92>, <0.5, 1>, <0.42, 0.995>, <0.26, 0.9>, <0.26, 0.7>
    sturm scale <Belly, Height, Belly> Glaze(Colour)
  }
#end

#declare Jade = <0.13, 0.5, 0.3>;
#declare Cobalt = <0.12, 0.24, 0.68>;
object { Vase(0.72, 2.2, Jade) translate <-2.9, 0, 0> }
#if (Take = 2) #declare Tall = Cobalt; #else #declare Tall = Jade; #end
object { Vase(0.78, 2.85, Tall) translate <-0.95, 0, 0.3> }
#if (Take > 1) object { Vase(0.74, 1.9, Jade) translate <1, 0, 0> } #end

// The apple.
union {
  lathe {
    cubic_spline 10,
    <-0.2, 0.02>, <0, 0.08>, <0.22, 0>, <0.42, 0.2>, <0.53, 0.55>, <0.46, 0.83>, <0.26, 0.94>, <0.08, 0.87>,
    <0, 0.78>, <-0.08, 0.87>
    sturm
    pigment {
      bozo turbulence 0.3 scale <0.12, 0.9, 0.12>
      color_map { [0 srgb <0.66, 0.05, 0.06>] [0.7 srgb <0.78, 0.1, 0.08>] [1 srgb <0.86, 0.3, 0.12>] }
    }
    finish { specular 0.35 roughness 0.015 reflection 0.02 }
  }
  cone { <0, 0.78, 0>, 0.018, <0.07, 1.14, 0>, 0.032 pigment { srgb <0.28, 0.17, 0.08> } }
  rotate <-10, 0, -6> translate <2.9, 0.03, -0.7>
}

#declare Title = text {
  ttf "timrom.ttf" #if (Take = 1) "Verde Ceramcis" #else "Verde Ceramics" #end 0.03, 0.015 * x
  scale 0.92 pigment { srgb <0.1, 0.2, 0.15> }
}
object { Title translate <-max_extent(Title).x / 2, 3.95, 2.96> }
