"""Says whether two requests are about the same thing. In doubt they are not, as a fix must not be lost."""

import re

from core.ledger.comparing.names import target_key
from core.ledger.entries import Ask
from core.ledger.language.directions import NOUNS, direction_of, quality_named
from core.ledger.model import Fix
from core.media.judged import Footage
from core.spec.words import key

# Two moments of one shot that are no further apart than this are one place. It is under two, so that 0:01
# and 0:03 are apart.
_NEAR_SECONDS = 1.8
# A model sees few frames, so it may cite a fault this far from where it is.
_CITED_WITHIN_SECONDS = 0.5

_EMPTY_WORDS = {
    *("a", "an", "the", "of", "in", "on", "at", "overall", "global", "general", "whole"),
    *("film", "image", "picture", "frame", "shot", "scene", "level"),
}
# Models use the words of one line for the same thing, so each stands for the first. Plurals are written
# as `_words` leaves them, without their last "s".
_SYNONYMS = {
    word: line.split()[0]
    for line in (
        "title headline heading",
        "caption subtitle",
        "spelling typo misspelling",
        "grade grading colour color",
        "sound audio soundtrack mix",
        "frozen freeze held static",
        "flash flashe flashing strobe strobing",
        "flicker flickering",
        "clipped clipping",
        "noise noisy grain",
        "firefly fireflie",
        "repeated duplicate duplicated",
        "skipped dropped",
    )
    for word in line.split()
}


def is_same_thing(first: Ask, second: Ask, footage: Footage) -> bool:
    """Return whether two requests are about one quality of one thing, at one place of this film."""
    if not (first.target and second.target and _in_one_shot_and_part(first, second, footage)):
        return False
    if target_key(first.target) == target_key(second.target):
        return True
    if _quality(first) != _quality(second):
        return False
    shorter, longer = sorted((_subject(first), _subject(second)), key=len)
    if not (shorter and _quality(first)):
        return sorted(shorter) == sorted(longer) and bool(shorter or _quality(first))
    # "Opening title" is "title" again, but "title shadow" is not.
    return longer[-len(shorter) :] == shorter


def names_the_fault(ask: Ask, fault: Fix, footage: Footage) -> bool:
    """Return whether a request is about a measured fault."""
    if fault.measured_as == "loudness":
        return quality_named(ask.target) == "volume" and _subject(ask) in ([], ["sound"], ["integrated"])
    if target_key(ask.target) == target_key(fault.target):
        return ask.frame is None or not fault.spans or _lies_in(ask.frame, fault, footage)
    # What is left must be the fault and no more: a "black gap" may be, but "black lettering" is not.
    said = set(_words(ask.target)) - {"gap", "stretch", "hold", "length", "duration", "removal", "opening"}
    is_named = bool(said) and said == set(_words(fault.target))
    if ask.frame is None or not fault.spans:
        return is_named and "level" not in key(ask.target).split()
    return is_named and _lies_in(ask.frame, fault, footage)


def _in_one_shot_and_part(first: Ask, second: Ask, footage: Footage) -> bool:
    if first.region and second.region and not first.region.shared_area(second.region):
        return False
    if first.frame is None or second.frame is None:
        # A request about the whole film takes in a later one about a moment, but not the other way round.
        return first.frame is None
    nearest = min(max(second.frame, first.frame), first.last_frame or first.frame)
    start, end = sorted((nearest, second.frame))
    is_cut = any(start < cut <= end for cut in footage.evidence.cuts)
    return not is_cut and footage.info.time_of(end) - footage.info.time_of(start) <= _NEAR_SECONDS


def _lies_in(frame: int, fault: Fix, footage: Footage) -> bool:
    reach = _CITED_WITHIN_SECONDS * float(footage.info.rate or 0)
    return any(span.first - reach <= frame <= span.last + reach for span in fault.spans)


def _quality(ask: Ask) -> str:
    way = direction_of(ask.direction)
    return quality_named(ask.target) or (way.quality if way else "")


def _subject(ask: Ask) -> list[str]:
    """Return the words of a target that name the thing, without those that name its quality."""
    quality = _quality(ask)
    nouns = (noun.replace("_", " ") for noun, way in NOUNS.items() if way.quality == quality)
    of_the_quality = "|".join(sorted(nouns, key=len, reverse=True))
    words = _words(re.sub(rf"\b(?:{of_the_quality})\b", "", key(ask.target)))
    # The warmth of the grade is the warmth of the picture, and the "text" of "title text" adds nothing.
    if quality in ("warmth", "saturation", "contrast", "brightness"):
        words = [word for word in words if word != "grade"]
    return [word for place, word in enumerate(words) if not (word == "text" and place)]


def _words(text: str) -> list[str]:
    singular = (word if word.endswith("ss") else word.removesuffix("s") for word in key(text).split())
    return [_SYNONYMS.get(word, word) for word in singular if word not in _EMPTY_WORDS]
