"""Finds the simplest way through the old frames that explains the new ones, by Viterbi's algorithm.

At each new frame the route is at one old frame and in one gait, or nowhere. It pays for a poor likeness,
for each jump or change of gait, and a little for every frame that does not simply play on.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.media.difference.matching.reel import Floats, Places, TinyReel, distance_table, products
from core.task import Task

NOWHERE = -1
FASTEST = 8  # Old frames for each new one.
NOISE = 0.01  # A distance that encoding alone gives.

_PLAYING = 0  # The first gait. The others are held, retimed and reversed, in that order.
_GAIT_COSTS = np.array([0, 0.06, 0.12, 0.16])[:, None]  # For each frame.
# The strides that a gait may take, and their costs.
_FORWARDS = {1: 0.0, 0: 0.0} | {stride: 0.01 * stride for stride in range(2, FASTEST + 1)}
_BACKWARDS = {-1: 0.0, 0: 0.2, -2: 0.2, -3: 0.2}
_NOWHERE_COST = 0.7
_JUMP, _SKIP = 4.0, 2.0  # A skip is a jump of one frame from where the route was due.
_LEAVE = 0.5  # For going nowhere. Coming back is a jump.
_TRIM = 0.4  # For beginning or ending anywhere but at the old version's own ends.
_OFF_BEAT = 0.1  # For a step that is one frame off, where the rates differ and so rounding decides.
_OFF_TIME = 0.02  # For each frame that is not at its old time, counted from the start or from the end.
_UNRELATED, _UNRELATED_COST = 0.45, 10.0
_EVIDENCE = 4.0
_CODEC_LAG = 0.05  # A hard encode leaves slow movement a frame behind, so a match this little better is weak.
_WRONG_MOTION = 0.8
_STILL = 0.002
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


def find_route(old: TinyReel, new: TinyReel, due: Places, task: Task) -> Places:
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
        tables = _costs(old, candidates, new, rows, due), *_stride_costs(old, candidates, new, rows)
        for row, costs, staying, moving in zip(rows, *tables, strict=True):
            weight, beat = float(new.exists[row]), int(beats[row])
            ways = ({beat: 0.0, beat - 1: off_beat, beat + 1: off_beat}, {0: 0.0}, _FORWARDS, _BACKWARDS)
            reached, strides = np.empty((4, len(candidates))), np.empty((4, len(candidates)), np.int8)
            for gait, way in enumerate(ways):
                lengths, prices = np.array(list(way))[:, None], np.array(list(way.values()))[:, None]
                options = totals[gait][candidates + margin - lengths] + prices
                options += np.where(lengths == 0, staying, moving * (lengths > 0))
                reached[gait], strides[gait] = options.min(axis=0), lengths[options.argmin(axis=0), 0]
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


def _candidates(outlines: Floats, new: TinyReel, rows: Places, due: Places, leaders: Places) -> Places:
    """Return the old places worth trying: those near a likely match, and those that the route is nearing."""
    count = len(outlines)
    if count <= _FEW:
        return np.arange(count)
    asked = rows[::3]
    likeness = products(new.outlines(asked), outlines)
    likely = np.argpartition(likeness, -3, axis=1)[:, -3:].ravel()
    ahead = np.arange(len(rows))
    from_the_end = rows + count - len(new)
    seeds = np.concatenate([likely, due[rows], from_the_end, *(leader + ahead for leader in leaders)])
    return np.unique((np.unique(seeds)[:, None] + np.arange(-_REACH, _REACH + 1)).clip(0, count - 1))


def _costs(old: TinyReel, columns: Places, new: TinyReel, rows: Places, due: Places) -> Floats:
    """Return how much worse than a new frame's best match each old frame is.

    It is a ratio, so a retouch or a poor encode, which spoils every match alike, makes the route trust
    its neighbours more.
    """
    whole, explained = distance_table(old, columns, new, rows)
    worse = np.log((explained + NOISE) / (explained.min(axis=1, keepdims=True) + NOISE))
    costs = _EVIDENCE * (worse - 0.7 * np.minimum(worse, _CODEC_LAG))
    costs += _UNRELATED_COST * np.maximum(0, np.minimum(whole, explained) - _UNRELATED)
    is_on_time = (columns == due[rows, None]) | (columns == due[rows, None] - due[-1] + len(old) - 1)
    return np.asarray((costs + _OFF_TIME * ~is_on_time) * new.exists[rows, None], np.float32)


def _stride_costs(old: TinyReel, columns: Places, new: TinyReel, rows: Places) -> tuple[Floats, Floats]:
    """Return the costs of staying on an old frame while the new picture moves, and of the opposite."""
    before, now = (np.quantile(each.motion[each.exists], 0.75) + _STILL for each in (old, new))
    motion = new.motion[rows, None] / np.clip(now / before, 0.4, 1) + _STILL
    around = np.maximum(old.motion[columns], old.motion[np.minimum(columns + 1, len(old) - 1)])
    staying = np.log(motion / (np.minimum(around, 0.2) + _STILL) / 0.45).clip(0, 1) * _WRONG_MOTION
    moving = np.log(0.35 * (old.motion[columns] + _STILL) / motion).clip(0, 1) * _WRONG_MOTION
    is_known = new.exists[rows, None] & new.exists[rows - 1, None] & old.exists[columns] & (rows[:, None] > 0)
    return staying * is_known, moving * is_known
