"""Keeps a few hundred bytes for each frame, so that versions can be compared without their originals."""

import base64
import zlib
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from core.media.evidence.compare import ColourGrid, shrunk
from core.media.evidence.model import Fingerprints
from core.media.info import MediaInfo

# A fingerprint is a grid of brightness, then two coarser grids of colour. Projects store this exact layout.
BRIGHTNESS_GRID, COLOUR_GRID = (18, 32), (2, 6, 8)
BRIGHTNESS_CELLS = 18 * 32
_LENGTH = BRIGHTNESS_CELLS + 2 * 6 * 8
_MOST_PRINTS = 1024
_BRIGHTNESS_TENTHS = np.array([3, 6, 1], np.int16)


class Fingerprinter:
    def __init__(self, info: MediaInfo) -> None:
        self._info = info
        # A power of two, so that versions of different lengths are still sampled at the same frames.
        self._every = 1 << ((info.last_frame - info.first_frame) // _MOST_PRINTS).bit_length()
        self._numbers: list[int] = []
        self._prints = bytearray()

    def offer(self, number: int, grid: ColourGrid) -> None:
        if (number - self._info.first_frame) % self._every:
            return
        brightness = shrunk(grid, BRIGHTNESS_GRID[::-1]) @ _BRIGHTNESS_TENTHS // 10
        red, green, blue = shrunk(grid, COLOUR_GRID[:0:-1]).transpose(2, 0, 1)
        colour = np.array([red - green, blue - green]) // 2 + 128
        self._numbers.append(number)
        self._prints += brightness.astype(np.uint8).tobytes() + colour.astype(np.uint8).tobytes()

    def finish(self) -> Fingerprints:
        prints = np.frombuffer(self._prints, np.uint8).reshape(-1, _LENGTH)
        steps = np.diff(prints, axis=0, prepend=np.uint8(0))
        return Fingerprints(
            every=self._every,
            grids=base64.b64encode(zlib.compress(steps.tobytes(), 1)).decode(),
            numbers=tuple(self._numbers),
            times=tuple(round(self._info.time_of(number), 4) for number in self._numbers),
        )


def looks(fingerprints: Fingerprints) -> Callable[[int], NDArray[np.float64]]:
    """Return a function that gives the fingerprint nearest to a frame."""
    prints, numbers = unpack(fingerprints), np.array(fingerprints.numbers)
    return lambda number: prints[int(np.abs(numbers - number).argmin())]


def unpack(fingerprints: Fingerprints) -> NDArray[np.float64]:
    steps = np.frombuffer(zlib.decompress(base64.b64decode(fingerprints.grids)), np.uint8)
    return steps.reshape(-1, _LENGTH).cumsum(axis=0, dtype=np.uint8).astype(np.float64)
