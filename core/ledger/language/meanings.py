"""Settles which quality a wish is about, since "turn it down" means one thing of music and another of fog."""

from core.ledger.language.clauses import Clause
from core.ledger.language.model import Wish
from core.ledger.language.words.things import USUAL_QUALITY, can_have, kind_of, thing_key
from core.ledger.language.words.vocabulary import LASTING, MOVING, listed

# The qualities that a bare "up", "down" or number can be about.
GRADED = (
    *("size", "volume", "opacity", "amount", "brightness", "vertical position", "saturation", "contrast"),
    *("gloss", "height", ""),
)
# "More" and "less" can be about these too.
_COUNTED = ("weight", "width", "speed", "duration", "spacing", "roundness", "tilt", "dirt")
RESIZING = {"increase", "reduce", "decrease", "bump", "boost", "blow", "knock", "dial", "back", "again"}
# Beside one of these, "take it down" is not about size.
PLACING = {"top", "bottom", "edge", "high", "low", "centre", "above", "below", "after", "overlaps", "covers"}
_TURNING = set(listed("take bring turn tone tone_down dial_back pull_back rein_in come calm_down pull"))
_VERTICAL = ("up", "down", "higher", "lower", "high", "low", "raise", "lift", "drop", "upwards", "downwards")


def suit(wish: Wish, clause: Clause, thing: str) -> None:
    """Give a wish the quality that its words mean for this thing, which may not be known yet."""
    if wish.trait:
        return
    if (
        clause.says("drop")
        and clause.tokens[-1].kind == "word"
        and kind_of(thing) == "graphic"
        and not wish.number
    ):
        wish.quality = wish.quality or ("" if clause.has("somewhat", "particle") else "presence")
    elif wish.quality == "presence" and (wish.number or clause.has("somewhat") or clause.says("of", "more")):
        is_of_time = clause.says("a_few_frames", "a_few_seconds", "a_beat")
        wish.quality = "" if wish.number else "duration" if is_of_time else "amount"
    leaves = clause.is_about_leaving and clause.mood == "complaint" and not clause.says("out")
    if wish.quality == "speed" and (wish.quality_of_unit == "duration" or leaves):
        wish.quality, wish.sign = "duration", -wish.sign  # "Faster, 2 s" is a shorter time.
    elif wish.quality == "framing" and (thing in ("edit", "cut", "editing") or clause.says("up")):
        wish.quality, wish.sign = "speed", -wish.sign  # A tighter edit is a faster one.
    elif kind_of(thing) == "light" and clause.says("deep", "deeper", "deepen"):
        wish.quality, wish.sign = "brightness", -wish.sign
    elif thing.endswith("vignette") and wish.quality == "brightness":
        wish.quality, wish.sign = "amount", -wish.sign
    elif thing.endswith("camera") and not wish.quality and clause.says("back_off", "pull_back"):
        wish.quality, wish.sign = "framing", 1
    elif wish.quality:
        wish.quality = _borrowed(wish.quality, clause, thing)
    elif wish.asks or wish.now:
        wish.quality = _implied(wish, clause, thing)


def likely_quality(wish: Wish, said: set[str], thing: str, asked_about: list[str]) -> str:
    """Return the quality for "logo up a bit" or "logo to 80%", given those asked about before, or ""."""
    is_counted = said & {"increase", "reduce", "decrease", "boost", "beef_up", "more", "less", "much"}
    graded = (*GRADED, *_COUNTED) if is_counted else GRADED
    known = [each for each in asked_about if wish.goes_back or each in graded]
    if len(known) == 1:
        # After "title bigger", "title down a bit" may mean smaller or lower.
        is_bare = not wish.number and not wish.goes_back and not said & RESIZING
        is_bare = is_bare and (not said & _TURNING or bool(said & PLACING))
        return "" if is_bare and known == ["size"] else known[0]
    if known or wish.goes_back or not thing_key(thing, ""):
        return ""
    if said & {"turn", "crank"}:
        return "volume" if can_have(thing, "volume") else ""
    if said & RESIZING - {"back", "again"} or wish.number:
        is_scaled = wish.by is not None and wish.by.unit in ("%", "x")
        return "size" if kind_of(thing) == "graphic" or is_scaled else "amount"
    return "vertical position" if said & {"up", "down", "lift"} and kind_of(thing) == "graphic" else ""


def _borrowed(quality: str, clause: Clause, thing: str) -> str:
    """Return the quality that another's word stands for, as "softer" does for the volume of music."""
    kind = kind_of(thing) if thing else ""
    if (
        kind == "sound"
        and quality in ("amount", "sharpness", "size")
        and not clause.says("sharper", "crisper")
    ):
        return "volume"
    if kind == "graphic" and quality == "height" and clause.has("quantity"):
        return "size"
    if kind == "graphic" and clause.says("heavy", "heavier"):
        return "weight"
    if kind == "sound" and quality == "contrast":
        return "amount"
    if kind == "sound" and clause.says("hot", "hotter"):
        return "volume"
    if quality == "framing" and clause.gives_a_distance and not clause.moves_the_camera:
        return "spacing"
    if clause.says("cramped") and kind not in ("", "whole") and not thing.endswith(("shot", "camera")):
        return "spacing"
    if thing.endswith("camera") and quality == "height":
        return "vertical position"
    if kind == "effect" and quality == "weight":
        return "amount"
    if kind == "light" and quality == "amount":
        return "brightness"
    if quality == "width" and (kind == "whole" or thing.endswith(("shot", "camera", "angle", "lens"))):
        return "framing"
    return "framing" if quality == "width" and clause.says("go") and kind != "graphic" else quality


def _implied(wish: Wish, clause: Clause, thing: str) -> str:
    """Return the quality that follows from the verb, the unit or the kind of thing, or ""."""
    kind, of_unit = kind_of(thing) if thing else "", wish.quality_of_unit
    is_vertical = bool(wish.sign) and clause.says(*_VERTICAL) and kind != "sound" and not wish.to
    if (
        is_vertical
        and clause.says(*MOVING)
        and of_unit in ("", "size")
        and (thing or not clause.says("nudge"))
    ):
        return "vertical position"
    if is_vertical and wish.by and of_unit == "size" and not clause.says("bump"):
        return "vertical position"
    if thing.endswith("camera") and (is_vertical or of_unit == "size"):
        return "vertical position"
    if of_unit or (wish.number and clause.says(*LASTING)):
        return of_unit or "duration"
    if thing.endswith("shadows") and clause.says("lift", "raise", "bring"):
        return "brightness"
    if clause.says("raise", "lower", "higher", "high", "low") and thing.endswith(("lamp", "sun")):
        return "vertical position"
    if thing.endswith("colours") and wish.sign:
        return "saturation"
    if clause.says("hear"):
        return "volume"
    if kind in USUAL_QUALITY and not wish.goes_back:
        return USUAL_QUALITY[kind]
    if not thing or wish.number or kind == "whole":
        return ""
    if clause.says("higher", "lower", "raise", "high", "low"):
        return "vertical position"
    is_counted = clause.says("more", "less", "fewer", "much", "many", "enough", "tone", "tone_down", "too")
    return "amount" if is_counted and not is_vertical else ""
