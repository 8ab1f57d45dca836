"""Records a few numbers for each frame as it is decoded. A `place` counts the decoded frames from 0."""

from array import array
from collections import deque

import cv2
import numpy as np
from numpy.typing import NDArray

from core.media.evidence.compare import ColourGrid, distance, jump, replaced_share, shared_detail, shrunk

SAMPLE_SIZE = (256, 144)
BRIEF_SECONDS = 0.25

_GRID_SIZE = (64, 36)
_BLACK_MEAN, _BLACK_PEAK, _BLACK_SPECKS = 12, 32, 12
_HELD_MEAN, _HELD_PEAK = 0.8, 8  # levels that coding noise may add to a held frame
_REFRESH_MEAN, _REFRESH_PEAK, _REFRESH_STANDS_OUT = 3.0, 16, 4
_LEAST_JUMP = 4.0
_MOVING = 0.5  # The jump, in levels, from which a shot is moving fast.
_SAME_DETAIL = 0.3  # Different shots correlate by about half as much.
_RESUMED = 0.35  # A picture has resumed once it differs by less than this share of the jump away from it.


def _is_new(before: ColourGrid, after: ColourGrid, size: float) -> bool:
    """Return whether `after` is a different picture, given the `size` of the jump between the two."""
    return size >= _LEAST_JUMP / 10 and 0 < replaced_share(before, after) <= size / _LEAST_JUMP


class Signals:
    def __init__(self) -> None:
        self.change = array("f")  # The change from the frame before, in mean levels.
        self.jump = array("f")  # The part of the change that is not motion.
        self.level = array("f")
        self.contrast = array("f")
        self.detail = array("f")  # The mean levels between neighbouring pixels, which blur lowers.
        self.black = array("b")
        self.held = array("b")  # Whether the frame repeats the first picture of its run.
        self.new_pictures: dict[int, float] = {}  # How much detail each shares with the frame before it.
        self.interruptions: list[tuple[int, int]] = []  # Brief runs after which the picture resumes.
        self._last: ColourGrid | None = None
        self._anchor: ColourGrid | None = None
        self._left: deque[tuple[int, float, ColourGrid, float]] = deque(maxlen=4)

    def add(self, sample: NDArray[np.uint8], seconds: float, frames_on: int) -> ColourGrid:
        """Record a frame. `frames_on` is over 1 after missing frames, where more change is expected."""
        grid = shrunk(sample, _GRID_SIZE)
        last = grid if self._last is None else self._last
        level = cv2.norm(grid, cv2.NORM_L1) / grid.size
        self.level.append(level)
        green = grid[..., 1]
        self.contrast.append(int(np.abs(green - int(green.sum()) // green.size).sum()) / green.size)
        self.detail.append(
            distance(sample[::2, 1:], sample[::2, :-1]) + distance(sample[1::2], sample[:-1:2])
        )
        self.black.append(level <= _BLACK_MEAN and int((sample > _BLACK_PEAK).sum()) <= _BLACK_SPECKS)
        self.change.append(distance(last, grid))
        self.jump.append(jump(last, grid) / frames_on)
        self._watch_for_hold(last, grid)
        self._watch_for_new_picture(last, grid, seconds)
        self._last = grid
        return grid

    def _watch_for_hold(self, last: ColourGrid, grid: ColourGrid) -> None:
        held = False
        # Measured from the first frame of the run, so that a slow drift is not taken for a freeze.
        if self._anchor is not None and self.change[-1] <= _REFRESH_MEAN:
            drift = np.abs(grid - self._anchor)
            held = int(drift.max()) <= _HELD_PEAK and int(drift.sum()) <= _HELD_MEAN * drift.size
        self.held.append(held or self._is_refresh(last, grid))
        if not held:
            self._anchor = grid

    def _is_refresh(self, last: ColourGrid, grid: ColourGrid) -> bool:
        """Detect a codec redrawing a held picture at a key frame, with new noise but equal brightness."""
        return (
            len(self.change) > 3
            and self.change[-1] <= _REFRESH_MEAN
            and max(self.change[-3:-1]) * _REFRESH_STANDS_OUT < self.change[-1]
            and abs(self.level[-1] - self.level[-2]) < self.change[-1] / 2
            and int(np.abs(grid - last).max()) <= _REFRESH_PEAK
        )

    def _watch_for_new_picture(self, last: ColourGrid, grid: ColourGrid, seconds: float) -> None:
        place, size = len(self.jump) - 1, self.jump[-1]
        for left_at, left_when, picture, away in self._left:
            is_brief = seconds - left_when < BRIEF_SECONDS or place - left_at == 1
            if not is_brief:
                continue
            back = jump(picture, grid)
            resumes = back < _RESUMED * away and not _is_new(picture, grid, back)
            if resumes or (back < _RESUMED * 2 * min(away, size) and self._moves_on(left_at, picture, grid)):
                self.interruptions.append((left_at, place - 1))
                self._left.clear()
                return
        if size >= min(self.jump[-4:]) * 1.2 and _is_new(last, grid, size):
            if not self._moves_on(place, last, grid):
                self.new_pictures[place] = shared_detail(last, grid)
            self._left.append((place, seconds, last, size))

    def _moves_on(self, place: int, before: ColourGrid, after: ColourGrid) -> bool:
        """Return whether a shot that was moving fast up to `place` is still there in `after`.

        Its movement changes most of the picture, so a pop or a hitch on top of that would pass for a cut.
        """
        was_moving = max(self.jump[max(0, place - 4) : place], default=0) >= _MOVING
        return was_moving and shared_detail(before, after) > _SAME_DETAIL
