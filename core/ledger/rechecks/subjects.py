"""What a fix is about, as far as its words tell. This decides which kinds of change concern it."""

import re
from typing import Literal

from core.ledger.comparing.names import quality_of
from core.ledger.language.directions import direction_of
from core.ledger.model import Fix
from core.media.faults.levels import CHECKS, check_of

# "content" is something in the picture, and "format" is the file's size or its encoding.
Subject = Literal["timing", "sound", "colour", "content", "position", "format", "grain"]

_WORDS: dict[Subject, str] = {
    "timing": r"""timing|timed|retim\w+|pac(?:e|ed|ing)|tempo|rhythm|speed\w*|faster|quicker|quickly|
        slow(?:er|ly)?|(?<!no\ )longer|shorter|shorten|lengthen|length|duration|runtime|earl(?:y|ier)|later?|
        (?:too|so|bit|little|feels)\ (?:long|short|fast|quick)|soon(?:er)?|delay\w*|hold|held|linger\w*|
        drags|rush\w*|snapp\w+|trim\w*|extend\w*|handles|sync|fps|frame\ rate|tighten\w*|recut|re-?order\w*|
        (?:shot|running|wrong|the)\ order|cut(?:s|ting)?(?![-\ ](?:off|out))|
        (?:more|extra|fewer|few|\d+)\ (?:frames|sec(?:ond)?s?)|
        (?:add|another|drop|extra|lose|new)(?:\ \w+){0,2}\ shots?""",
    "sound": r"""sounds?|soundtrack|audio|music\w*|mix|volume|loud\w*|quiet\w*|silen\w+|voice\w*|vo|dialog\w*|
        narrat\w+|sfx|foley|bass|treble|hiss|hum|lufs|db|stereo|mono|mute\w*|whoosh|song|hear\w*|audible""",
    "colour": r"""colou?r\w*|grad(?:e|ed|ing)|regrade|lut|hue|tint\w*|cast|ton(?:e|es|al)|palette|
        (?:de|over)?saturat\w+|vibran\w+|vivid|warm\w*|cool\w*|cold\w*|bright\w*|dark\w*|dim(?:mer)?|
        light(?:er|en|ing)?|lit|(?:over|under)?-?expos\w+|contrast\w*|gamma|blacks|whites|shadows|highlights|
        washed|milky|muddy|murky|flat|dull|moody|punch\w*|white\ balance|
        (?:too|less|more)\ (?:red|orange|yellow|green|blue|magenta|pink|purple|cyan|teal|gr[ae]y)""",
    "content": r"""titles?|text|logos?|captions?|subtitles?|headlines?|lettering|fonts?|type|typo|supers?|
        spel\w+|misspel\w+|wording|card|graphics?|icons?|buttons?|labels?|signs?|watermarks?|
        remov\w+|eras\w+|delet\w+|paint\w*|retouch\w*|clean\w*|rid|lose|hid(?:e|den)|add|insert|replac\w+|swap|
        missing|big(?:ger)?|small(?:er)?|larger?|enlarge|shrink|scale|size|wider|narrower|taller|thicker|
        thinner|bolder|blur\w*|sharp\w*|artefacts?|artifacts?|glitch\w*|edges?|
        (?<!too\ )(?<!less\ )(?<!more\ )(?:red|orange|yellow|green|blue|pink|purple|gold)""",
    "position": r"""move|shift|nudge|(?:re)?position\w*|(?:re|off-)cent(?:re|er)\w*|cent(?:red|ered)|align\w*|
        higher|lower(?!\ (?:third|left|right))|(?:too\ far|further|to\ the)\ (?:left|right)(?!\ of)""",
    "grain": r"(?:de-?)?(?:nois|grain)\w*|firefl\w+|speckl\w+|samples",
    "format": r"resolution|aspect|codec|bit\ ?(?:rate|depth)|file\ ?name|[248]k|u?hd|\d+\ ?[x×]\ ?\d+",
}
_PATTERNS = {
    subject: re.compile(rf"\b(?:{words})\b", re.IGNORECASE | re.VERBOSE) for subject, words in _WORDS.items()
}
_OF_A_GROUP: dict[str, Subject] = {"Movement": "timing", "Light and colour": "colour", "Sound": "sound"}
_OF_AN_AXIS: dict[str | None, Subject] = {
    "pace": "timing",
    "sound": "sound",
    "colour": "colour",
    "type": "content",
    "scenes": "content",
    "motion": "content",
}

Sense = Literal["seen", "heard"]

# A sound can be warm, sharp, wide or removed too, so those qualities are not among these.
_ONLY_SEEN = ("size", "brightness", "saturation", "contrast", "horizontal position", "framing", "opacity")


def sole_sense(fix: Fix) -> Sense | None:
    """Return whether a fix is surely about the picture alone or the sound alone, if it is either."""
    way, subjects = direction_of(fix.direction or fix.wanted), subjects_of(fix)
    quality = quality_of(fix.target) or (way.quality if way else "")
    if fix.kind == "opinion" and fix.axes == ("sound",):
        return "heard"
    if quality == "volume" and fix.region is None and subjects <= {"sound"}:
        return "heard"
    is_seen = quality in _ONLY_SEEN or (fix.kind == "opinion" and fix.axis in ("type", "colour", "scenes"))
    return "seen" if is_seen and "sound" not in subjects else None


def subjects_of(fix: Fix) -> set[Subject]:
    """Return all that a fix may be about. Vague words, such as "not feeling it", give nothing."""
    if fix.kind == "measured":
        group = CHECKS.get(check_of(fix.measured_as), "")
        return {"sound"} if group == "Sound" else {"content", _OF_A_GROUP.get(group, "colour")}
    words = " ".join(filter(None, (fix.target, fix.direction, fix.wanted, fix.text))).rstrip(" .!?")
    found = {subject for subject, pattern in _PATTERNS.items() if pattern.search(words)}
    if fix.kind == "opinion" and fix.axis in _OF_AN_AXIS:
        found.add(_OF_AN_AXIS[fix.axis])
    return found
