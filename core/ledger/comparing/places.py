"""Whether two requests are about the same moment and the same part of the picture."""

import math

from core.ledger.comparing.amounts import amount_in
from core.ledger.comparing.names import quality_of, thing_of
from core.ledger.entries import Ask

_NEAR = 0.9  # In seconds. It is under one, so that notes at 0:01 and 0:02 are apart at any frame rate.
# A typed time is only good to the second, so one thing at 0:02 and at 0:03 is at one place.
_NEAR_IF_NAMED = 1.05
# These name no one thing, or one that may well be another a second later.
_CHANGING = {"overall", "picture", "image", "film", "shot", "scene", "frame", "cut", "grade", "clip", "text"}
_CHANGING |= {"caption", "subtitle", "label", "word", "line", "transition", "whoosh", "sound", "flash"}
_USUAL_RATE = 24
_LEAST_SHARED = 0.1  # Of the smaller region. Boxes that are drawn around neighbours often touch.


def same_place(first: Ask, second: Ask) -> bool:
    """Return whether they may be about one place. A request that names no place may be about any."""
    return _same_moment(first, second) and _same_part(first, second)


def is_placed(ask: Ask) -> bool:
    return ask.region is not None or has_a_moment(ask)


def has_a_moment(ask: Ask) -> bool:
    """Return whether a request has a frame, other than the one that it asks for, as in "cut at 0:04"."""
    if ask.frame is None:
        return False
    asked = _time_asked(ask)
    return asked is None or abs(asked - _seconds(ask, ask.frame, True)) > 1.5 / (ask.rate or _USUAL_RATE)


def moves_in_time(ask: Ask) -> bool:
    """Return whether a request at one moment asks for its thing to be at another."""
    return has_a_moment(ask) and _time_asked(ask) is not None


def _same_moment(first: Ask, second: Ask) -> bool:
    if first.frame is None or second.frame is None or not (has_a_moment(first) and has_a_moment(second)):
        return True
    # Older records do not say where their film starts, so their frame numbers are compared as they are.
    from_start = first.first_frame is not None and second.first_frame is not None
    (start, end), (other_start, other_end) = (
        (_seconds(ask, frame, from_start), _seconds(ask, max(frame, ask.last_frame or frame), from_start))
        for ask, frame in ((first, first.frame), (second, second.frame))
    )
    gap = max(start, other_start) - min(end, other_end)
    if start < end and other_start < other_end:
        return gap < 0
    # Something that was asked to move to another time is next seen there.
    moves = ((_time_asked(first), other_start), (_time_asked(second), start))
    things = thing_of(first.target), thing_of(second.target)
    near = _NEAR_IF_NAMED if things[0] & things[1] and not things[0] & _CHANGING else _NEAR
    return gap <= near or any(asked is not None and abs(asked - seen) <= _NEAR for asked, seen in moves)


def _same_part(first: Ask, second: Ask) -> bool:
    one, other = first.region, second.region
    return not (one and other) or one.shared_area(other) >= _LEAST_SHARED * min(one.area, other.area)


def _seconds(ask: Ask, frame: int, from_start: bool) -> float:
    return (frame - ((ask.first_frame or 0) if from_start else 0)) / (ask.rate or _USUAL_RATE)


def _time_asked(ask: Ask) -> float | None:
    amount = amount_in(ask.wanted, ask.rate or _USUAL_RATE, ask.first_frame or 0)
    if amount is None or amount.is_step or amount.unit != "s" or not math.isfinite(amount.low):
        return None
    return amount.low * amount.size if amount.is_moment or quality_of(ask.target) == "timing" else None
