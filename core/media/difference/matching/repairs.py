"""Corrects a route where likeness alone misleads: false repeats, and shots that were rendered anew."""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np

from core.media.difference.matching.reel import (
    Bytes,
    Places,
    TinyReel,
    detail_of,
    distances,
    explained_distances,
    pieces,
)
from core.media.difference.matching.route import FASTEST, NOISE, NOWHERE

_TRUE_REPEAT = 2.0  # A second use of a frame is at most this many times as unlike it as the first.
_HARDLY_WORSE = 1.15
_BRIEF = 3  # frames
_MOTIONLESS = 0.008
_SEEN = 0.6
_LOOSE = 0.15  # A match this distant is not the same render.
_HARDLY_BETTER = 0.75
_SHARED_DETAIL = 0.5  # correlation
_SHARED_COLOURS = 0.8
_PLAIN_LEVELS, _PLAIN_SHARE = 10, 0.5


def repaired(route: Places, old: TinyReel, new: TinyReel, due: Places) -> Places:
    route = route.copy()
    _drop_strays(route, new)
    _undo_detours(route, old, new, due)
    for run in _runs(route):
        _close_up(route, run, old, new)
    for shot in new.each_shot():
        _keep_still(route, shot, old, due)
    route = _without_false_repeats(route, old, new)
    for shot in new.each_shot():
        _straighten(route, shot, old, new, due)
    # Among frames that match only loosely, a moment's likeness to some other frame is chance.
    for run in _runs(route):
        is_stray = len(run) <= 2 * _BRIEF and (route[run] != due[run]).all()
        if is_stray and explained_distances(old, route[run, None], new, run).min() > 1.5 * _LOOSE:
            route[run] = NOWHERE
    gaps = [each for each in pieces(np.where(route == NOWHERE, new.shots, -1)) if route[each[0]] == NOWHERE]
    # A gap that is filled gives its neighbours a place to start from, on either side.
    for gap in (*gaps, *reversed(gaps)):
        _fill(route, gap[route[gap] == NOWHERE], old, new, due)
    return route


def _runs(route: Places) -> list[Places]:
    """Return the matched frames from each leap to the next."""
    is_first = (np.abs(np.diff(route, prepend=0)) > FASTEST) | np.diff(route == NOWHERE, prepend=False)
    return [run for run in pieces(np.cumsum(is_first)) if route[run[0]] != NOWHERE]


def _drop_strays(route: Places, new: TinyReel) -> None:
    """Unmatch a few frames that lead smoothly to or from a longer run, but were placed far away from it."""
    for pair in pairwise(_runs(route)):
        (earlier, later), (brief, longer) = pair, sorted(pair, key=len)
        between = range(earlier[-1] + 1, later[0] + 1)
        if len(brief) > 2 * _BRIEF or len(longer) <= 2 * _BRIEF or len(between) > 4 * _BRIEF:
            continue
        is_far = abs(route[later[0]] - route[earlier[-1]] - len(between)) > FASTEST
        # After a cut, the brief run is a shot of its own.
        if (
            is_far
            and new.motion[between].min() > _MOTIONLESS
            and not any(_is_abrupt(new, n) for n in between)
        ):
            route[brief] = NOWHERE


def _undo_detours(route: Places, old: TinyReel, new: TinyReel, due: Places) -> None:
    """Keep in step where the route waits and then leaps to catch up, though the picture plays evenly on.

    Where old frames were black or flashed, or a title fades in, their neighbours are more like the new ones.
    """
    offsets = np.where(route == NOWHERE, np.iinfo(np.intp).min, route - due)
    steady = [run for run in pieces(offsets) if len(run) > _BRIEF and route[run[0]] != NOWHERE]
    for earlier, later in pairwise(steady):
        rows = np.arange(earlier[-1] + 1, later[0] + 1)
        strides = route[rows] - route[rows - 1]
        if offsets[earlier[0]] != offsets[later[0]] or (strides < 0).any() or not new.exists[rows].all():
            continue
        leaps, holds = rows[strides > 2], rows[strides == 0]
        if not (len(leaps) and len(holds)):
            continue
        usual = np.median(new.motion[np.r_[earlier[-_BRIEF:], later[1 : _BRIEF + 1]]])
        is_unseen = new.motion[leaps] < _SEEN * distances(old, route[leaps - 1], old, route[leaps])
        if is_unseen.all() and np.median(new.motion[holds]) > _SEEN * usual:
            route[rows] = due[rows] + offsets[earlier[0]]


def _close_up(route: Places, run: Places, old: TinyReel, new: TinyReel) -> None:
    """Slide a run that overlaps another by a frame or two into the gap at its other end, if it fits there."""
    options = route[run, None] + np.array([0, -1, 1, -2, 2])
    options = options[:, ((options >= 0) & (options < len(old))).all(axis=0)]
    overlaps = np.isin(options, np.delete(route, run)).sum(axis=0)
    if overlaps[0] and not overlaps.all():
        options = options[:, [0, overlaps.argmin()]]
        found, slid = explained_distances(old, options, new, run).mean(axis=0)
        if slid < _HARDLY_WORSE * found:
            route[run] = options[:, 1]


def _without_false_repeats(route: Places, old: TinyReel, new: TinyReel) -> Places:
    """Frames that extend a shot look much like its old end, but less so than the frames that truly match."""
    rows = np.flatnonzero((route != NOWHERE) & new.exists)
    is_shared = np.bincount(route[rows], minlength=len(old))[route] > 1
    rows = rows[is_shared[rows]]
    apart, nearest = np.zeros(len(route)), np.full(len(old), np.inf)
    apart[rows] = explained_distances(old, route[rows, None], new, rows).ravel() + NOISE
    np.minimum.at(nearest, route[rows], apart[rows])
    worse = apart / nearest[route]
    strides = np.diff(route, prepend=route[0])
    is_back = (strides < 0) & (np.r_[strides[1:], 0] >= 0) & (np.r_[0, strides[:-1]] >= 0)
    is_back &= (route != NOWHERE) & (np.roll(route, 1) != NOWHERE)
    # A true jump back shows in the new version, as much as the two old frames differ.
    backs = np.flatnonzero(is_back)
    unseen = backs[new.motion[backs] < _SEEN * distances(old, route[backs - 1], old, route[backs])]
    route = route.copy()
    runs = list(pieces(np.cumsum((np.abs(strides) > 2) | is_back)))
    for run in runs:
        is_cut_in = all(_is_abrupt(new, row) for row in (run[0], run[-1] + 1) if 0 < row < len(new))
        is_worse = worse[run] > (_TRUE_REPEAT if is_cut_in and len(run) > _BRIEF else _HARDLY_WORSE)
        if is_worse.mean() > 0.6:
            route[run[is_shared[run] & (worse[run] > 1)]] = NOWHERE
    for earlier, later in pairwise(runs):
        if later[0] in unseen and (route[[earlier[-1], later[0]]] != NOWHERE).all():
            shorter = min(earlier, later, key=len)
            if is_shared[shorter].all():
                route[shorter] = NOWHERE
    return route


def _is_abrupt(reel: TinyReel, place: int) -> bool:
    return bool(reel.motion[place] > 2 * np.median(reel.motion[max(1, place - 4) : place + 5]))


def _in_place(route: Places, rows: Places, due: Places, old: TinyReel) -> Iterator[Places]:
    """Yield the old places that these frames have if they keep in step with a neighbour or the clock."""
    matched = np.flatnonzero(route != NOWHERE)
    for neighbour in (*matched[matched < rows[0]][-1:], *matched[matched > rows[-1]][:1]):
        yield due[rows] - due[neighbour] + route[neighbour]
    yield due[rows]
    yield due[rows] - due[-1] + len(old) - 1


def _are_free(route: Places, rows: Places, places: Places, old: TinyReel) -> np.ndarray:
    return (places >= 0) & (places < len(old)) & ~np.isin(places, np.delete(route, rows))


def _keep_still(route: Places, shot: Places, old: TinyReel, due: Places) -> None:
    """In a shot where nothing moves only noise has chosen the frames, so keep it in step instead."""
    if (route[shot] == NOWHERE).any():
        return
    before = old.shot_around(route[shot[0]])
    if route[shot].min() < before.start or route[shot].max() >= before.stop:
        return
    spread = np.linspace(before[0], before[-1], 9).astype(np.intp)
    if distances(old, spread[1:], old, spread[[4] * 8]).max() > _MOTIONLESS:
        return
    places = before.start + due[shot] - due[shot[0]]
    if not shot[0] and before.start == 0 and shot[-1] + 1 < len(route) and route[shot[-1] + 1] == before.stop:
        places += before[-1] - places[-1]  # What is lost from an opening card was trimmed from the start.
    if not np.isin(np.delete(route, shot), before).any():
        route[shot] = np.where((places >= before.start) & (places < before.stop), places, NOWHERE)


def _straighten(route: Places, shot: Places, old: TinyReel, new: TinyReel, due: Places) -> None:
    """Put a shot back in its old place if it fills it exactly, and no other match for it is a close one."""
    rows = shot[route[shot] != NOWHERE]
    if not len(rows) or np.median(distances(old, route[rows], new, rows)) < _LOOSE:
        return
    is_steady = len(rows) > len(shot) / 2 and np.ptp(route[rows] - due[rows]) == 0
    for places in _in_place(route, shot, due, old):
        if not _are_free(route, shot, places, old).all():
            continue
        if old.shot_around(places[0]) != range(places[0], places[-1] + 1):
            continue
        both = np.column_stack([route[rows], places[rows - shot[0]]])
        found, in_place = np.median(explained_distances(old, both, new, rows), axis=0)
        is_same_shot = np.isin(route[rows], places).mean() > 0.5
        if is_same_shot and found > (0.9 if is_steady else _HARDLY_BETTER) * in_place:
            route[shot] = places
            return


def _fill(route: Places, gap: Places, old: TinyReel, new: TinyReel, due: Places) -> None:
    """Match frames that are like no old ones to those whose place they take, if it is the same shot."""
    if not len(gap):
        return
    for places in _in_place(route, gap, due, old):
        free = _are_free(route, gap, places, old)
        if not free.any():
            continue
        shots = old.shots[places[free]]
        free[free] = shots == np.bincount(shots).argmax()
        rows, taken = gap[free], places[free]
        fills_it = bool(free.all()) and old.shot_around(taken[0]) == range(taken[0], taken[-1] + 1)
        if _carries_on(route, rows, taken, old, new) or _look_alike(old, taken, new, rows, fills_it):
            route[rows] = taken
            return


def _carries_on(route: Places, rows: Places, places: Places, old: TinyReel, new: TinyReel) -> bool:
    """Return whether both versions run from a matched frame into these without a cut."""
    for end, way in ((0, -1), (-1, 1)):
        row, place = rows[end] + way, places[end] + way
        if 0 <= row < len(new) and 0 <= place < len(old) and route[row] == place:
            # The foot of a fade looks like a cut.
            is_uncut = [
                reel.shots[beside] == reel.shots[own] or reel.is_blank(own)
                for reel, beside, own in ((new, row, rows[end]), (old, place, places[end]))
            ]
            if all(is_uncut) or not old.exists[places].any():
                return True
    return False


def _look_alike(old: TinyReel, places: Places, new: TinyReel, rows: Places, fills_it: bool) -> bool:
    picks = np.unique(np.linspace(0, len(rows) - 1, 5).astype(int))
    before, now = places[picks], rows[picks]
    shared = [_shared_detail(old.grey[a], new.grey[b]) for a, b in zip(before, now, strict=True)]
    if np.sort(shared)[-2:].mean() > _SHARED_DETAIL:
        return True
    backgrounds = _background(old.colour[before]), _background(new.colour[now])
    if backgrounds[0] is not None and backgrounds[1] is not None:
        return fills_it or np.abs(backgrounds[0] - backgrounds[1]).max() <= _PLAIN_LEVELS
    return fills_it and _shared_colours(old.colour[before], new.colour[now]) > _SHARED_COLOURS


def _shared_detail(before: Bytes, now: Bytes) -> float:
    """Return how well the middle of either picture fits anywhere in the other, a little nearer or not."""
    best = 0.0
    for whole, part in ((before, now), (now, before)):
        detail = detail_of(whole)
        for scale in (1, 0.9, 0.8, 0.7, 0.6):
            smaller = detail_of(
                np.asarray(cv2.resize(part, None, None, scale, scale, cv2.INTER_AREA), np.uint8)
            )
            rows, columns = (
                max(1, round((side - 0.6 * full) / 2))
                for side, full in zip(smaller.shape, whole.shape, strict=True)
            )
            middle = smaller[rows:-rows, columns:-columns]
            best = max(best, float(cv2.matchTemplate(detail, middle, cv2.TM_CCORR_NORMED).max()))
    return best


def _background(colours: Bytes) -> np.ndarray | None:
    """Return the one colour that fills most of a card, or None for any other picture."""
    usual: np.ndarray = np.median(colours, axis=(0, 1, 2))
    return usual if (np.abs(colours - usual).max(axis=3) <= _PLAIN_LEVELS / 2).mean() > _PLAIN_SHARE else None


def _shared_colours(before: Bytes, now: Bytes) -> float:
    one, other = (np.histogramdd(each.reshape(-1, 3), 6, [(0, 256)] * 3)[0] for each in (before, now))
    return float(np.minimum(one, other).sum() / one.sum())
