"""Finds what changed since the previous version, using only the two versions' evidence."""

import numpy as np
from numpy.typing import NDArray

from core.frozen import Frozen
from core.media.evidence.describe import name_frames
from core.media.evidence.events import runs
from core.media.evidence.fingerprints import BRIGHTNESS_CELLS, BRIGHTNESS_GRID, COLOUR_GRID, unpack
from core.media.evidence.model import Evidence, Span
from core.media.pixels import WHOLE_PICTURE, Box

_CELL_CHANGED, _WHOLE_CHANGED = 14, 2.5  # In levels. Encoding the same picture again changes it less.
_AUDIBLE_LU = 0.5
_SOUND_CHANGED_LU = 3.0


class Changed(Span):
    region: Box


class Changes(Frozen):
    """The differences between two versions. Frame numbers are those of the newer one."""

    picture: tuple[Changed, ...]  # found nowhere in the previous version
    moved: tuple[Span, ...]  # the same picture at another time
    sound: tuple[Span, ...]
    every: int  # one frame in this many was compared
    duration: float  # seconds gained
    cuts: int  # cuts gained
    loudness: float | None  # LU gained, where both have sound
    had_sound: bool
    has_sound: bool
    previous_size: tuple[int, int] | None  # None if the size is unchanged.

    def lines(self) -> list[str]:
        lines = [f"Picture changed in {name_frames(self.picture)}."] if self.picture else []
        if self.moved:
            lines.append(f"The same picture at another time in {name_frames(self.moved)}.")
        if self.previous_size:
            lines.append("The size was {} × {}.".format(*self.previous_size))
        if self.duration:
            lines.append(f"{abs(self.duration):.2f} s {'longer' if self.duration > 0 else 'shorter'}.")
        if self.cuts:
            lines.append(f"Cuts: {abs(self.cuts)} {'more' if self.cuts > 0 else 'fewer'}.")
        if self.had_sound != self.has_sound:
            lines.append("Sound was added." if self.has_sound else "Sound was removed.")
        if self.loudness and abs(self.loudness) >= _AUDIBLE_LU:
            lines.append(f"{abs(self.loudness):.1f} LU {'louder' if self.loudness > 0 else 'quieter'}.")
        if self.sound:
            lines.append(f"The sound's level changed in {name_frames(self.sound)}.")
        return lines or ["No change was found."]


def changes_since(previous: Evidence, current: Evidence) -> Changes:
    old, new = unpack(previous.fingerprints), unpack(current.fingerprints)
    old_times, new_times = np.array(previous.fingerprints.times), np.array(current.fingerprints.times)
    numbers = np.array(current.fingerprints.numbers)
    partners = np.abs(new_times[:, None] - old_times).argmin(axis=1)
    if previous.fingerprints.every > current.fingerprints.every:
        shared = np.abs(new_times - old_times[partners]) <= current.duration / current.frames / 2
        shared |= new_times >= previous.duration
        new, new_times, numbers, partners = new[shared], new_times[shared], numbers[shared], partners[shared]
    difference = np.abs(new - old[partners])
    differs = _is_changed(difference) | (new_times >= previous.duration - 1e-3)
    nearest = ((old**2).sum(axis=1) - 2 * new @ old.T).argmin(axis=1)
    is_new = differs & _is_changed(np.abs(new - old[nearest]))
    before, now = previous.loudness, current.loudness
    size = (previous.width, previous.height)
    return Changes(
        picture=tuple(
            Changed(first=numbers[first], last=numbers[last], region=_region(difference[first : last + 1]))
            for first, last in runs(is_new)
        ),
        moved=_spans(differs & ~is_new, numbers),
        sound=_spans(_sound_differs(previous, current, new_times), numbers),
        every=max(previous.fingerprints.every, current.fingerprints.every),
        duration=round(current.duration - previous.duration, 3),
        cuts=len(current.cuts) - len(previous.cuts),
        loudness=round(now.integrated - before.integrated, 1) if before and now else None,
        had_sound=before is not None,
        has_sound=now is not None,
        previous_size=None if size == (current.width, current.height) else size,
    )


def _is_changed(difference: NDArray[np.float64]) -> NDArray[np.bool_]:
    brightness, colour = difference[:, :BRIGHTNESS_CELLS], difference[:, BRIGHTNESS_CELLS:]
    whole = np.maximum(brightness.mean(axis=1), colour.mean(axis=1))
    changed: NDArray[np.bool_] = (difference.max(axis=1) > _CELL_CHANGED) | (whole > _WHOLE_CHANGED)
    return changed


def _region(difference: NDArray[np.float64]) -> Box:
    changed = difference.max(axis=0) > _CELL_CHANGED
    cells = changed[:BRIGHTNESS_CELLS].reshape(BRIGHTNESS_GRID)
    if not cells.any():
        cells = changed[BRIGHTNESS_CELLS:].reshape(COLOUR_GRID).any(axis=0)
    if not cells.any():
        return WHOLE_PICTURE
    found = np.argwhere(cells)
    (top, left), (bottom, right) = found.min(axis=0) / cells.shape, (found.max(axis=0) + 1) / cells.shape
    return Box(left=left, top=top, right=right, bottom=bottom)


def _sound_differs(previous: Evidence, current: Evidence, times: NDArray[np.float64]) -> NDArray[np.bool_]:
    sounds = [each.sound for each in (previous, current) if each.sound and each.sound.curve]
    if len(sounds) < 2 or sounds[0].step != sounds[1].step:
        return np.zeros(len(times), bool)
    before, now = (np.interp(times / each.step, np.arange(len(each.curve)), each.curve) for each in sounds)
    differs: NDArray[np.bool_] = np.abs(now - before) > _SOUND_CHANGED_LU
    return differs


def _spans(flags: NDArray[np.bool_], numbers: NDArray[np.int64]) -> tuple[Span, ...]:
    return tuple(Span(first=numbers[first], last=numbers[last]) for first, last in runs(flags))
