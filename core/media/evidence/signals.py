"""A few numbers for each frame, taken as it passes. Frames go by their place in the run, from 0."""

from array import array
from collections import deque

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from core.media.evidence.compare import Grid, jump, replaced

SAMPLE_SIZE = (256, 144)
BRIEF_SECONDS = 0.25

_CELL = 4
_BLACK_MEAN, _BLACK_PEAK, _BLACK_SPECKS = 12, 32, 12
_HELD_MEAN, _HELD_PEAK = 0.8, 8  # levels that coding noise may add to a held frame
_LEAST_JUMP = 4.0
_RESUMED = 0.35  # of the jump away


class Signals:
    def __init__(self) -> None:
        self.change = array("f")  # from the frame before, in mean levels
        self.jump = array("f")  # the part of that which is not motion
        self.level = array("f")
        self.contrast = array("f")
        self.black = array("b")
        self.held = array("b")  # the same picture as the first of its run
        self.new_pictures: list[int] = []
        self.interruptions: list[tuple[int, int]] = []  # brief, after which the picture resumes
        self._last: Grid | None = None
        self._anchor: Grid | None = None
        self._left: deque[tuple[int, float, Grid, float]] = deque(maxlen=4)

    def add(self, sample: NDArray[np.uint8], seconds: float, frames_on: int) -> Grid:
        """`frames_on` is more than 1 after missing frames, across which more change is to be expected."""
        grid = np.asarray(Image.fromarray(sample).reduce(_CELL)).astype(np.int16)
        last = grid if self._last is None else self._last
        level = int(grid.sum()) / grid.size
        self.level.append(level)
        green = grid[..., 1]
        self.contrast.append(int(np.abs(green - int(green.sum()) // green.size).sum()) / green.size)
        self.black.append(level <= _BLACK_MEAN and int((sample > _BLACK_PEAK).sum()) <= _BLACK_SPECKS)
        self.change.append(int(np.abs(grid - last).sum()) / grid.size)
        self.jump.append(jump(last, grid) / frames_on)
        self._watch_for_hold(grid)
        self._watch_for_new_picture(last, grid, seconds)
        self._last = grid
        return grid

    def _watch_for_hold(self, grid: Grid) -> None:
        held = False
        # Measured from the first frame of the run, so that a slow drift is not taken for a freeze.
        if self._anchor is not None and self.change[-1] <= 2 * _HELD_MEAN:
            drift = np.abs(grid - self._anchor)
            held = int(drift.max()) <= _HELD_PEAK and int(drift.sum()) <= _HELD_MEAN * drift.size
        self.held.append(held)
        if not held:
            self._anchor = grid

    def _watch_for_new_picture(self, last: Grid, grid: Grid, seconds: float) -> None:
        place, size = len(self.jump) - 1, self.jump[-1]
        for left_at, left_when, picture, away in self._left:
            is_brief = seconds - left_when < BRIEF_SECONDS or place - left_at == 1
            if is_brief and jump(picture, grid) < _RESUMED * away:
                self.interruptions.append((left_at, place - 1))
                self._left.clear()
                return
        if size < _LEAST_JUMP / 10 or size < min(self.jump[-4:]) * 1.2:
            return
        if (content := replaced(last, grid)) and size / content >= _LEAST_JUMP:
            self.new_pictures.append(place)
            self._left.append((place, seconds, last, size))
