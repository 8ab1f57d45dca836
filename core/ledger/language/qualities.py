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
            "enlarge grow expand magnify upsize scale_up size_up blow_up take_up_more fill_more",
            "size scale font_size text_size type_size point_size",
        ),
        End(
            "smaller",
            "small",
            "tiny minuscule miniscule microscopic undersized teeny puny",
            "shrink downsize scale_down size_down take_up_less fill_less",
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
            "bright light hot",
            "overexposed over_exposed overlit over_lit blown_out blowing_out blinding glaring",
            "brighten lighten",
            "brightness exposure luminance lightness",
        ),
        End(
            "darker",
            "dark dim",
            "underexposed under_exposed underlit under_lit murky gloomy dingy",
            "darken dim",
            "darkness",
        ),
    ),
    Quality(
        "warmth",
        End(
            "warmer",
            "warm",
            "",
            "warm warm_up",
            "warmth temperature colour_temperature colour_temp white_balance",
        ),
        End("cooler", "cool cold", "chilly", "cool cool_down", "coolness"),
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
        End(
            "less saturated",
            "desaturated muted pale dull faded",
            "undersaturated washed_out drab",
            "desaturate",
        ),
    ),
    Quality(
        "contrast",
        End("more contrast", "contrasty punchy", "crunchy", "", "contrast punch"),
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
            "lengthen extend prolong stretch_out",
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
            "sharp crisp in_focus hard defined",
            "oversharpened over_sharpened",
            "sharpen harden crisp_up",
            "sharpness crispness sharpening focus definition",
        ),
        End(
            "softer",
            "soft blurred",
            "blurry fuzzy out_of_focus",
            "soften feather blur defocus further_out_of_focus",
            "blur softness blurriness",
        ),
    ),
    Quality("width", End("wider", "wide broad", "", "widen broaden", "width"), End("narrower", "narrow")),
    Quality("height", End("taller", "tall", nouns="height"), End("less tall", "squat")),
    Quality(
        "framing",
        End(
            "wider",
            "loose far_away far_back far_out far_from distant zoomed_out",
            "",
            """zoom_out pull_out loosen dolly_out track_out move_out step_back further_away further_back
            further_out further_from farther_away farther_back farther_from""",
            "framing crop camera_distance headroom",
        ),
        End(
            "tighter",
            "tight close near zoomed_in",
            "cramped",
            "zoom_in push_in punch_in crop_in tighten move_in_on dolly_in track_in further_in",
            "zoom",
        ),
    ),
    Quality(
        "spacing",
        End(
            "further apart",
            "far_apart spaced_out",
            "",
            "further_apart farther_apart spread_out space_out open_up",
            """spacing tracking kerning leading letter_spacing line_spacing padding space_between gap_between
            gaps_between distance_between room_between space_around room_around breathing_room empty_space
            white_space""",
        ),
        End("closer together", "close_together", "squashed", "closer_together"),
    ),
    Quality(
        "roundness",
        End("rounder", "round rounded curved", "", "round_off", "roundness rounding radius corner_radius"),
        End("squarer", "square angular boxy pointy", "", "square_off"),
    ),
    Quality(
        "dirt",
        End("dirtier", "dirty worn weathered grimy grungy", "filthy", "dirty_up", "dirt grime weathering"),
        End("cleaner", "clean pristine"),
    ),
    Quality("orientation", End("clockwise", nouns="orientation"), End("anticlockwise")),
    Quality(
        "tilt",
        End("more tilted", "tilted angled slanted steep", nouns="tilt slant"),
        End("straighter", "straight upright", "", "straighten"),
    ),
    Quality(
        "pitch",
        End("higher pitched", "high_pitched", "squeaky", "pitch_up", "pitch"),
        End("lower pitched", "low_pitched", "", "pitch_down"),
    ),
    Quality("wetness", End("wetter", "wet damp", nouns="wetness"), End("drier", "dry")),
    Quality(
        "opacity",
        End("more opaque", "opaque solid", nouns="opacity"),
        End("more transparent", "transparent translucent see_through", nouns="transparency"),
    ),
    Quality(
        "weight",
        End("bolder", "bold thick fat chunky", "", "thicken embolden", "weight thickness font_weight"),
        End("thinner", "thin slim skinny light_weight lightweight", "spindly", "thin slim_down"),
    ),
    Quality(
        "gloss",
        End("glossier", "glossy shiny reflective polished", nouns="gloss shine glossiness shininess"),
        End("more matte", "matte matt rough", nouns="roughness"),
    ),
    Quality(
        "steadiness",
        End(
            "steadier",
            "steady stable smooth static",
            "",
            "stabilise smooth_out steady",
            "steadiness stability smoothness",
        ),
        End("shakier", "", "shaky wobbly jerky jittery"),
    ),
    Quality(
        "amount",
        End(
            "more",
            """strong heavy intense dense pronounced prominent obvious noticeable dominant deep visible
            aggressive extreme exaggerated powerful""",
            "overdone excessive overpowering overwhelming",
            "add_some strengthen intensify exaggerate deepen emphasise emphasize accentuate",
            "amount strength intensity density oomph number quantity",
        ),
        End(
            "less",
            "subtle weak faint gentle sparse shallow mild understated restrained discreet",
            "",
            "weaken play_down thin_out",
        ),
    ),
    Quality(
        "presence",
        End(
            "added", "added present included restored", "", "add include restore reinstate insert", "presence"
        ),
        End(
            "removed",
            "removed absent gone hidden deleted",
            "",
            "mute kill remove delete lose ditch hide omit erase scrap eliminate get_rid_of paint_out",
        ),
    ),
)

# These suit any quality. The thing or the unit that goes with them says which.
ANY_QUALITY = Quality(
    "",
    End(
        "up",
        "high",
        "",
        "increase raise boost lift bump crank up more pump pick_up ramp_up beef_up amp_up punch_up",
    ),
    End(
        "down",
        "low",
        "",
        """decrease reduce lower drop lessen down less fewer tone tone_down dial_back back_off ease_off
        pull_back ease_up go_easy rein_in calm calm_down cut_back""",
    ),
)
