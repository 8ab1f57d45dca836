"""Measures how two pictures differ in each small cell."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from core.media.difference.picture.planes import Plane, Planes, cell_means, halved


@dataclass(frozen=True, eq=False)
class CellLooks:
    """What one picture holds in each cell, in levels."""

    pixels: Plane  # Its luma, pixel by pixel.
    luma: Plane
    blue: Plane
    red: Plane
    detail: Plane  # The strength of its finest texture and edges.
    forms: Plane  # The strength of what is a little coarser, which a codec keeps and a blur does not.

    @classmethod
    def of(cls, planes: Planes) -> "CellLooks":
        blue, red = (halved(each.astype(np.float32)) for each in (planes.blue, planes.red))
        detail = cv2.absdiff(planes.luma, cv2.blur(planes.luma, (3, 3))).astype(np.float32)
        half = halved(planes.luma.astype(np.float32))
        forms = halved(cv2.absdiff(half, cv2.blur(half, (5, 5))))
        return cls(planes.luma, halved(half), blue, red, cell_means(detail), forms)

    @property
    def colour_edges(self) -> Plane:
        """The greatest step in colour within three cells of each."""
        square = np.ones((7, 7), np.uint8)
        blue, red = (cv2.morphologyEx(each, cv2.MORPH_GRADIENT, square) for each in (self.blue, self.red))
        return cv2.add(blue, red)


@dataclass(frozen=True, eq=False)
class CellDifferences:
    """The new picture less the old one, in levels."""

    old: CellLooks
    new: CellLooks
    luma: Plane
    blue: Plane
    red: Plane
    squares: Plane  # The mean square of the differences in luma, pixel by pixel.
    alpha: Plane | None

    @classmethod
    def between(cls, old: Planes, new: Planes) -> "CellDifferences":
        before, now = CellLooks.of(old), CellLooks.of(new)
        squares = cell_means(np.square(cv2.absdiff(new.luma, old.luma), dtype=np.float32))
        alpha = None
        if old.alpha is not None and new.alpha is not None:
            alpha = cell_means(cv2.absdiff(new.alpha, old.alpha).astype(np.float32))
        means = now.luma - before.luma, now.blue - before.blue, now.red - before.red
        return cls(before, now, *means, squares, alpha)

    @cached_property
    def texture(self) -> Plane:
        """What is left of the difference in luma around each cell once its mean is taken away."""
        left: Plane = np.sqrt(np.maximum(near(self.squares) - np.square(near(self.luma)), 0))
        return left

    def is_partly_identical(self, is_exact: bool) -> bool:
        """Return whether much is the same to the last level, which no noise would allow.

        A lossy codec gets flat areas right too, so there only what has detail counts.
        """
        weights = np.minimum(sampled(self.new.detail), 1) + (0.3 if is_exact else 1e-3)
        return bool(np.average(sampled(self.texture) == 0, weights=weights) > 0.4)


def near(cells: Plane) -> Plane:
    """Average over about two cells each way."""
    return cv2.GaussianBlur(cells, (3, 3), 0)


def wide(cells: Plane) -> Plane:
    return cv2.blur(cells, (5, 5))


def grown(cells: Plane, reach: int = 1) -> Plane:
    """Give each cell the highest value within reach."""
    return cv2.dilate(cells, np.ones((2 * reach + 1,) * 2, np.uint8))


def quantile(values: Plane, share: float) -> float:
    """Return what `np.quantile` does for one row, at a fraction of its cost for each call."""
    ordered, place = np.sort(values), share * (len(values) - 1)
    low, high = float(ordered[math.floor(place)]), float(ordered[math.ceil(place)])
    return low + (high - low) * (place % 1)


def sampled(cells: Plane, count: int = 2500) -> Plane:
    """Return about `count` cells from all over the picture. An odd step avoids a codec's block grid."""
    return cells.ravel()[:: cells.size // count | 1]
