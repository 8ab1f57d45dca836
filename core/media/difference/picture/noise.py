"""Scores each cell's difference against the noise that the pair shows in cells like it.

A codec errs most where the picture is busy and where it moves, so cells are sorted into classes by both.
A score of one is more than noise explains.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from core.media.difference.picture.cells import CellDifferences, CellLooks, grown, near, sampled, wide
from core.media.difference.picture.planes import Plane

_BUSY_CLASSES, _MOVING_CLASSES = 8, 4
_CLASS_SAMPLES = 25  # A class with fewer cells than this leans mostly on the classes beside it.


@dataclass(frozen=True)
class NoiseLimit:
    """A measure is a change above `floor` + `times` × its usual size, which counts as at most `most`."""

    floor: float
    times: float
    most: float


_LIMITS = {
    "luma": NoiseLimit(2.5, 6.0, 3.0),
    "wide luma": NoiseLimit(1.8, 6.0, 1.3),
    "colour": NoiseLimit(2.5, 4.5, 2.5),
    "wide colour": NoiseLimit(1.8, 4.5, 1.5),
    "texture": NoiseLimit(2.5, 3.2, 10.0),
    "detail": NoiseLimit(1.0, 5.0, 2.0),
}
_FLOORS, _TIMES, _MOSTS = (
    np.array([getattr(each, name) for each in _LIMITS.values()], np.float32)[:, None]
    for name in ("floor", "times", "most")
)
_EXACT_FLOOR = 0.45  # The share of each floor that is left where nothing was lost in encoding.
_ALPHA_LIMIT, _EXACT_ALPHA_LIMIT = 12.0, 1.5


@dataclass(frozen=True, eq=False)
class CellScores:
    score: Plane
    own: Plane  # How far each cell differs without its neighbours, in levels. It gives a change its outline.


def score_cells(cells: CellDifferences, motion: Plane | None, is_exact: bool) -> CellScores:
    measures = _measures(cells)
    classes = _classes(cells, motion)
    usual = _usual(measures, classes, cells)
    limits = _FLOORS * (_EXACT_FLOOR if is_exact else 1) + _TIMES * np.minimum(usual, _MOSTS)
    score = np.zeros_like(cells.luma)
    for measure, limit in zip(measures, limits, strict=True):
        table = np.zeros(256, np.float32)
        table[: len(limit)] = 1 / limit
        np.maximum(score, measure * cv2.LUT(classes, table), out=score)
    own = np.sqrt(cells.squares + 2 * (np.square(cells.blue) + np.square(cells.red)))
    if cells.alpha is not None:
        score = np.maximum(score, near(cells.alpha) / (_EXACT_ALPHA_LIMIT if is_exact else _ALPHA_LIMIT))
        own = np.maximum(own, cells.alpha)
    return CellScores(score, own)


def motion_between(earlier: CellLooks, later: CellLooks) -> Plane:
    return near(cv2.absdiff(earlier.luma, later.luma))


def _measures(cells: CellDifferences) -> list[Plane]:
    """Return the size of each measure, in the order of the limits."""
    luma, blue, red = (
        each - np.float32(np.clip(np.median(sampled(each, 500)), -2, 2))
        for each in (cells.luma, cells.blue, cells.red)
    )
    texture = np.sqrt(np.maximum(near(cells.squares) - np.square(near(cells.luma)), 0))
    return [
        np.abs(near(luma)),
        np.abs(wide(luma)),
        cv2.magnitude(near(blue), near(red)),
        cv2.magnitude(wide(blue), wide(red)),
        texture,
        np.abs(near(cells.new.detail - cells.old.detail)),
    ]


def _classes(cells: CellDifferences, motion: Plane | None) -> Plane:
    busy = near(np.maximum(cells.old.detail, cells.new.detail))
    classes = np.minimum(np.log2(1 + 2 * busy) * 1.4, _BUSY_CLASSES - 1).astype(np.uint8)
    if motion is not None:
        moving = np.minimum(np.log2(1 + grown(motion)) * 0.7, _MOVING_CLASSES - 1).astype(np.uint8)
        classes += moving * _BUSY_CLASSES
    return classes


def _usual(measures: list[Plane], classes: Plane, cells: CellDifferences) -> Plane:
    """Return each measure's usual size in each class."""
    sizes, kinds = np.stack([sampled(each) for each in measures]), sampled(classes).astype(np.intp)
    count = _BUSY_CLASSES * _MOVING_CLASSES
    counts = np.bincount(kinds, minlength=count)
    usual = np.broadcast_to(_MOSTS, (len(sizes), count))
    for _ in range(3):
        # A real change must not pass for noise, so what stands out is clipped before each new estimate.
        clipped = np.minimum(sizes, (2.5 * usual + 0.1).take(kinds, axis=1))
        sums = np.array([np.bincount(kinds, each, count) for each in clipped])
        beside = (sums @ _LIKENESS) / (counts @ _LIKENESS + 1e-9)
        usual = (sums + _CLASS_SAMPLES * beside) / (counts + _CLASS_SAMPLES)
    return usual


def _likeness() -> Plane:
    moving, busy = np.divmod(np.arange(_BUSY_CLASSES * _MOVING_CLASSES), _BUSY_CLASSES)
    return np.exp(-1.5 * np.abs(busy - busy[:, None]) - np.abs(moving - moving[:, None])).astype(np.float32)


_LIKENESS = _likeness()
