"""What changed from an older version to a newer one. Frames are the newer one's, unless called old."""

import base64
import zlib
from collections.abc import Iterable, Iterator
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from core.frozen import Frozen
from core.media.evidence.model import Span
from core.media.pixels import WHOLE_PICTURE, Box

# Raise this when a release changes what a comparison finds, so that stored differences are made again.
RULES = 1

ChangeKind = Literal[
    "pixels",  # Part of the picture is new.
    "grade",  # The same picture has other colours or another brightness.
    "added",  # These frames are nowhere in the older version.
    "removed",  # Old frames were trimmed or cut out just before this frame, or after the last one.
    "moved",  # These frames have another place in the order.
    "retimed",  # These frames play at another speed, or one is held for another time.
    "sound",
    "size",
]


class MatchedSpan(Span):
    """Frames that show the same thing as the `old` ones. Where the lengths differ, they were retimed."""

    old: Span
    # The old frame that each one shows, from `first` to `last`. Empty where they simply go one for one.
    old_frames: tuple[int, ...] = ()


class Change(Span):
    """One thing that changed. A still's only frame is 0."""

    kind: ChangeKind
    region: Box | None = None  # None is the whole picture, or the sound.
    figure: str = ""  # How much, such as "0.4 stops brighter" or "9 frames trimmed from the start".
    old: Span | None = None  # The old frames that it concerns.


class Footprint(Span):
    """Which cells of its region a change of pixels touches, frame by frame."""

    region: Box  # The change's own.
    covered: Box  # What the cells cover, which may be a little more.
    columns: int
    rows: int
    cells: str  # A bit for each cell of each frame, then zlib, then base64.
    is_faint: bool = (
        False  # It may be noise, so no change is listed. It counts only where a note points at it.
    )

    @classmethod
    def of(cls, frames: Span, region: Box, covered: Box, maps: Iterable[NDArray[np.bool_]]) -> Self:
        packer, packed, rows, columns = zlib.compressobj(9), bytearray(), 0, 0
        for cells in maps:
            rows, columns = cells.shape
            packed += packer.compress(np.packbits(cells).tobytes())
        text = base64.b64encode(packed + packer.flush()).decode()
        first, last = frames.first, frames.last
        return cls(
            first=first, last=last, region=region, covered=covered, columns=columns, rows=rows, cells=text
        )

    def maps(self) -> Iterator[NDArray[np.uint8]]:
        """Yield each frame's rows of cells. A changed one is 1."""
        packed = np.frombuffer(zlib.decompress(base64.b64decode(self.cells)), np.uint8)
        for frame in packed.reshape(self.length, -1):
            yield np.unpackbits(frame, count=self.rows * self.columns).reshape(self.rows, self.columns)


class Difference(Frozen):
    matches: tuple[MatchedSpan, ...]  # In the newer version's order.
    changes: tuple[Change, ...]
    # Why small changes may have been missed, as when the older original is gone. Empty if none can have been.
    doubt: str = ""
    grain_doubt: str = ""  # The same for a slight change of grain, which only a note about grain minds.
    footprints: tuple[Footprint, ...] = ()
    hints: tuple[Footprint, ...] = ()  # The cells that differ too little to tell a change from noise.
    old_picture: Box = WHOLE_PICTURE  # Where it lies in the new one, which a crop or a letterbox changes.

    def footprint_of(self, change: Change) -> Footprint | None:
        place = change.first, change.last, change.region
        sure = (each for each in self.footprints if not each.is_faint)
        return next((each for each in sure if (each.first, each.last, each.region) == place), None)
