"""Marks the cells that differ more than the noise around them, but too little to be called a change.

Chance leaves a few such cells all over any new encode, so they are never listed. They mean something only
where they gather in a place that was named beforehand, as a note's region is.
"""

from dataclasses import dataclass, field

import cv2
import numpy as np

from core.media.difference.model import Footprint
from core.media.difference.picture.cells import grown, near, sampled
from core.media.difference.picture.noise import CellScores
from core.media.difference.picture.planes import Layout, Plane
from core.media.evidence.model import Span

# Each limit is the first number, or the second × what nine cells in ten stay under if that is more.
_SCORE, _FORMS = (0.4, 1.45), (0.36, 2.4)
_FAINTEST_FORM = 0.3  # In levels.
_SPILL_CELLS = 4  # A sure change disturbs the encoding this far around it, and in the frames beside it.


@dataclass
class Hints:
    layout: Layout
    footprints: list[Footprint] = field(default_factory=list)
    _was_sure: Plane | None = None

    def add(self, frames: dict[int, CellScores]) -> None:
        """Take the scores of a few frames in a row, by their numbers."""
        if not frames:
            return
        is_sure = grown((np.max([each.score for each in frames.values()], axis=0) >= 1).view(np.uint8), _SPILL_CELLS)
        is_free = (is_sure if self._was_sure is None else is_sure | self._was_sure) == 0
        self._was_sure = is_sure
        old, new = (near(np.mean([each.forms[side] for each in frames.values()], axis=0)) for side in (0, 1))
        softened = np.log((old + _FAINTEST_FORM) / (new + _FAINTEST_FORM))
        is_blurred = _stands_out(np.abs(softened - np.median(sampled(softened))), *_FORMS)
        maps = {
            number: _without_specks((is_blurred | _stands_out(each.score, *_SCORE)) & is_free)
            for number, each in frames.items()
        }
        if found := [number for number, cells in maps.items() if cells.any()]:
            covered, none = self.layout.box_of(0, 0, *self.layout.grid), np.zeros_like(is_free)
            in_order = (maps.get(number, none) for number in range(found[0], found[-1] + 1))
            self.footprints.append(Footprint.of(Span(first=found[0], last=found[-1]), covered, covered, in_order))


def _stands_out(sizes: Plane, least: float, times: float) -> Plane:
    # A change over much of the picture would raise its own limit, so the limit can only rise so far.
    return sizes > np.clip(times * np.quantile(sampled(sizes, 500), 0.9), least, 1.6 * least)


def _without_specks(cells: Plane) -> Plane:
    """Keep the cells that have at least three marked ones among the eight around them."""
    kept: Plane = cells & (cv2.boxFilter(cells.view(np.uint8), -1, (3, 3), normalize=False) > 3)
    return kept
