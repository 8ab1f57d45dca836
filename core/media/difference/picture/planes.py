"""Brings a frame of each version to one size and one form, so that they can be subtracted."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from core.media.frame import Frame, Glimpse
from core.media.pixels import WHOLE_PICTURE, Box

CELL = 4  # The side of a cell, in pixels of the size at which pictures are compared.
_SCALER_SOFTNESS = 0.8  # Scalers differ in the finest detail, so it is blurred away by this many pixels.

Picture = Glimpse | Frame
Plane = NDArray[Any]
Size = tuple[int, int]


@dataclass(frozen=True)
class PairTraits:
    """What the two files' formats mean for comparing them."""

    is_exact: bool = False  # Whether neither lost anything in encoding.
    keep_grain: tuple[bool, bool] = (False, False)  # Whether each one's encoding is too gentle to lose grain.
    has_alpha: bool = False
    coded_depths: tuple[int, int] | None = None  # Their bit depths, if their stored planes mean the same.


@dataclass(frozen=True, eq=False)
class Planes:
    """Eight-bit planes. Colour is at half the size of the others."""

    luma: Plane
    blue: Plane
    red: Plane
    alpha: Plane | None

    def equals(self, other: "Planes") -> bool:
        return all(
            mine is theirs or np.array_equal(mine, theirs)
            for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)
        )


@dataclass(frozen=True)
class Layout:
    """The part that two pictures share, and the size at which it is compared."""

    old_size: Size
    new_size: Size
    old_picture: Box  # Where it lies in the new one.
    longest: int  # A larger picture is halved.

    @cached_property
    def shared(self) -> Box:
        return self.old_picture.clipped()

    @cached_property
    def is_rescaled(self) -> bool:
        return self.old_size != self.new_size or self.old_picture != WHOLE_PICTURE

    @cached_property
    def size(self) -> Size:
        shared, old = self.shared, self.old_picture
        width = shared.width * min(self.new_size[0], self.old_size[0] / old.width)
        height = shared.height * min(self.new_size[1], self.old_size[1] / old.height)
        step = 2 if max(width, height) > self.longest else 1
        return max(1, round(width / step)), max(1, round(height / step))

    @cached_property
    def grid(self) -> Size:
        return math.ceil(self.size[0] / CELL), math.ceil(self.size[1] / CELL)

    def box_of(self, left: int, top: int, right: int, bottom: int) -> Box:
        """Return where these cells lie in the new picture. The last cells may reach past its edge."""
        across, down = CELL / self.size[0], CELL / self.size[1]
        cells = Box(left=left * across, top=top * down, right=right * across, bottom=bottom * down)
        return cells.placed_in(self.shared)

    def coded(self, picture: Picture, is_old: bool) -> Planes | None:
        """Return a film's planes as they are stored, which costs far less than converting them."""
        stored = picture.luma().coded
        if len(stored) != 3:
            return None
        half = math.ceil(self.size[0] / 2), math.ceil(self.size[1] / 2)
        luma, blue, red = (
            self._fitted(plane, size, is_old)
            for plane, size in zip(stored, (self.size, half, half), strict=True)
        )
        return Planes(luma, blue, red, None)

    def rgb(self, picture: Picture, is_old: bool) -> Plane:
        size = self.old_size if is_old else self.new_size
        return self._fitted(picture.scaled(size, True), self.size, is_old)

    def alpha(self, picture: Picture, is_old: bool) -> Plane:
        matte = picture.luma().alpha
        if matte is None:
            return np.full((self.grid[1] * CELL, self.grid[0] * CELL), 255, np.uint8)
        return self._fitted(matte, self.size, is_old)

    def _fitted(self, plane: Plane, size: Size, is_old: bool) -> Plane:
        """Cut out the shared part, scale it, and pad it to whole cells."""
        part = self.shared.within(self.old_picture) if is_old else self.shared
        whole = max(1, round(size[0] / part.width)), max(1, round(size[1] / part.height))
        if plane.shape[1::-1] != whole:
            plane = cv2.resize(plane, whole, interpolation=cv2.INTER_AREA)
        if part != WHOLE_PICTURE:
            across, down = part.width * whole[0] / size[0], part.height * whole[1] / size[1]
            left, top = part.left * whole[0] + (across - 1) / 2, part.top * whole[1] + (down - 1) / 2
            matrix, how = (
                np.array([[across, 0, left], [0, down, top]]),
                cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
            )
            plane = cv2.warpAffine(plane, matrix, size, flags=how, borderMode=cv2.BORDER_REPLICATE)
        if self.is_rescaled:
            plane = cv2.GaussianBlur(plane, (0, 0), _SCALER_SOFTNESS)
        cell = CELL if size == self.size else CELL // 2
        right, below = self.grid[0] * cell - size[0], self.grid[1] * cell - size[1]
        return (
            cv2.copyMakeBorder(plane, 0, below, 0, right, cv2.BORDER_REPLICATE) if right or below else plane
        )


def planes_of(rgb: Plane, alpha: Plane | None) -> Planes:
    luma, red, blue = cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2YCrCb))
    return Planes(luma, halved(blue), halved(red), alpha)


def in_eight_bits(planes: Planes, bit_depth: int) -> Planes:
    if bit_depth == 8:
        return planes
    luma, blue, red = (
        cv2.convertScaleAbs(each, alpha=2.0 ** (8 - bit_depth))
        for each in (planes.luma, planes.blue, planes.red)
    )
    return Planes(luma, blue, red, None)


def halved(plane: Plane) -> Plane:
    return cv2.resize(plane, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def cell_means(plane: Plane) -> Plane:
    """Halving twice is several times faster than quartering."""
    return halved(halved(plane).astype(np.float32, copy=False))
