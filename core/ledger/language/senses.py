"""Reads a word in the sense that an earlier request gives it: after "bolder", "lighter" is about weight."""

from core.ledger.language.directions import ADJECTIVES, NOUNS
from core.ledger.language.earlier import KnownTarget
from core.ledger.language.model import Wish
from core.ledger.language.words.quantities import QUALITY_OF_UNIT, WrittenNumber
from core.ledger.language.words.things import kind_of
from core.ledger.language.words.vocabulary import LASTING

_SOFT = "soft softer soften hard harder harsh harsher"
_LIGHT = "light lighter lighten"
_GLOWS = "glow bloom flare glare reflection reflections"
_LINES = "outline outlines stroke strokes border line lines rule keyline"
# The usual quality, another that it can stand for, whether more of one is more of the other, and the words
# or the kinds of thing for which that holds.
_SENSES = (
    ("presence", "amount", 1, "effect some"),
    ("amount", "presence", 1, "effect"),
    ("amount", "opacity", 1, "graphic effect other"),
    ("opacity", "amount", 1, "effect strong stronger faint fainter subtle subtler"),
    ("amount", "volume", 1, "other effects"),
    ("amount", "brightness", 1, _GLOWS),
    ("amount", "brightness", -1, "shadow shadows"),
    ("brightness", "amount", 1, _GLOWS),
    ("brightness", "amount", -1, f"{_LIGHT} shadow shadows"),
    ("amount", "saturation", 1, "whole colour colours intense strong stronger subtle subtler"),
    ("amount", "weight", 1, "heavy heavier"),
    ("amount", "size", 1, "prominent dominant overpowering overwhelming reduce increase"),
    ("brightness", "weight", -1, _LIGHT),
    ("brightness", "saturation", 1, "colour colours"),
    ("saturation", "brightness", 1, "dull duller"),
    ("saturation", "gloss", 1, "dull duller"),
    ("contrast", "saturation", 1, "punchy punchier flat flatter punch"),
    ("contrast", "gloss", 1, "flat flatter"),
    ("weight", "amount", 1, "effect other"),
    ("weight", "size", 1, _LINES),
    ("size", "weight", 1, _LINES),
    ("weight", "width", 1, _LINES),
    ("width", "weight", 1, _LINES),
    ("size", "amount", 1, "crowd"),
    ("sharpness", "amount", 1, "soft softer soften harsh harsher"),
    ("sharpness", "contrast", 1, _SOFT),
    ("sharpness", "brightness", 1, "harsh harsher"),
    ("sharpness", "volume", 1, _SOFT),
    ("duration", "height", 1, "short shorter"),
    ("vertical position", "height", 1, "higher lower high low raise"),
    ("height", "vertical position", 1, "height tall taller"),
    ("size", "amount", 1, "graphic"),
    ("opacity", "amount", 1, "graphic"),
    ("", "framing", -1, "pull_back back_off"),
    ("framing", "spacing", 1, "tight tighter tighten loose looser loosen close closer cramped"),
    ("width", "spacing", 1, "wide wider widen narrow narrower"),
    ("size", "spacing", 1, "gap gaps space"),
    ("sharpness", "roundness", -1, "corner corners"),
    ("framing", "width", 1, "tight tighter tighten loose looser"),
    ("amount", "steadiness", -1, "shake shakes wobble jitter"),
    ("steadiness", "amount", -1, "camera whole effect"),
    ("presence", "volume", 1, "bass treble end"),
    ("volume", "amount", 1, "other reverb echo"),
    ("brightness", "volume", 1, "hot hotter"),
    ("width", "framing", 1, "wide wider widen"),
    ("framing", "duration", 1, "tight tighter tighten"),
    ("speed", "duration", -1, "effect whole drags dragging rushed quick"),
    ("duration", "speed", -1, "effect whole move pan zoom takes taking"),
    ("volume", "presence", 1, "drop"),
    ("saturation", "brightness", -1, "pale paler"),
    ("speed", "timing", -1, "quick quicker quickly"),
)


def in_another_sense(wish: Wish, said: set[str], thing: str, known: list[KnownTarget]) -> KnownTarget | None:
    """Return the thing's one earlier target that the words also fit, and turn the wish to its quality."""
    said = said | {kind_of(thing), *thing.split()}
    if (number := wish.number) and not wish.sign:
        # A number whose quality is not named follows the thing's other numbers of that kind.
        is_named = said & {*NOUNS, *LASTING, *ADJECTIVES} - {*thing.split()} or wish.quality == "timing"
        known = [each for each in known if each.last_number and _are_alike(each.last_number, number)]
        return known[0] if len(known) == 1 and not is_named else None
    if "the" not in said:  # "Take some out" is about an amount, but "remove the tree" is about one tree.
        said = said | {"some"}
    fitting = {
        (target, turn)
        for usual, other, turn, words in _SENSES
        for target in known
        if (usual, other) == (wish.quality, target.quality) and said & set(words.split())
    }
    if (
        len(fitting) != 1
        or (wish.quality == "brightness" and "colour" in said - {*thing.split()})
        or not wish.sign
        or wish.to
        or wish.loose
    ):
        return None
    target, turn = fitting.pop()
    wish.quality, wish.sign = target.quality, wish.sign * turn
    return target


def _are_alike(one: WrittenNumber, other: WrittenNumber) -> bool:
    kinds = {QUALITY_OF_UNIT.get(each.unit, "ratio").replace("timing", "duration") for each in (one, other)}
    return len(kinds) == 1
