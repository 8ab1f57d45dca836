"""What kind of thing a name stands for, since "turn it down" means one thing of music and another of fog."""

from typing import Literal

from core.ledger.language.words.vocabulary import listed

ThingKind = Literal["sound", "light", "effect", "whole", "graphic", "other"]

_HEADS: dict[ThingKind, str] = {
    "sound": """music audio sound soundtrack track score song voice voiceover narrator dialogue speech vocal
        sfx sound_effect foley ambience ambiance atmos bass drum piano guitar string beat whoosh swoosh sting
        jingle footstep mix bed roar applause hum hiss rumble chime beep click thunder birdsong tune""",
    "light": "light lighting lamp key fill rim backlight highlight black white midtone sun sunlight neon",
    "effect": """grain fog haze mist smoke dust glow bloom flare vignette shake motion_blur noise rain snow
        particle spark sparkle reverb echo reflection distortion aberration steam glare texture effect tint
        shadow drop_shadow depth_of_field bokeh fade dissolve crossfade transition""",
    "whole": """picture image shot frame scene film video clip spot piece thing everything grade grading look
        colour tone edit cut render overall ad animation""",
    "graphic": """title subtitle caption logo text headline heading tagline strapline super credit lower_third
        type lettering copy button icon watermark cta url badge label packshot pack_shot card name""",
}
_KINDS = {head: kind for kind, heads in _HEADS.items() for head in heads.split()}
_WHOLE_SOUND = {"audio", "sound", "mix"}
_SAME = {"soundtrack": "music", "track": "music", "score": "music", "song": "music", "font": "text"}
_SAME |= {"narrator": "voiceover", "voice": "voiceover", "lighting": "light", "backdrop": "background"}
# These add nothing to a name that has another word: "the whole title text" is the title.
_LEADING = {"whole", "entire", "new", "main", "current", "actual", "general", "same", "little", "old"}
_LEADING |= {"brand", "company"}
_TRAILING = {"text", "font", "type", "lettering", "track", "bed", "graphic", "level", "levels", "itself"}

# Names that would otherwise be taken apart.
COMPOUNDS = {
    *(head for head in _KINDS if "_" in head),
    *listed("""lower_thirds sound_effects voice_over close_up wide_shot slow_motion slow_mo call_to_action
        fade_in fade_out cut_out black_level lower_case upper_case back_light pop_up_banner sign_off"""),
}
NUMBERED = {"shot", "scene", "take", "layer", "camera", "option", "version", "sequence", "slide", "line"}
# A request about one of these is not about a part of the film.
NOT_THINGS = set(
    listed("""update revision round way side time moment point place taste opinion mind comparison total
        places parts change changes rest else idea job progress stuff note thought thoughts team previous
        original difference process approval answer promise mistake decision verdict feedback heart news
        question summary pain favour trouble issue problem concern request tweak tweaks""")
)
# These stand for whatever was being talked about, as in "I preferred the warmer one".
STAND_INS = {"one", "ones", "version", "draft", "pass"}
# "On my phone" says where the film was watched, and names no place in it.
DEVICES = {"mobile", "phone", "laptop", "screen", "monitor", "tv", "speaker", "speakers", "headphones"}
# What "up" and "down" change about each kind of thing.
USUAL_QUALITY = {"sound": "volume", "light": "brightness", "effect": "amount"}
# The qualities that the whole film has, so that "warmer, please" needs no thing.
OF_THE_WHOLE = {"volume", "brightness", "warmth", "saturation", "contrast", "speed", "framing", "sharpness"}
_OF_A_SOUND = {"volume", "speed", "timing", "duration", "presence", "amount", ""}


def singular(word: str) -> str:
    return (
        word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "os")) else word
    )


def is_version(word: str) -> bool:
    return word[:1] == "v" and word[1:].isdigit()


def kind_of(thing: str) -> ThingKind:
    words = [singular(word) for word in thing.split()] or ["overall"]
    kind = _KINDS.get("_".join(words[-2:])) or _KINDS.get(words[-1], "other")
    return "other" if kind == "whole" and len(words) > 1 else kind


def trimmed(words: list[str]) -> str:
    """Return a thing's name without the words that do not tell it from another."""
    words = " ".join(words).replace("voice_over", "voiceover").replace("_", " ").split()
    while len(words) > 1 and (
        words[0] in _LEADING or words[:2] in (["background", "music"], ["overall", words[1]])
    ):
        words.pop(0)
    while (
        len(words) > 1
        and words[-1] in _TRAILING
        and (words[-1].startswith("level") or kind_of(words[-2]) != "other")
    ):
        words.pop()
    return " ".join(words)


def thing_key(thing: str, quality: str) -> str:
    """Return a key that is equal for two names of one thing. The whole film's is empty."""
    if kind_of(thing) == "whole" or (quality == "volume" and thing in _WHOLE_SOUND):
        return ""
    words = [_SAME.get(word, word.removesuffix("s") if len(word) > 3 else word) for word in thing.split()]
    return "".join(f" {word} " if word[0].isdigit() else word for word in words)


def can_have(thing: str, quality: str) -> bool:
    """Return whether a thing could have a quality. Music has no size, and a title has no volume."""
    kind = kind_of(thing)
    return (
        quality in _OF_A_SOUND if kind == "sound" else quality != "volume" or kind not in ("graphic", "light")
    )
