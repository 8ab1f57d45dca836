"""Replaces an unsteady stretch of a route by one steady speed, where that fits about as well."""

from fractions import Fraction

import numpy as np

from core.media.difference.matching.reel import Places, TinyReel, explained_distances, pieces
from core.media.difference.matching.route import FASTEST, NOISE, NOWHERE
from core.media.difference.matching.spans import steady_spans

_REACH = 6  # The steady route may lie this many frames from the found one.
_MOST_ROWS = 240
_AS_WELL = 0.05  # The share by which its frames may be more unlike.
_PHASES = np.arange(-3, 3, 0.05) + 0.025


def steadied(route: Places, old: TinyReel, new: TinyReel, pace: float) -> Places:
    route = route.copy()
    is_break = (np.abs(np.diff(route, prepend=0)) > FASTEST * max(1, pace)) | np.diff(
        route == NOWHERE, prepend=False
    )
    for rows in pieces(np.cumsum(is_break)):
        _steady(route, rows, old, new, pace)
    for span in list(steady_spans(route, pace)):
        _steady(route, np.array(span), old, new, pace)
    return route


def _steady(route: Places, rows: Places, old: TinyReel, new: TinyReel, pace: float) -> None:
    found = route[rows]
    if found[0] == NOWHERE or np.count_nonzero(np.diff(found) != 1) < 3 or not np.ptp(found):
        return
    slope = float(np.polyfit(rows, found, 1)[0])
    asked = rows[:: len(rows) // _MOST_ROWS + 1]
    near = (route[asked, None] + np.arange(-_REACH, _REACH + 1)).clip(0, len(old) - 1)
    costs = np.log(explained_distances(old, near, new, asked) + NOISE) * new.exists[asked, None]
    # A frame that is shown twice does not move, which tells where the repeats fall.
    motion = np.log(new.motion[asked] + NOISE / 5)
    motion = 0.1 * (motion - motion.mean())
    best, each = costs[:, _REACH].mean() + _AS_WELL, np.arange(len(asked))
    best += (motion * (route[asked] == route[asked - 1])).mean()
    round_speeds = {float(Fraction(slope).limit_denominator(most)) for most in (1, 2, 4, 5, 10, 20)}
    for speed in (pace, *sorted(round_speeds), slope):
        starts = np.median(found + 0.5 - speed * rows) + _PHASES[:, None]
        lines, earlier = (np.floor(starts + speed * at).astype(np.intp) for at in (asked, asked - 1))
        columns = lines - found[asked - rows[0]] + _REACH
        totals = (costs[each, columns.clip(0, 2 * _REACH)] + motion * (lines == earlier)).mean(axis=1)
        ends = np.floor(starts + speed * rows[[0, -1]])
        totals += 0.005 * (speed == slope) + 0.3 * np.abs(ends - found[[0, -1]]).sum(axis=1) / len(rows)
        totals[
            (np.abs(columns - _REACH) > _REACH).any(axis=1) | ((ends < -1) | (ends > len(old))).any(axis=1)
        ] = np.inf
        totals += 0.02 * ((ends < 0) | (ends >= len(old))).any(axis=1)
        if totals.min() < best:
            best = totals.min()
            route[rows] = np.floor(starts[totals.argmin()] + speed * rows).clip(0, len(old) - 1)
