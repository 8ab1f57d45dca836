"""A frame made ready to draw, off the UI thread."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from core.media.frame import Frame

Channel = Literal["RGB", "R", "G", "B", "A"]

_SMALLEST_LEVEL = 480


@dataclass(frozen=True)
class Grade:
    """How the picture is being looked at. No judge ever sees it."""

    channel: Channel = "RGB"
    exposure: float = 0.0  # stops


@dataclass(frozen=True, eq=False)
class Plate:
    levels: tuple[QImage, ...] = ()  # full size, then halves: a bilinear painter shimmers below half size
    problem: str = ""  # why there is no picture

    @property
    def nbytes(self) -> int:
        return sum(level.sizeInBytes() for level in self.levels)

    def level_for(self, width: float) -> QImage:
        """The smallest that need not be enlarged to fill `width` device pixels."""
        return next((level for level in reversed(self.levels) if level.width() >= width), self.levels[0])


def develop(frame: Frame, channel: Channel) -> Plate:
    levels = [_image_of(frame, channel)]
    while max(levels[-1].width(), levels[-1].height()) >= 2 * _SMALLEST_LEVEL:
        width, height = (levels[-1].width() + 1) // 2, (levels[-1].height() + 1) // 2
        levels.append(levels[-1].scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation))
    return Plate(tuple(levels))


def _image_of(frame: Frame, channel: Channel) -> QImage:
    if channel == "RGB":
        data, layout = frame.rgb, QImage.Format.Format_RGB888
    elif channel == "A":
        opaque = np.broadcast_to(np.uint8(255), frame.rgb.shape[:2])
        data, layout = opaque if frame.alpha is None else frame.alpha, QImage.Format.Format_Grayscale8
    else:
        data, layout = frame.rgb[..., "RGB".index(channel)], QImage.Format.Format_Grayscale8
    data = np.ascontiguousarray(data)
    borrowed = QImage(data.data, frame.width, frame.height, data[0].nbytes, layout)
    return borrowed.convertToFormat(QImage.Format.Format_RGB32)
