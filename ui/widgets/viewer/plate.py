"""A plate is a frame that has been made ready to draw, off the UI thread.

OpenCV does the pixel work, because it is twice as quick as Qt's painter and releases the GIL.
"""

import math
from dataclasses import dataclass
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from core.media import Frame

Channel = Literal["RGB", "R", "G", "B", "A"]
Level = NDArray[Any]  # height × width × BGRA bytes, the screen's own layout

_QUICK_TO_HALVE = 2048  # In pixels a side. Smaller levels are made only when drawn, since most never are.

cv2.setNumThreads(1)  # frames are already worked on side by side, and its idle threads spin


@dataclass(frozen=True)
class Grade:
    """The channel and exposure at which a person views the picture. No judge ever sees them."""

    channel: Channel = "RGB"
    exposure: float = 0.0  # stops


@dataclass(frozen=True, eq=False)
class Plate:
    levels: tuple[Level, ...] = ()  # full size, then halves: bilinear scaling shimmers below half size
    problem: str = ""  # why there is no picture
    bad_pixels: int = 0  # NaN or infinite, which show as plain black or white

    @property
    def nbytes(self) -> int:
        return sum(level.nbytes for level in self.levels)

    def level_for(self, width: float) -> Level:
        """Return the smallest level that need not be enlarged to fill `width` device pixels."""
        level = next((level for level in reversed(self.levels) if level.shape[1] >= width), self.levels[0])
        while level.shape[1] >= 2 * max(width, 1):
            level = _halved(level)
        return level

    def colour_at(self, x: int, y: int) -> str:
        return f"#{self.levels[0][y, x, 2::-1].tobytes().hex()}"


def make_plate(frame: Frame, channel: Channel) -> Plate:
    if channel == "RGB":
        level = cv2.cvtColor(frame.rgb, cv2.COLOR_RGB2BGRA)
    elif channel == "A" and frame.alpha is None:
        level = np.full((frame.height, frame.width, 4), 255, np.uint8)
    else:
        grey = frame.alpha if channel == "A" else frame.rgb[..., "RGB".index(channel)]
        level = cv2.cvtColor(np.ascontiguousarray(grey), cv2.COLOR_GRAY2BGRA)
    levels = [level]
    while max(levels[-1].shape) > _QUICK_TO_HALVE:
        levels.append(_halved(levels[-1]))
    return Plate(tuple(levels), bad_pixels=frame.bad_pixels)


def as_image(level: Level) -> QImage:
    """Return an image that shares the level's memory."""
    return QImage(level.data, level.shape[1], level.shape[0], QImage.Format.Format_RGB32)


def resampled(
    level: Level, corner: tuple[float, float], step: tuple[float, float], size: tuple[int, int]
) -> Level:
    """Return `size` pixels sampled from `corner` on, `step` of the level's pixels apart across and down."""
    # OpenCV counts from the middle of a pixel, not its corner.
    left, top = (start + (each - 1) / 2 for start, each in zip(corner, step, strict=True))
    matrix = np.array([[step[0], 0, left], [0, step[1], top]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(level, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _halved(level: Level) -> Level:
    size = (math.ceil(level.shape[1] / 2), math.ceil(level.shape[0] / 2))
    return cv2.resize(level, size, interpolation=cv2.INTER_AREA)
