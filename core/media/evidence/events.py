"""Finds cuts, fades, flashes and frozen stretches in the signals. A `place` counts decoded frames from 0."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from core.media.evidence.signals import BRIEF_SECONDS, Signals

FrameRun = tuple[int, int]  # first and last
Times = NDArray[np.float64]  # when each frame appears, and when the last one leaves

FROZEN_SECONDS = 0.5
_FLASH_RISE = 30  # levels
_LEAST_FADE_STEP = 0.02  # levels. A small title that fades moves the mean very little.
_NEIGHBOURS = 6
_STANDS_OUT = 1.8
_ABOVE_BUSY, _ABOVE_CALM = 1.15, 5
_WASHED_OUT = 12  # contrast
# A cut to or from a brief shot must lead the other jumps within this many frames by so many times.
_BESIDE, _LEAST_LEAD = 3, 1.8
_STARK_LEAD, _STARK_JUMP = 8, 15  # A jump with this lead, and of this many levels, is seldom movement.
# Different shots share less detail than the first. Simple pictures can share up to the second by chance.
_KIN, _KIN_BY_CHANCE = 0.18, 0.4
# Lettering changes a plain card by half of the contrast that it brings. A new picture changes it by more.
_PLAIN, _SAME_GROUND = 1.0, 0.7


def runs(flags: Iterable[int]) -> list[FrameRun]:
    """Return the first and last place of each run of true flags."""
    edges = np.flatnonzero(np.diff(np.fromiter(flags, np.int8), prepend=0, append=0))
    return [(int(first), int(after) - 1) for first, after in edges.reshape(-1, 2)]


def merged(spans: Iterable[FrameRun], gap: int = 0) -> list[FrameRun]:
    joined: list[FrameRun] = []
    for first, last in sorted(spans):
        if joined and first <= joined[-1][1] + 1 + gap:
            joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
        else:
            joined.append((first, last))
    return joined


def runs_of(numbers: Iterable[int], gap: int = 0) -> list[FrameRun]:
    """Return the first and last of each run of consecutive numbers, bridging holes of up to `gap`."""
    return merged(((number, number) for number in numbers), gap)


def find_flashes(signals: Signals, times: Times) -> list[FrameRun]:
    """Find sudden rises in brightness that soon fall back, and stray frames in the middle of a shot."""
    level = np.asarray(signals.level)
    found = [(first, last) for first, last in signals.interruptions if not signals.black[first]]
    for first in (np.flatnonzero(np.diff(level) >= _FLASH_RISE) + 1).tolist():
        until = max(first + 2, int(np.searchsorted(times, times[first] + BRIEF_SECONDS - 1e-6)))
        fallen = np.flatnonzero(level[first:until] < (level[first - 1] + level[first]) / 2)
        if len(fallen):
            found.append((first, first + int(fallen[0]) - 1))
    return merged(found)


def find_cuts(signals: Signals, flashes: list[FrameRun], times: Times) -> list[int]:
    """Find where a new picture arrives more abruptly than the changes around it, and stays."""
    jumps = np.asarray(signals.jump)
    passing = {place for first, last in signals.interruptions for place in range(first, last + 2)}
    cuts = set()
    for place in set(signals.new_pictures) - passing:
        start = max(0, min(place - _NEIGHBOURS, len(jumps) - 2 * _NEIGHBOURS - 1))
        around = np.r_[jumps[start:place], jumps[place + 1 : start + 2 * _NEIGHBOURS + 1], 0, 0, 0]
        # The two largest are passed over: they may be the cuts before and after.
        stands_out = jumps[place] >= _STANDS_OUT * np.sort(around)[-3]
        if (stands_out or _parts_calm_from_busy(jumps, place)) and not _in_a_fade(signals, place):
            cuts.add(place)
    cuts = _without_false_shots(signals, cuts, times)
    for first, last in flashes:
        # A flash on a cut is one cut, unless it is a picture of its own that merely happens to be bright.
        if last + 1 in cuts and not (first in cuts and signals.contrast[first] > _WASHED_OUT):
            cuts.difference_update(range(first, last + 1))
    return sorted(cuts)


def _without_false_shots(signals: Signals, cuts: set[int], times: Times) -> set[int]:
    """Drop the cuts that would make a brief shot out of gunfire, a whip, a blended frame or a late title.

    These pass for cuts where little around them shows that the shot is busy, as at the ends of a film.
    """
    edges = [0, *sorted(cuts), len(signals.jump)]
    # The likest pair goes first, since the cut beside it may be a true one, which then bounds no brief shot.
    for _ in range(2):
        for cut in sorted(edges[1:-1], key=lambda each: -signals.new_pictures[each]):
            at = bisect_left(edges, cut)
            shortest = min(times[cut] - times[edges[at - 1]], times[edges[at + 1]] - times[cut])
            if shortest < BRIEF_SECONDS and (
                _is_lettering(signals, cut) or _is_doubtful(signals, cut, edges[max(0, at - 3) : at + 4])
            ):
                del edges[at]
    return set(edges[1:-1])


def _is_lettering(signals: Signals, cut: int) -> bool:
    """Return whether something small comes onto a plain card here, or leaves it."""
    plain, lettered = sorted(signals.contrast[cut - 1 : cut + 1])
    return plain < _PLAIN and signals.change[cut] < _SAME_GROUND * lettered


def _is_doubtful(signals: Signals, cut: int, cuts: list[int]) -> bool:
    """Return whether the pictures on each side are too alike, given how busy the frames around them are."""
    nearby = range(max(1, cut - _BESIDE), min(len(signals.jump), cut + _BESIDE + 1))
    busiest = max((signals.jump[place] for place in nearby if place not in cuts), default=0)
    lead = signals.jump[cut] / max(busiest, 1e-3)
    is_stark = lead > _STARK_LEAD and signals.jump[cut] > _STARK_JUMP
    return lead < _LEAST_LEAD or signals.new_pictures[cut] > (_KIN_BY_CHANCE if is_stark else _KIN)


def _parts_calm_from_busy(jumps: NDArray[np.float32], place: int) -> bool:
    """Detect a cut into or out of gunfire or a shaking camera, which stands out on one side only."""
    sides = jumps[:place][::-1][:_NEIGHBOURS], jumps[place + 1 :][:_NEIGHBOURS]  # both lead away from it
    if min(map(len, sides)) < _NEIGHBOURS:
        return False
    calm, busy = sorted(sides, key=np.max)
    eases_off = (np.diff(busy) <= 0.1 * jumps[place]).all()  # Like a move that starts or stops dead.
    return bool(jumps[place] >= max(_ABOVE_CALM * calm.max(), _ABOVE_BUSY * busy.max()) and not eases_off)


def _in_a_fade(signals: Signals, place: int) -> bool:
    """Return whether the change is mostly in brightness, and a frame beside it takes a similar step."""
    step = signals.level[place] - signals.level[place - 1]
    steps = np.diff(signals.level[max(0, place - 2) : place + 2])
    return abs(step) > 0.8 * signals.change[place] and int((steps / step > 0.6).sum()) > 1


def find_fades(signals: Signals) -> list[FrameRun]:
    """Find where the picture grows steadily darker or lighter, and little else changes."""
    steps = np.diff(signals.level, prepend=signals.level[0])
    is_fading = (np.abs(steps) > _LEAST_FADE_STEP) & (np.abs(steps) > np.asarray(signals.change) / 2)
    found = (run for way in (-1, 1) for run in runs(is_fading & (np.sign(steps) == way)))
    # A cut to black after a slight dimming has nearly all of its change in one step.
    return sorted(
        (first, last)
        for first, last in found
        if last - first >= 2
        and np.abs(steps[first : last + 1]).max() < abs(steps[first : last + 1].sum()) / 2
    )


def find_frozen(signals: Signals, times: Times, ends: Times) -> list[FrameRun]:
    """Find pictures that repeat. `ends` says when each frame is over, not counting any gap after it."""
    spans = ((first - 1, last) for first, last in runs(signals.held))
    return [
        (first, last)
        for first, last in spans
        if ends[last] - times[first] >= FROZEN_SECONDS - 1e-6 and not signals.black[first]
    ]
