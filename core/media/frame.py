"""A decoded frame: as it is shown, and as the file holds it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.media.colour.look import Look
from core.media.geometry import Geometry
from core.media.pixels import Pixels


@dataclass(frozen=True, eq=False)
class Frame:
    """Upright 8-bit sRGB over the backdrop, at display size. Arrays are contiguous and shared: never write."""

    number: int
    rgb: NDArray[np.uint8]  # height × width × 3
    alpha: NDArray[np.uint8] | None = None  # height × width
    bad_pixels: int = 0  # how many hold NaN or infinity

    @property
    def width(self) -> int:
        return int(self.rgb.shape[1])

    @property
    def height(self) -> int:
        return int(self.rgb.shape[0])

    @property
    def nbytes(self) -> int:
        return self.rgb.nbytes + (0 if self.alpha is None else self.alpha.nbytes)

    def pixels(self) -> Pixels:
        return Pixels(width=self.width, height=self.height, rgb=self.rgb.tobytes())


@dataclass(frozen=True, eq=False)
class Values:
    """The file's own numbers for one frame, and the way from them to the screen."""

    number: int
    data: NDArray[Any]  # as stored: height × width × channels; integers fill their type's range
    channels: tuple[str, ...]
    bit_depth: int
    look: Look
    geometry: Geometry

    def at(self, x: int, y: int) -> dict[str, float]:
        """Under a pixel of the displayed picture: code values at the file's bit depth, or floats."""
        upright = self.geometry.upright(self.data)
        row = min(max(0, y), self.geometry.height - 1) * upright.shape[0] // self.geometry.height
        column = min(max(0, x), self.geometry.width - 1) * upright.shape[1] // self.geometry.width
        values = upright[row, column].tolist()
        if self.data.dtype.kind == "u":
            scale = (2**self.bit_depth - 1) / np.iinfo(self.data.dtype).max
            values = [round(value * scale) for value in values]
        return dict(zip(self.channels, values, strict=True))

    def display(self, exposure: float = 0.0) -> Frame:
        """`exposure` is in stops, applied to linear light, so it recovers highlights that the file holds."""
        rgb, alpha, bad_pixels = self.look.show(self.data, exposure)
        shown_alpha = None if alpha is None else self.geometry.show(alpha)
        return Frame(self.number, self.geometry.show(rgb), shown_alpha, bad_pixels)
