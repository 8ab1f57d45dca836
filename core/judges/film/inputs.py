"""What the film judge is given. None of it can hold an earlier score."""

from typing import Literal

from pydantic import Field

from core.frozen import Frozen
from core.judges.film.axes import DIALS, Dial
from core.media.evidence.changes import Changes
from core.media.evidence.model import CONTACT_SHEET, Evidence, Span, key_frame_picture
from core.media.info import MediaInfo
from core.media.pixels import Box, Pixels
from core.spec.model import Spec

Source = Literal["audit", "measurement", "film", "person"]


def picture_names(evidence: Evidence) -> tuple[str, ...]:
    """Which of the evidence's pictures a judge is shown."""
    return (CONTACT_SHEET, *map(key_frame_picture, evidence.key_frames))


class Footage(Frozen):
    info: MediaInfo
    evidence: Evidence
    pictures: dict[str, bytes] = Field(repr=False)  # JPEGs, under `picture_names`

    def sheet(self) -> Pixels:
        return Pixels.from_encoded(self.pictures[CONTACT_SHEET])

    def key_frame(self, number: int) -> Pixels:
        return Pixels.from_encoded(self.pictures[key_frame_picture(number)])

    def key_frames(self) -> dict[int, Pixels]:
        return {number: self.key_frame(number) for number in self.evidence.key_frames}


class Reference(Frozen):
    name: str  # for people; no model sees it
    content: str  # the hash of its bytes
    footage: Footage
    dials: tuple[Dial, ...] = DIALS


class Mask(Frozen):
    """A burn-in has a region, and a slate has frames. Either may have both."""

    region: Box | None = None
    frames: Span | None = None

    def applies_at(self, frame: int) -> bool:
        return self.frames is None or self.frames.first <= frame <= self.frames.last

    def hides(self, frame: int, box: Box | None = None) -> bool:
        """Whether it covers the whole frame, or at least half of a box in it."""
        if not self.applies_at(frame):
            return False
        if self.region is None:
            return self.frames is not None
        return box is not None and self.region.shared_area(box) >= box.area / 2


class KnownFix(Frozen):
    """A fix in the shot's ledger. `closed` is fixed or stale; `dismissed` includes intended."""

    id: str
    source: Source
    state: Literal["open", "stopped", "dismissed", "closed"]
    target: str = ""
    axis: str | None = None
    now: str = ""
    wanted: str = ""
    frame: int | None = None
    text: str = ""
    minor: bool = False  # an audit fix on a minor field


class FilmInput(Frozen):
    footage: Footage
    spec: Spec  # the brief; its notes are the design notes
    frames: dict[int, Pixels] = Field(default_factory=dict, repr=False)  # those that `frames_wanted` names
    design_notes: tuple[str, ...] = ()  # any that are kept outside the brief
    changes: Changes | None = None  # since the previous version
    references: tuple[Reference, ...] = ()  # in order of preference
    own_versions: frozenset[str] = frozenset()  # the contents of the shot's versions, this one included
    fixes: tuple[KnownFix, ...] = ()  # the ledger as it stood before this round, oldest first
    masks: tuple[Mask, ...] = ()
    round: int = 1  # the version's ordinal, by which the order of comparisons alternates
