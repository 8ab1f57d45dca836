"""What kind of thing a name stands for, since "turn it down" means one thing of music and another of fog."""

import re
from functools import lru_cache
from typing import Literal

from core.ledger.language.words.vocabulary import COLOURS, MOTIONS, listed

ThingKind = Literal["sound", "light", "effect", "whole", "graphic", "other"]

_HEADS: dict[ThingKind, str] = {
    "sound": """music audio sound soundtrack track score song voice voiceover narrator dialogue speech vocal
        sfx sound_effect foley ambience ambiance atmos bass drum piano guitar string beat whoosh swoosh sting
        jingle footstep mix bed roar applause hum hiss rumble chime beep click thunder birdsong tune vox
        fx treble synth cymbal kick snare siren horn chatter""",
    "light": """light lighting lamp key fill rim backlight highlight black white mid midtone sun sunlight neon
        daylight moonlight spotlight downlight headlight""",
    "effect": """grain fog haze mist smoke dust glow bloom flare vignette shake motion_blur noise rain snow
        particle spark sparkle reverb echo reflection distortion aberration steam glare texture effect tint
        shadow drop_shadow depth_of_field bokeh fade dissolve crossfade transition wipe wobble jitter flicker
        halo ray godray confetti bubble splash spray ripple glitch scratch debris ember bounce""",
    "whole": """picture image shot frame scene film video clip spot piece thing everything grade grading look
        colour tone edit cut render overall total ad animation""",
    "graphic": """title subtitle caption logo text headline heading tagline strapline super credit lower_third
        type lettering copy button icon watermark cta url badge label packshot pack_shot card name
        disclaimer price slate endcard endframe slogan header sticker banner strap wordmark""",
}
_KINDS = {head: kind for kind, heads in _HEADS.items() for head in heads.split()}
_WHOLE_SOUND = {"audio", "sound", "mix", "master"}
# Each of these is a set of names for one thing.
_NAMES = """music/soundtrack/track/score/song/tune/bed text/font/type/lettering/copy light/lighting
    voiceover/narrator/voice background/backdrop subtitle/caption title/headline/heading
    tagline/strapline/slogan endcard/endslate/endframe/endboard/endscreen/closingcard/finalcard/endplate
    crowd/people/extra/pedestrian/passersby grass/lawn fog/mist/haze spin/rotation/turntable glow/bloom
    shake/wobble/jitter dissolve/crossfade/transition whoosh/swoosh sfx/soundeffect/fx/effect
    ambience/ambiance/atmos sofa/couch car/vehicle sea/ocean/water pin/marker number/numeral/digit
    floor/flooring/ground disclaimer/legal/legalline/smallprint/fineprint cta/calltoaction
    intro/opening/opener outro/ending outline/stroke/border reverb/echo rain/rainfall/raindrop
    droplet/drop/waterdrop snow/snowfall/snowflake tree/foliage logo/logotype/wordmark/brandmark
    lowerthird/namestrap/strap url/webaddress/website chart/graph brick/brickwork midtone/mid
    screen/display/monitor dialogue/speech/dialog button/btn picture/image photo/photograph kid/child/children
    price/pricetag cloud/cloudcover wave/swell fire/flame arrow/pointer pan/panning
    flythrough/walkthrough/flyover packshot/pack/productshot last/final/closing
    bass/lowend skin/skintone"""
_SAME = {name: names.partition("/")[0] for names in _NAMES.split() for name in names.split("/")}
# These only say which side of a thing is meant: "the shadow's edge" is the shadow.
_ASPECTS = (
    set(
        listed("""edge effect layer element fabric material surface finish move movement motion animation spin
        rotation cycle shot sound noise hold tone colour look pass overlay image delivery read transition
        paint texture cue hit block line text light lamp corner speed scene sequence section
        clip graphic card bar message track sim simulation colours particle shake flake
        angle level mic roll code chart reveal replacement button""")
    )
    | MOTIONS
)
# The text on one of these is not the thing itself.
WITH_TEXT_ON = {"button", "icon", "badge", "card", "banner", "sticker", "box", "panel", "slate", "logo"}
# These tell a thing from others of its kind, so "the second logo" is not just "the logo".
_TELLING = set(
    listed("""left right top bottom upper lower front back rear near far first second third last final other
        opening end closing middle centre foreground background big small inner outer sub secondary partner
        sponsor his her""")
)
# A request for one of these is about another film than the one in hand.
DELIVERABLES = set(
    listed("""instagram insta tiktok facebook linkedin twitter social socials stories reels vertical square
        portrait cutdown cinema broadcast web print poster thumbnail""")
)
# These want things changed, and are not themselves changed.
ASKERS = set(
    listed("""board agency legal brand marketing team developer producer architect ceo manager management
        stakeholders customer owner supervisor editor compliance sales colleague colleagues""")
)
# These add nothing to a name that has another word: "the whole title text" is the title.
_LEADING = {"whole", "entire", "new", "main", "current", "actual", "general", "same", "little", "old"}
_LEADING |= {"brand", "company", "total"}
_TRAILING = {"text", "font", "type", "lettering", "track", "bed", "graphic", "level", "levels", "itself"}

# Names that would otherwise be taken apart.
COMPOUNDS = {
    *(head for head in _KINDS if "_" in head),
    *listed("""lower_thirds sound_effects voice_over close_up wide_shot slow_motion slow_mo call_to_action
        fade_in fade_out cut_out black_level lower_case upper_case back_light pop_up_banner sign_off
        time_of_day cut_to_black fade_to_black fly_through walk_through fly_over small_print fine_print
        low_end head_room"""),
}
NUMBERED = {"shot", "scene", "take", "layer", "camera", "option", "version", "sequence", "slide", "line"}
# A request about one of these is not about a part of the film.
NOT_THINGS = set(
    listed("""update revision round way side time moment point place taste opinion mind comparison
        places parts change changes rest else idea job progress stuff note thought thoughts team previous
        original difference process approval answer promise mistake decision verdict feedback heart news
        question summary pain favour trouble issue problem concern request tweak tweaks
        worries rush hurry""")
)
# These stand for whatever was being talked about, as in "I preferred the warmer one".
STAND_INS = {"one", "ones", "version", "draft", "pass"}
# "On my phone" says where the film was watched, and names no place in it.
DEVICES = {"mobile", "phone", "laptop", "screen", "monitor", "tv", "speaker", "speakers", "headphones"}
# These stand for whichever piece of text was being talked about.
LETTERING = {"letters", "lettering", "font", "type", "words", "characters"}
# What "up" and "down" change about each kind of thing.
USUAL_QUALITY = {"sound": "volume", "light": "brightness", "effect": "amount"}
# The qualities that the whole film has, so that "warmer, please" needs no thing.
OF_THE_WHOLE = {"volume", "brightness", "warmth", "saturation", "contrast", "speed", "framing", "sharpness"}
OF_THE_WHOLE |= {"steadiness", "time of day"}
_OF_A_SOUND = {"volume", "speed", "timing", "duration", "presence", "amount", ""}


def singular(word: str) -> str:
    return (
        word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "os")) else word
    )


def is_version(word: str) -> bool:
    return word[:1] == "v" and word[1:].isdigit()


@lru_cache(maxsize=4096)
def kind_of(thing: str) -> ThingKind:
    words = [singular(word) for word in thing.split()] or ["overall"]
    kind = _KINDS.get("_".join(words[-2:])) or _KINDS.get(words[-1], "other")
    return "other" if kind == "whole" and len(words) > 1 else kind


def trimmed(words: list[str]) -> str:
    """Return a thing's name without the words that do not tell it from another."""
    words = (
        " ".join(words).replace("voice_over", "voiceover").replace("_to_black", "").replace("_", " ").split()
    )
    while len(words) > 1 and (
        words[0] in _LEADING or words[:2] in (["background", "music"], ["overall", words[1]])
    ):
        words.pop(0)
    while (
        len(words) > 1
        and words[-1] in _TRAILING
        and (
            words[-1].startswith("level") or (kind_of(words[-2]) != "other" and words[-2] not in WITH_TEXT_ON)
        )
    ):
        words.pop()
    return " ".join(words)


@lru_cache(maxsize=4096)
def thing_key(thing: str, quality: str) -> str:
    """Return a key that is equal for two names of one thing. The whole film's is empty."""
    if kind_of(thing) == "whole" or (quality == "volume" and thing in _WHOLE_SOUND):
        return ""
    if quality == "framing" and thing.startswith("camera"):
        return ""
    return "".join(f" {word} " if word[0].isdigit() else word for word in _roots(thing))


def is_short_for(short: str, full: str) -> bool:
    """Return whether a name is another with words left out, as "lamp" is of "left lamp"."""
    few, many = list(_roots(short)), list(_roots(full))
    if not few or kind_of(short) == "whole" or ("version" in many) != ("version" in few):
        return False
    if WITH_TEXT_ON.intersection(f"{short} {full}".split()) and (few[-1] == "text") != (
        many[-1:] == ["text"]
    ):
        return False
    has_an_aspect = many if _ASPECT_ROOTS.intersection(many[1:][-1:]) else few
    while len(has_an_aspect) > 1 and many[-1:] != few[-1:] and has_an_aspect[-1] in _ASPECT_ROOTS:
        has_an_aspect.pop()
    if len(few) == 1 and many and (first := many[-1].removesuffix(few[0])) != many[-1]:
        # A berry may be a strawberry, but a title is not a subtitle.
        return not first or (len(first) > 3 and first not in _TELLING and kind_of(short) != "light")
    return many[-1:] == few[-1:] and set(few) <= set(many)


def only_describes(full: str, short: str) -> bool:
    """Return whether a name adds nothing that would tell its thing from the one with the shorter name."""
    added = set(full.split()) - set(short.split())
    tells = added & (_TELLING | COLOURS) or any(word[0].isdigit() or len(word) == 1 for word in added)
    return is_short_for(short, full) and not tells


def is_customary(full: str, short: str) -> bool:
    """Return whether a name only adds what goes without saying, as "film grain" and "rim light" do."""
    return set(_roots(full)) - set(_roots(short)) <= _ASPECT_ROOTS | _UNSAID_ROOTS


def is_an_aspect(name: str, said: str) -> bool:
    """Return whether a name such as "the hold" or "the spinning" only repeats what a thing was said to do."""
    roots = _roots(name)
    return len(roots) == 1 and roots[0] in _ACTION_ROOTS and roots[0] in _roots(said)


@lru_cache(maxsize=4096)
def _roots(thing: str) -> tuple[str, ...]:
    """Return a name's words, spelt so that "lawn" is "grass", and "bouncy" is "bounce"."""
    words = [
        word.removesuffix("s") if len(word) > 3 and word not in _SAME else word for word in thing.split()
    ]
    for start in range(len(words) - 1):
        if (joined := "".join(words[start:])) in _SAME:
            words[start:] = [joined]
            break
    return tuple(_root(_SAME.get(word, word)) for word in words)


def _root(word: str) -> str:
    return (
        re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=...)(?:ines|nes|ing|[ey])$", "", word))
        if word.isalpha()
        else word
    )


_ASPECT_ROOTS = {root for word in _ASPECTS for root in _roots(word)}
_ACTION_ROOTS = {_root(word) for word in (*MOTIONS, "hold", "move", "reveal")}
_UNSAID_ROOTS = set(_roots("film lens camera background ambient contact atmospheric volumetric"))


def can_have(thing: str, quality: str) -> bool:
    """Return whether a thing could have a quality. Music has no size, and a title has no volume."""
    kind = kind_of(thing)
    return (
        quality in _OF_A_SOUND if kind == "sound" else quality != "volume" or kind not in ("graphic", "light")
    )
