"""Works out what each number of a clause is: the value now, the value wanted, a step, or only a moment."""

from dataclasses import replace

from core.ledger.language.clauses import Clause
from core.ledger.language.directions import Direction
from core.ledger.language.model import Wish
from core.ledger.language.words.quantities import QUALITY_OF_UNIT, WrittenNumber
from core.ledger.language.words.things import kind_of
from core.ledger.language.words.tokens import Token
from core.ledger.language.words.vocabulary import ENTERING

_SHIFTING = ("move", "shift", "push", "pull", "back", "bring", "change", "hold")
_CUEING = {"be", "have", "put", "place", "set", "bring", "show", "go"}
_WIDEST_RANGE = 1.5
_SLIDERS = ("saturation", "contrast", "brightness", "sharpness")  # "Saturation -5" is a step.
_LARGEST_STEP = {"dB": 9, "%": 50}


def read_numbers(clause: Clause, wish: Wish) -> None:
    for before, token, after in clause.in_context():
        if (number := token.quantity) is None or token.kind != "quantity":
            continue
        if (
            before.word == "to"
            and isinstance(low := wish.loose or wish.to, WrittenNumber)
            and _is_a_range(low, number)
        ):
            wish.loose, wish.to = None, replace(number, written=f"{low.number:.10g}-{number}")
            continue
        if not number.unit and before.kind == "word" and _follows_to(clause, before):
            continue  # It is part of a name, as in "change the date to June 4".
        is_moment = token.is_time or (before.word == "at" and QUALITY_OF_UNIT.get(number.unit) == "duration")
        if is_moment:
            if not _is_the_value(clause, wish, before, token, after):
                continue
            wish.quality = "timing"
        if (
            after.kind == "too"
            or after.word in ("late", "early")
            or (before.word == "by" and number.unit != "x")
        ):
            wish.by = number
        elif before.word == "from" or clause.mood in ("complaint", "statement"):
            wish.now = number
        elif number.unit == "x" and before.word == "be" and after.kind == "quality":
            wish.to = WrittenNumber(100 * number.number, "%")  # As in "it should be half size".
        elif number.unit == "x" and before.word not in ("to", "at"):
            _read_factor(number, before.word, wish)
        elif before.word == "another":
            wish.by, wish.sign = (
                number,
                wish.sign or (1 if clause.says("give", "hold", "need", "needs", "leave", "could_use") else 0),
            )
        elif (
            wish.sign and before.word not in ("to", "at") and not is_moment and _is_step(clause, token, after)
        ):
            wish.by = number
        elif (
            before.word in ("to", "at", "be", "for", "of")
            or is_moment
            or (clause.says("make", "set") and not wish.sign)
        ):
            wish.now = wish.now or (wish.to if isinstance(wish.to, WrittenNumber) else wish.loose)
            wish.loose = None
            wish.to = number
        else:
            wish.loose = number
    wish.now = wish.now or next((each.quantity for each in clause.rejected if each.quantity), None)


def settled(wish: Wish) -> Wish:
    """Decide whether a loose number is a step or the value itself, now that the quality is known."""
    if (number := wish.loose) is None:
        return wish
    is_small = abs(number.number) <= _LARGEST_STEP.get(number.unit, 0)
    is_a_level = number.unit in ("dB", "LUFS") or (not number.unit and wish.quality not in _SLIDERS)
    if number.signed and (number.number > 0 or is_small or not is_a_level):
        return replace(
            wish, by=replace(number, number=abs(number.number)), sign=1 if number.number > 0 else -1
        )
    is_step = (
        (number.unit in ("dB", "stops") and not number.signed)
        or (is_small and wish.quality != "opacity")
        or wish.quality.endswith(("position", "timing"))
    )
    return replace(wish, by=number) if is_step and wish.sign else replace(wish, to=number)


def way_between(
    now: WrittenNumber | None, wanted: WrittenNumber | str | None, quality: str
) -> Direction | None:
    """Return the way from one number to another. A colour temperature's is left open."""
    if now is None or not isinstance(wanted, WrittenNumber) or now.number == wanted.number or not quality:
        return None
    if "K" in (now.unit, wanted.unit) or (now.unit and wanted.unit and now.unit != wanted.unit):
        return None
    return Direction(quality, 1 if wanted.number > now.number else -1)


def _is_a_range(low: WrittenNumber, high: WrittenNumber) -> bool:
    """Tell "title 60 to 70 px" from "title 40 to 85 px", which is a change."""
    return not low.unit and low.number < high.number <= _WIDEST_RANGE * low.number


def _is_the_value(clause: Clause, wish: Wish, before: Token, moment: Token, after: Token) -> bool:
    """Return whether a moment is when something is to happen, and not just where the note is."""
    earlier = {each.word for each in clause.tokens if each.start < moment.start}
    later = [each for each in clause.tokens if each.start > moment.start]
    if wish.quality not in ("", "timing") or clause.has("value", "back"):
        return False
    if any(
        each.kind in ("comparative", "particle", "too") or (each.quantity and not each.is_time)
        for each in later
    ):
        return False
    if before.word in ("to", "until", "till") or (before.word == "from" and after.word == "to"):
        return bool(wish.quality or earlier & {*_SHIFTING, *ENTERING})
    if (wish.sign and not wish.quality) or clause.has_unlisted_verb:
        return False
    enters = bool(earlier & ENTERING) or earlier >= {"bring", "in"} or _in_at(clause)
    if enters or (wish.quality and earlier):
        return True
    if clause.has("word", "quality"):
        has_more = any(each.kind != "please" for each in later)
        return before.word in ("at", "on") and not has_more and _only_cues(clause)
    return (
        clause.has("ask", "prefer", "too")
        or clause.says("make", "go")
        or (clause.mood == "fragment" and bool(clause.join))
    )


def _only_cues(clause: Clause) -> bool:
    """Tell "I want the logo at 0:03" from "change the caption at 0:03" and "we need a caption at 0:03"."""
    verbs = {each.word for each in clause.tokens if each.kind in ("verb", "action", "seems")}
    if clause.says("a", "an") or clause.has("adjective", "comparative") or verbs - _CUEING:
        return False
    if clause.mood == "fragment":
        return clause.is_alone
    names = [each.word for each in clause.tokens if each.kind in ("word", "quality")]
    return clause.mood == "request" and (clause.says("put", "place") or kind_of(names[-1]) == "graphic")


def _follows_to(clause: Clause, word: Token) -> bool:
    return any(before.word == "to" and token is word for before, token, _ in clause.in_context())


def _in_at(clause: Clause) -> bool:
    return any((token.word, after.word) == ("in", "at") for _, token, after in clause.in_context())


def _is_step(clause: Clause, token: Token, after: Token) -> bool:
    """Return whether a number is a step, as in "10% bigger" and "down 3 dB", but not in "bigger 85 px"."""
    if after.kind in ("comparative", "particle", "side", "preposition"):
        return True
    earlier = [each for each in clause.tokens if each.start < token.start]
    leads = any(each.kind in ("particle", "side", "change") or each.word == "back" for each in earlier)
    return leads and not clause.says("for")


def _read_factor(factor: WrittenNumber, before: str, wish: Wish) -> None:
    """Read "twice as slow" as going the way of its adjective, and "half as slow" as going against it."""
    says_the_way = wish.sign and (before == "by" or not wish.quality)
    if not says_the_way:
        wish.sign = (wish.sign or 1) * (1 if factor.number > 1 else -1)
    wish.by = factor if factor.number > 1 else WrittenNumber(round(100 * (1 - factor.number)), "%")
