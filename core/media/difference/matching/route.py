"""Finds the simplest way through the old frames that explains the new ones, by Viterbi's algorithm.

At each new frame the route is at one old frame and in one gait, or nowhere. It pays for a poor likeness,
for each jump or change of gait, and a little for every frame that does not simply play on.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.media.difference.matching.reel import Floats, Places, Reel, distance_table
from core.task import Task

NOWHERE = -1
FASTEST = 8  # Old frames for each new one.
NOISE = 0.01  # A distance that encoding alone gives.

_PLAYING, _HELD, _RETIMED, _REVERSED = range(4)
_GAIT_COSTS = np.array([0, 0.06, 0.12, 0.16])[:, None]  # For each frame.
_NOWHERE_COST = 0.4
_JUMP, _SKIP = 3.0, 1.5  # A skip is a jump of one frame from where the route was due.
_LEAVE = 0.5  # For going nowhere. Coming back is a jump.
_TRIM = 0.4  # For beginning or ending anywhere but at the old version's own ends.
_OFF_BEAT = 0.1  # For a step that is one frame off, where the rates differ and so rounding decides.
_OFF_TIME = 0.001  # For each frame that is not at its old time.
_UNRELATED, _UNRELATED_COST = 0.5, 8.0
_MOVING_HOLD = 0.45
_BLOCK = 64  # New frames that share one list of old candidates.
_FEW = 384  # So few old frames are all candidates.
_REACH = 8


@dataclass(frozen=True)
class _Step:
    """How each state of one new frame was best reached."""

    columns: Places
    strides: NDArray[np.int8]  # gaits × columns
    jumped: NDArray[np.uint8]  # gaits × columns, packed into bits
    stayed_nowhere: bool
    best_before: tuple[int, int]  # The gait and the old place from which every jump comes.


def find_route(old: Reel, new: Reel, due: Places, task: Task) -> Places:
    """Return each new place's old place, or NOWHERE. `due` is the one that it would have without an edit."""
    beats = np.diff(due, prepend=due[0] - 1).clip(0, 100)
    off_beat = _SKIP if (beats == 1).all() else _OFF_BEAT
    outlines = old.outlines(np.arange(len(old)))
    # A margin on each side lets any stride be looked up.
    margin = max(FASTEST, int(beats.max()) + 1)
    totals = np.full((4, len(old) + 2 * margin), np.inf)
    columns, steps = np.zeros(0, np.intp), []
    nowhere, best, best_state = _TRIM - _JUMP / 2, np.inf, (_PLAYING, NOWHERE)
    for start in range(0, len(new), _BLOCK):
        task.report(start / len(new), "Matching frames")
        rows = np.arange(start, min(start + _BLOCK, len(new)))
        leaders = columns[np.argsort(totals[:, columns + margin].min(axis=0))[:2]]
        candidates = _candidates(outlines, new, rows, due, leaders)
        for row, costs in zip(rows, _costs(old, candidates, new, rows, due), strict=True):
            weight = float(new.exists[row])
            still = weight * min(_MOVING_HOLD, 0.3 * max(0.0, np.log(new.motion[row] / (2 * NOISE) + 1e-6)))
            beat = int(beats[row])
            ways = (
                {beat: 0.0, beat - 1: off_beat + still * (beat == 1), beat + 1: off_beat},
                {0: 2 * still},
                {1: 0.0, 0: still} | {stride: 0.01 * stride for stride in range(2, FASTEST + 1)},
                {-1: 0.0, 0: still + 0.05, -2: 0.05, -3: 0.05},
            )
            reached, strides = np.empty((4, len(candidates))), np.empty((4, len(candidates)), np.int8)
            for gait, way in enumerate(ways):
                lengths, prices = np.array(list(way)), np.array(list(way.values()))
                options = totals[gait][candidates + margin - lengths[:, None]] + prices[:, None]
                reached[gait], strides[gait] = options.min(axis=0), lengths[options.argmin(axis=0)]
            if row == 0:
                jump = _TRIM * (candidates != max(0, due[0])) + _JUMP / 2 * (_GAIT_COSTS > 0)
            else:
                jump = np.full_like(reached, best + _JUMP)
                # Playing on from where another gait ended is simpler than playing on from elsewhere.
                jump[:, candidates == best_state[1] + 1] -= _JUMP / 3 * (best_state[1] != NOWHERE)
            stayed = row == 0 or nowhere <= best + _LEAVE
            steps.append(_Step(candidates, strides, np.packbits(jump < reached, axis=1), stayed, best_state))
            nowhere = (nowhere if stayed else best + _LEAVE) + weight * _NOWHERE_COST
            reached = np.minimum(reached, jump) + costs + _GAIT_COSTS
            totals[:, columns + margin] = np.inf
            totals[:, candidates + margin], columns = reached, candidates
            gait, column = divmod(int(reached.argmin()), len(columns))
            best, best_state = float(reached[gait, column]), (gait, int(columns[column]))
            if nowhere < best:
                best, best_state = nowhere, (_PLAYING, NOWHERE)
    endings = totals[:, columns + margin] + _TRIM * (columns != len(old) - 1) + _JUMP / 2 * (_GAIT_COSTS > 0)
    gait, column = divmod(int(endings.argmin()), len(columns))
    ends_nowhere = nowhere + _JUMP / 2 - _LEAVE + _TRIM < endings.min()
    return _traced(steps, gait, NOWHERE if ends_nowhere else int(columns[column]))


def _traced(steps: list[_Step], gait: int, place: int) -> Places:
    route = np.empty(len(steps), np.intp)
    for row in reversed(range(len(steps))):
        route[row], step = place, steps[row]
        if place == NOWHERE:
            gait, place = (gait, place) if step.stayed_nowhere else step.best_before
            continue
        column = int(np.searchsorted(step.columns, place))
        if np.unpackbits(step.jumped[gait])[column]:
            gait, place = step.best_before
        else:
            place -= int(step.strides[gait, column])
    return route


def _candidates(outlines: Floats, new: Reel, rows: Places, due: Places, leaders: Places) -> Places:
    """Return the old places worth trying: those near a likely match, and those that the route is nearing."""
    count = len(outlines)
    if count <= _FEW:
        return np.arange(count)
    asked = rows[::2]
    likeness = new.outlines(asked) @ outlines.T
    likely = np.argpartition(likeness, -3, axis=1)[:, -3:].ravel()
    ahead = np.arange(len(rows))
    from_the_end = rows + count - len(new)
    seeds = np.concatenate([likely, due[rows], from_the_end, *(leader + ahead for leader in leaders)])
    return np.unique((np.unique(seeds)[:, None] + np.arange(-_REACH, _REACH + 1)).clip(0, count - 1))


def _costs(old: Reel, columns: Places, new: Reel, rows: Places, due: Places) -> Floats:
    """Return how much worse than a new frame's best match each old frame is.

    It is a ratio, so a retouch or a poor encode, which spoils every match alike, makes the route trust
    its neighbours more.
    """
    table = distance_table(old, columns, new, rows)
    lacking = ~old.exists[columns]
    if lacking.any():
        # What belongs between two rendered frames is like both of them.
        real = np.flatnonzero(old.exists)
        following = real[np.searchsorted(real, columns[lacking]).clip(max=len(real) - 1)]
        table[:, lacking] = np.maximum(table[:, lacking], distance_table(old, following, new, rows))
    costs = np.log((table + NOISE) / (table.min(axis=1, keepdims=True) + NOISE))
    costs += _UNRELATED_COST * np.maximum(0, table - _UNRELATED) + _OFF_TIME * (columns != due[rows, None])
    return np.asarray(costs * new.exists[rows, None], np.float32)
