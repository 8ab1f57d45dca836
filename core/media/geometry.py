"""Rotates, mirrors and stretches a stored picture into the shape in which it is shown."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from core.media.info import Decisions
from core.media.limits import check_size
from core.media.options import DecodeOptions

# Each EXIF orientation as whether to mirror left to right first, then the degrees to turn clockwise.
EXIF_TURNS = {
    2: (True, 0),
    3: (False, 180),
    4: (True, 180),
    5: (True, 270),
    6: (False, 90),
    7: (True, 90),
    8: (False, 270),
}
UPRIGHT = (False, 0)
_NEARLY_SQUARE = 0.005  # scalers leave such ratios behind when they round a size to even numbers


def fit(width: int, height: int, side: int) -> tuple[int, int]:
    """Return the size scaled down, never up, to fit a square of `side`."""
    scale = min(1.0, side / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


@dataclass(frozen=True)
class Geometry:
    mirrored: bool
    rotation: int
    width: int  # as displayed
    height: int

    @classmethod
    def decide(
        cls,
        path: Path,
        stored: tuple[int, int],
        turn: tuple[bool, int],
        pixel_aspect: float | None,
        options: DecodeOptions,
        decisions: Decisions,
    ) -> Self:
        mirrored = turn[0] and options.rotation is None
        tagged = None if turn == UPRIGHT else turn[1]
        rotation = decisions.decide("rotation", options.rotation, tagged, 0, "mirrored" if mirrored else "")
        tagged_aspect = pixel_aspect if pixel_aspect and 0.1 <= pixel_aspect <= 10 else None
        note = ""
        if tagged_aspect and 0 < abs(tagged_aspect - 1) < _NEARLY_SQUARE and not options.pixel_aspect:
            tagged_aspect, note = None, f"the file's {tagged_aspect:.5g} is taken for rounding"
        aspect = decisions.decide("pixel_aspect", options.pixel_aspect, tagged_aspect, 1.0, note)
        width, height = max(1, round(stored[0] * aspect)), stored[1]
        if rotation % 180:
            width, height = height, width
        check_size(path, width, height)
        return cls(mirrored, rotation, width, height)

    def before_turning(self, size: tuple[int, int]) -> tuple[int, int]:
        return size[::-1] if self.rotation % 180 else size

    def upright(self, stored: NDArray[Any]) -> NDArray[Any]:
        """Return a mirrored and rotated view of the array, without copying it."""
        return np.rot90(stored[:, ::-1] if self.mirrored else stored, -self.rotation // 90)

    def show(self, stored: NDArray[np.uint8]) -> NDArray[np.uint8]:
        if not self.mirrored and not self.rotation and stored.shape[:2] == (self.height, self.width):
            return np.ascontiguousarray(stored)
        image = Image.fromarray(stored)
        if self.mirrored:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        image = image.rotate(-self.rotation, expand=True)
        return np.asarray(image.resize((self.width, self.height), Image.Resampling.BICUBIC))
