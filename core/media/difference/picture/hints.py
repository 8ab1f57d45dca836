"""Marks the cells that differ more than the noise around them, but too little to be called a change.

Chance leaves a few such cells all over any new encode, so they are never listed. They mean something only
where they gather in a place that was named beforehand, as a note's region is.
"""

from dataclasses import dataclass, field

import cv2
import numpy as np

from core.media.difference.model import Footprint
from core.media.difference.picture.cells import grown, near, quantile, sampled, wide
from core.media.difference.picture.noise import FAINT, CellScores
from core.media.difference.picture.planes import Layout, Plane
from core.media.evidence.model import Span

_LEAST_SCORE, _ABOVE_MOST = 0.4, 1.45  # The second is a multiple of what nine cells in ten stay under.
_FAINTEST = 0.4  # In levels.
_LOST = 0.24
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
        is_sure = grown(
            (np.max([each.score for each in frames.values()], axis=0) >= 1).view(np.uint8), _SPILL_CELLS
        )
        is_free = (is_sure if self._was_sure is None else is_sure | self._was_sure) == 0
        self._was_sure = is_sure
        is_blurred = _is_blurred(*np.mean([each.sharpness for each in frames.values()], axis=0))
        maps = {
            number: _without_specks(is_free & (is_blurred | _stands_out(each.score))) | each.is_rough
            for number, each in frames.items()
        }
        if found := [number for number, cells in maps.items() if cells.any()]:
            covered, none = self.layout.box_of(0, 0, *self.layout.grid), np.zeros_like(is_free)
            in_order = (maps.get(number, none) for number in range(found[0], found[-1] + 1))
            self.footprints.append(
                Footprint.of(Span(first=found[0], last=found[-1]), covered, covered, in_order)
            )


def _is_blurred(old: Plane, new: Plane) -> Plane:
    """A codec takes away grain, whereas a blur takes strong detail and forms too. Either way round counts."""
    detail, forms = (_lost(near(before), near(now)) for before, now in zip(old, new, strict=True))
    is_blurred: Plane = (forms > _LOST) | (wide(np.minimum(detail, 1.5 * forms)) > _LOST / 2)
    return is_blurred


def _lost(old: Plane, new: Plane) -> Plane:
    """Return how much sharper one is than the other, as a logarithm, beyond what encoding explains."""
    grain = _FAINTEST + quantile(sampled(np.maximum(old, new), 500), 0.3)
    lost = np.abs(np.log((old + grain) / (new + grain)))
    beyond: Plane = lost - min(2 * quantile(sampled(lost, 500), 0.4), _LOST)
    return beyond


def _stands_out(scores: Plane) -> Plane:
    # A change over much of the picture would raise its own limit, so the limit can only rise so far.
    limit = float(np.clip(_ABOVE_MOST * quantile(sampled(scores, 500), 0.9), _LEAST_SCORE, FAINT))
    return scores > limit


def _without_specks(cells: Plane) -> Plane:
    """Keep the cells that have at least three marked ones among the eight around them."""
    kept: Plane = cells & (cv2.boxFilter(cells.view(np.uint8), -1, (3, 3), normalize=False) > 3)
    return kept
