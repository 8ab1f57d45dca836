"""The copies of a version's pictures that judges are shown."""

from dataclasses import dataclass, field
from typing import Self

from pydantic import Field

from core.frozen import Frozen
from core.media.evidence.measurements import Measurements
from core.media.evidence.model import CONTACT_SHEET, Evidence, key_frame_picture
from core.media.info import MediaInfo
from core.media.pixels import Pixels


@dataclass(frozen=True)
class ReviewPicture:
    """The review-size copy of one frame. It is lossless, so a resumed review sends the very same pixels."""

    frame: int
    seconds: float | None
    digest: str  # of the pixels
    png: bytes = field(repr=False)
    measurements: Measurements

    @classmethod
    def of(cls, frame: int, seconds: float | None, pixels: Pixels, measurements: Measurements) -> Self:
        return cls(frame, seconds, pixels.digest, pixels.png(), measurements)


def picture_names(evidence: Evidence) -> tuple[str, ...]:
    """Return the names of the evidence's pictures that a judge is shown."""
    return (CONTACT_SHEET, *map(key_frame_picture, evidence.key_frames))


class Footage(Frozen):
    """A film as a judge sees it: its measured facts, its contact sheet and its key frames."""

    info: MediaInfo
    evidence: Evidence
    pictures: dict[str, bytes] = Field(repr=False)  # JPEGs, under `picture_names`

    def sheet(self) -> Pixels:
        return Pixels.from_encoded(self.pictures[CONTACT_SHEET])

    def key_frame(self, number: int) -> Pixels:
        return Pixels.from_encoded(self.pictures[key_frame_picture(number)])

    def key_frames(self) -> dict[int, Pixels]:
        return {number: self.key_frame(number) for number in self.evidence.key_frames}
