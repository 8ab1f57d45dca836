"""A frame made ready to draw, off the UI thread."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from PySide6.QtGui import QImage, QPainter

from core.media.frame import Frame

Channel = Literal["RGB", "R", "G", "B", "A"]

_SMALLEST_LEVEL = 480
_STRIP_PIXELS = 1 << 19


@dataclass(frozen=True)
class Grade:
    """How the picture is being looked at. No judge ever sees it."""

    channel: Channel = "RGB"
    exposure: float = 0.0  # stops


@dataclass(frozen=True, eq=False)
class Plate:
    levels: tuple[QImage, ...] = ()  # full size, then halves: a bilinear painter shimmers below half size
    problem: str = ""  # why there is no picture
    bad_pixels: int = 0  # NaN or infinite, which show as plain black or white

    @property
    def nbytes(self) -> int:
        return sum(level.sizeInBytes() for level in self.levels)

    def level_for(self, width: float) -> QImage:
        """The smallest that need not be enlarged to fill `width` device pixels."""
        return next((level for level in reversed(self.levels) if level.width() >= width), self.levels[0])


def develop(frame: Frame, channel: Channel) -> Plate:
    if channel == "RGB":
        data, layout = frame.rgb, QImage.Format.Format_RGB888
    elif channel == "A":
        opaque = np.broadcast_to(np.uint8(255), frame.rgb.shape[:2])
        data, layout = opaque if frame.alpha is None else frame.alpha, QImage.Format.Format_Grayscale8
    else:
        data, layout = frame.rgb[..., "RGB".index(channel)], QImage.Format.Format_Grayscale8
    data = np.ascontiguousarray(data)
    levels = [_redrawn(QImage(data.data, frame.width, frame.height, data[0].nbytes, layout), 1)]
    while max(levels[-1].width(), levels[-1].height()) >= 2 * _SMALLEST_LEVEL:
        levels.append(_redrawn(levels[-1], 2))
    return Plate(tuple(levels), bad_pixels=frame.bad_pixels)


def _redrawn(image: QImage, divisor: int) -> QImage:
    """In the screen's own layout. Qt holds the interpreter's lock as it works, so it is given strips."""
    width, height = math.ceil(image.width() / divisor), math.ceil(image.height() / divisor)
    # numpy asks the system for large pages, which halves the cost of fresh memory.
    drawn = QImage(np.empty((height, width, 4), np.uint8).data, width, height, QImage.Format.Format_RGB32)
    rows = max(1, _STRIP_PIXELS // width)
    with QPainter(drawn) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for top in range(0, height, rows):
            painter.setClipRect(0, top, width, rows)
            painter.drawImage(drawn.rect(), image)
    return drawn
