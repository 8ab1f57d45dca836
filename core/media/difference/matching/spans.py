"""Divides a route into spans that each play at one speed."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from core.media.difference.matching.reel import Places
from core.media.difference.matching.route import FASTEST, NOWHERE
from core.media.evidence.events import runs

_LEAST_SLIPS = 3  # Fewer dropped or repeated frames than this are cuts and holds, not another speed.
_WIDEST_SPACING = 60


def steady_spans(route: Places, pace: float) -> Iterator[range]:
    """Yield runs of new places. `pace` is how many old frames pass for each new one, without an edit."""
    for first, last in runs(route != NOWHERE):
        strides = np.diff(route[first : last + 1])
        edges = sorted({0, last - first + 1, *_edges(strides, pace)})
        yield from (range(first + start, first + after) for start, after in pairwise(edges))


def _edges(strides: Places, pace: float) -> Iterator[int]:
    """Yield the frames that begin a span. Stride i leads from frame i to frame i + 1."""
    is_leap = np.abs(strides) > max(FASTEST, pace + 1)
    backwards = np.zeros(len(strides), bool)
    for first, last in runs((strides <= 0) & ~is_leap):
        moving = first + np.flatnonzero(strides[first : last + 1])
        if len(moving) >= _LEAST_SLIPS - 1:
            backwards[moving[0] : moving[-1] + 1] = True
            yield from (int(moving[0]), int(moving[-1]) + 2)
    breaks = is_leap | ((strides < 0) & ~backwards)
    yield from (np.flatnonzero(breaks) + 1).tolist()
    for first, last in runs(~breaks & ~backwards):
        yield from (first + edge for edge in _speed_edges(strides[first : last + 1], pace))


def _speed_edges(strides: Places, pace: float) -> Iterator[int]:
    if pace != 1:
        # Frames are dropped or repeated all along, so only a stride or a hold out of the ordinary is an edit.
        usual = max(pace, float(np.median(strides)))
        yield from (np.flatnonzero(strides > np.ceil(usual) + (usual > pace)) + 1).tolist()
        holds = [each for each in runs(strides == 0) if each[1] - each[0] + 1 > 3 / min(pace, 1)]
        yield from (edge for first, last in holds for edge in (first, last + 2))
        return
    holds, skips = runs(strides == 0), [(place, place) for place in np.flatnonzero(strides > 1).tolist()]
    for slips in (holds, skips):
        for group, spacing in _evenly_spaced(slips):
            first, after = group[0][0], group[-1][1] + 2
            if len(group) >= _LEAST_SLIPS:
                # The first slip comes a while after the new speed began, and encoders put it off further.
                yield 0 if first <= 2.5 * spacing else first
                yield len(strides) + 1 if len(strides) + 1 - after <= 1.5 * spacing else after
            elif slips is holds:
                yield from (edge for start, last in group for edge in (start, last + 2))
            else:
                yield from (start + 1 for start, _ in group)


def _evenly_spaced(slips: list[tuple[int, int]]) -> Iterator[tuple[list[tuple[int, int]], int]]:
    """Group the slips that come at about the same interval, and give that interval."""
    if not slips:
        return
    gaps = np.array([later[0] - earlier[1] for earlier, later in pairwise(slips)], int)
    usual = [np.median(gaps[max(0, place - 3) : place + 4]) for place in range(len(gaps))]
    ends = np.flatnonzero(gaps > np.minimum(_WIDEST_SPACING, 2 * np.array(usual) + 6)) + 1
    for first, after in pairwise([0, *ends.tolist(), len(slips)]):
        yield slips[first:after], int(gaps[first : after - 1].max(initial=0))
