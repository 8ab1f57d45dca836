"""Compares the values that requests want. Where it is unsure, nothing is reversed and nothing turns back."""

from collections.abc import Sequence
from itertools import pairwise

from core.ledger.comparing.amounts import ValueAmount, amount_in, in_one_unit
from core.ledger.comparing.names import measure_of
from core.ledger.comparing.phrases import (
    literal_in,
    name_one_member,
    same_words,
    share_a_subject,
    subject_of,
    words_conflict,
)
from core.ledger.comparing.places import same_place
from core.ledger.entries import Ask
from core.ledger.language.directions import Direction, direction_of

_ANY = ("", "amount")
# One word can be the opposite of two others: "shorter" of both "longer" and "taller".
_ALIKE = [{"width", "framing"}, {"height", "duration"}, {"volume", "sharpness"}, {"size", "width"}]
_GO_UP_AND_DOWN = {"volume", "vertical position", "presence"}
_RISE_WITH_A_NUMBER = {"size", "volume", "brightness", "saturation", "contrast", "width", "height", "weight"}
_RISE_WITH_A_NUMBER |= {"opacity", "speed", "duration", "timing"}


def same_value(first: Ask, second: Ask) -> bool:
    """Return whether both ask for the same thing, even in other words, as "wide" and "wider" do."""
    if levels := _levels(first, second):
        return levels[0].equals(levels[1])
    steps = [_amount(ask, ask.wanted) for ask in (first, second)]
    if all(steps):
        sizes = in_one_unit(steps)
        return sizes is not None and sizes[0].equals(sizes[1]) and _agreement(first, second) > 0
    if level_of(first) or level_of(second) or words_conflict(first.wanted, second.wanted, first.target):
        return False
    if agreement := _agreement(first, second):
        return agreement > 0
    return same_words(first.wanted, second.wanted) or name_one_member(first.wanted, second.wanted)


def repeats(earlier: Ask, later: Ask) -> bool:
    """Return whether `later` adds no turn: it asks for the same again, or for more of the same."""
    if levels := _levels(earlier, later):
        return levels[0].side_of(levels[1]) == 0
    return same_value(earlier, later) or (_agreement(earlier, later) > 0 and not _conflict(earlier, later))


def turns_back(first: Ask, second: Ask, third: Ask) -> bool:
    """Return whether three requests go there, back and there again."""
    asks = first, second, third
    if levels := _levels(*asks):
        return levels[1].side_of(levels[0]) * levels[2].side_of(levels[1]) < 0
    if all(_agreement(*pair) < 0 for pair in pairwise(asks)):
        return True
    if level := next(filter(None, map(level_of, asks)), None):
        return _turns_as_a_number(asks, level)
    return same_value(first, third) and _conflict(first, second) and _conflict(second, third)


def goes_against(earlier: Ask, later: Ask) -> bool:
    """Return whether `later` asks for a move back towards what `earlier` moved away from, at its place."""
    if not same_place(earlier, later):
        return False
    if levels := _levels(earlier, later):
        return _rise(earlier, levels[0]) * levels[1].side_of(levels[0]) < 0
    if agreement := _agreement(earlier, later):
        return agreement < 0
    level = level_of(earlier) or level_of(later)
    return level is not None and _rise(earlier, level) * _rise(later, level) < 0


def undoes(earlier: Ask, later: Ask) -> bool:
    """Return whether `later` undoes `earlier`. Going further the same way, or rewording it, does not."""
    return goes_against(earlier, later) or (same_place(earlier, later) and _conflict(earlier, later))


def contradicts(earlier: Ask, later: Ask) -> bool:
    """Return whether the two cannot both be done. Unlike undoing, this includes 85 px followed by 100 px."""
    if levels := _levels(earlier, later):
        return same_place(earlier, later) and levels[0].side_of(levels[1]) != 0
    return undoes(earlier, later)


def all_one_way(asks: Sequence[Ask]) -> bool:
    """Return whether every request wants the value that the last one found changed the same way."""
    last = asks[-1]
    present = _amount(last, last.now)
    if present and not present.is_step and (levels := in_one_unit([present, *map(level_of, asks)])):
        return {each.side_of(levels[0]) for each in levels[1:]} in ({1}, {-1})
    if levels := _levels(*asks):
        return {_rise(ask, level) for ask, level in zip(asks, levels, strict=True)} in ({1}, {-1})
    return False


def level_of(ask: Ask) -> ValueAmount | None:
    """Return the amount that a request wants to end up at, if it gives one."""
    amount = _amount(ask, ask.wanted)
    return amount if amount and not amount.is_step else None


def way_of(ask: Ask) -> Direction | None:
    """Return the direction that a request states, in its value or beside it."""
    amount = _amount(ask, ask.wanted)
    # In "85 px high" and in quoted copy, the words point no way.
    is_spelt_out = literal_in(ask.wanted) or (amount and not amount.is_step and amount.unit)
    way = direction_of(ask.direction) or (None if is_spelt_out else direction_of(ask.wanted))
    if way is None and amount and amount.is_step and amount.sign:
        way = Direction("", amount.sign)
    measure = measure_of(ask.target)
    if way and measure and way.quality in _ANY:
        return Direction(measure.quality, measure.sign * way.sign)
    return way


def _amount(ask: Ask, text: str) -> ValueAmount | None:
    return None if literal_in(text) else amount_in(text, ask.rate, ask.first_frame or 0)


def _levels(*asks: Ask) -> list[ValueAmount] | None:
    return in_one_unit([level_of(ask) for ask in asks])


def _conflict(first: Ask, second: Ask) -> bool:
    if _amount(first, first.wanted) and _amount(second, second.wanted):
        return False
    return words_conflict(first.wanted, second.wanted, first.target) or _agreement(first, second) < 0


def _agreement(first: Ask, second: Ask) -> int:
    """Return 1 if both state the same direction, -1 if they state opposite ones, and otherwise 0."""
    one, other = _way_beside(first, second), _way_beside(second, first)
    if not (one and other):
        return 0
    # A stated direction has been read from the whole sentence, so the value's other words do not matter.
    phrases = ["" if ask.direction or _amount(ask, ask.wanted) else ask.wanted for ask in (first, second)]
    if not share_a_subject(phrases[0], phrases[1], first.target):
        return 0
    qualities = {one.quality, other.quality}
    definite = qualities.difference(_ANY)
    if len(qualities) == 1 or (len(definite) < 2 and definite <= _GO_UP_AND_DOWN):
        return one.sign * other.sign
    return -1 if qualities in _ALIKE and one.sign != other.sign else 0


def _way_beside(ask: Ask, other: Ask) -> Direction | None:
    """Return a request's direction. Alone, "-3 dB" is a level, but beside "+3 dB" it is a step down."""
    amount, others = _amount(ask, ask.wanted), _amount(other, other.wanted)
    if amount and others and amount.sign < 0 < others.sign and amount.unit == others.unit:
        rise = way_of(other)
        return way_of(ask) or (rise and rise.opposite)
    return way_of(ask)


def _rise(ask: Ask, level: ValueAmount) -> int:
    """Return 1 if a request by itself asks for a higher number, -1 for a lower one, or 0 if unclear."""
    present = _amount(ask, ask.now)
    if present and not present.is_step and (ends := in_one_unit([present, level_of(ask)])):
        return ends[1].side_of(ends[0])
    way, measure = way_of(ask), measure_of(ask.target)
    if way is None or (not level_of(ask) and not ask.direction and len(subject_of(ask.wanted)) > 2):
        return 0
    if level.unit in ("s", "frames") and way.quality == "speed":
        return -way.sign
    if measure and (measure.quality in _RISE_WITH_A_NUMBER or measure.sign < 0 or measure.quality in _ANY):
        return way.sign * measure.sign if way.quality == measure.quality else 0
    return way.sign if way.quality in _ANY or _suits(way.quality, level.unit) else 0


def _suits(quality: str, unit: str) -> bool:
    measured_in = {"px": {"size", "width", "height"}, "pt": {"size"}, "s": {"duration", "timing"}}
    measured_in |= {"frames": measured_in["s"], "db": {"volume"}, "lufs": {"volume"}, "stops": {"brightness"}}
    return quality in measured_in.get(unit, _RISE_WITH_A_NUMBER if unit in ("", "times") else ())


def _turns_as_a_number(asks: tuple[Ask, Ask, Ask], level: ValueAmount) -> bool:
    """Follow a mixture of amounts and directions, such as 85 px, "smaller", 85 px."""
    first, second, third = asks

    def move(earlier: Ask, later: Ask) -> int:
        levels = _levels(earlier, later)
        return levels[1].side_of(levels[0]) if levels else _rise(later, level)

    back, there = move(first, second), move(second, third)
    if not there and (ends := _levels(first, third)) and ends[1].side_of(ends[0]) != back:
        there = -back
    # An amount is somewhere to come back to. A first request that is only a direction must point there.
    opening = _rise(first, level)
    starts_there = opening == there or (
        level_of(first) is not None and (not opening or _levels(first, second))
    )
    return back * there < 0 and bool(starts_there)
