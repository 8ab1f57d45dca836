"""The qualities that people ask for more or less of, with the words for each end of them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class End:
    """The words for one end of a quality. They are separated by spaces, and a phrase has underscores."""

    word: str  # The usual word for going this way.
    adjectives: str = ""  # Their comparatives are worked out.
    faults: str = ""  # Adjectives that are complaints even without "too", as "tiny" is.
    verbs: str = ""
    nouns: str = ""  # More of one of these is a move towards this end.


@dataclass(frozen=True)
class Quality:
    name: str  # A target ends in it, as "title size" does.
    more: End
    less: End


QUALITIES = (
    Quality(
        "size",
        End(
            "bigger",
            "big large",
            "huge enormous massive giant gigantic oversized",
            "enlarge grow magnify upsize scale_up size_up blow_up",
            "size scale font_size text_size type_size point_size",
        ),
        End(
            "smaller",
            "small",
            "tiny minuscule miniscule microscopic undersized teeny puny",
            "shrink downsize scale_down size_down",
        ),
    ),
    Quality(
        "volume",
        End(
            "louder",
            "loud loudly audible",
            "deafening blaring",
            "amplify",
            "volume loudness gain sound_level audio_level volume_level",
        ),
        End("quieter", "quiet quietly", "inaudible", "quieten duck attenuate hush"),
    ),
    Quality(
        "brightness",
        End(
            "brighter",
            "bright light",
            "overexposed over_exposed blown_out blinding glaring",
            "brighten lighten",
            "brightness exposure luminance lightness",
        ),
        End("darker", "dark dim", "underexposed under_exposed murky gloomy dingy", "darken dim", "darkness"),
    ),
    Quality(
        "warmth",
        End("warmer", "warm", "", "warm", "warmth temperature colour_temperature colour_temp white_balance"),
        End("cooler", "cool cold", "chilly", "cool", "coolness"),
    ),
    Quality(
        "saturation",
        End(
            "more saturated",
            "saturated vivid vibrant colourful rich",
            "oversaturated over_saturated garish lurid",
            "saturate",
            "saturation vibrance vibrancy chroma",
        ),
        End("less saturated", "desaturated muted pale", "undersaturated washed_out drab", "desaturate"),
    ),
    Quality(
        "contrast",
        End("more contrast", "contrasty punchy", "crunchy", "", "contrast"),
        End("less contrast", "flat", "milky", "flatten"),
    ),
    Quality(
        "speed",
        End(
            "faster",
            "fast quick quickly snappy brisk rapid speedy pacy",
            "rushed hurried frantic hectic",
            "accelerate quicken speed hurry",
            "speed pace pacing tempo",
        ),
        End("slower", "slow slowly leisurely", "sluggish plodding", "slow decelerate"),
    ),
    Quality(
        "duration",
        End(
            "longer",
            "long lengthy",
            "overlong",
            "lengthen extend prolong",
            "duration length runtime running_time run_time screen_time",
        ),
        End("shorter", "short brief", "", "shorten trim cut_down"),
    ),
    Quality(
        "timing",
        End("later", "late", "", "delay postpone", "timing start_time in_point entrance"),
        End("earlier", "early soon"),
    ),
    Quality(
        "horizontal position",
        End("further right", nouns="horizontal_position x_position"),
        End("further left"),
    ),
    Quality("vertical position", End("higher", nouns="vertical_position y_position"), End("lower")),
    Quality(
        "sharpness",
        End(
            "sharper",
            "sharp crisp in_focus",
            "oversharpened over_sharpened",
            "sharpen",
            "sharpness crispness focus definition",
        ),
        End(
            "softer",
            "soft blurred",
            "blurry fuzzy out_of_focus",
            "soften blur defocus",
            "blur softness blurriness",
        ),
    ),
    Quality("width", End("wider", "wide broad", "", "widen broaden", "width"), End("narrower", "narrow")),
    Quality("height", End("taller", "tall", nouns="height"), End("less tall", "squat")),
    Quality(
        "framing",
        End("wider", "loose", "", "zoom_out pull_out loosen", "framing crop"),
        End("tighter", "tight close", "cramped", "zoom_in push_in punch_in crop_in tighten", "zoom"),
    ),
    Quality(
        "opacity",
        End("more opaque", "opaque solid", nouns="opacity"),
        End("more transparent", "transparent translucent see_through", nouns="transparency"),
    ),
    Quality(
        "weight",
        End("bolder", "bold thick fat chunky", "", "thicken embolden", "weight thickness font_weight"),
        End("thinner", "thin slim skinny", "spindly", "thin slim_down"),
    ),
    Quality(
        "gloss",
        End("glossier", "glossy shiny reflective", nouns="gloss shine glossiness shininess"),
        End("more matte", "matte matt rough", nouns="roughness"),
    ),
    Quality(
        "steadiness",
        End("steadier", "steady stable smooth", "", "stabilise", "steadiness stability smoothness"),
        End("shakier", "", "shaky wobbly jerky jittery"),
    ),
    Quality(
        "amount",
        End(
            "more",
            "strong heavy intense dense pronounced prominent obvious noticeable",
            "overdone excessive overpowering overwhelming",
            "strengthen intensify exaggerate",
            "amount strength intensity density oomph",
        ),
        End("less", "subtle weak faint gentle sparse", "", "weaken play_down"),
    ),
    Quality(
        "presence",
        End("added", "added present included restored", "", "add include restore reinstate", "presence"),
        End(
            "removed",
            "removed absent gone hidden deleted",
            "",
            "kill remove delete lose ditch hide omit get_rid_of",
        ),
    ),
)

# These suit any quality. The thing or the unit that goes with them says which.
ANY_QUALITY = Quality(
    "",
    End("up", "high", "", "increase raise boost lift bump crank up more pump pick_up ramp_up beef_up amp_up"),
    End(
        "down",
        "low",
        "",
        """decrease reduce lower drop lessen down less fewer tone tone_down dial_back back_off ease_off
        pull_back ease_up go_easy rein_in rein_it_in""",
    ),
)
