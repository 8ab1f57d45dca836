"""The sources, markers, faults, regions and drawings that the viewer is given to show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Literal

from core.media import CHECKS, Box, ChangeKind, DecodeOptions, MediaInfo, Stroke
from core.wording import frames_in_words
from ui.widgets.looks import StateLook
from ui.widgets.theme import colours

MarkerState = Literal["match", "mismatch", "unverifiable", "note", "comment"]
# The icon and colour of each state.
STATE_LOOKS: dict[MarkerState, tuple[str, str]] = {
    "match": ("check-circle", colours.GOOD),
    "mismatch": ("close-circle", colours.BAD),
    "unverifiable": ("help-circle", colours.WARN),
    "note": ("circle-slice-8", colours.ACCENT),
    "comment": ("comment-outline", colours.MUTED),
}


@dataclass(frozen=True)
class ViewerSource:
    """Media to show: the file at `path` if given, else the stored `film`, else the stored `pictures`."""

    label: str
    path: Path | None = None
    options: DecodeOptions = field(default_factory=DecodeOptions)
    film: bytes | None = field(default=None, repr=False)
    pictures: Mapping[int | None, bytes] = field(default_factory=dict, repr=False)  # by frame; None: a still
    notice: str = field(default="", compare=False)
    first_frame: int = 0  # the original's number for the first frame of `film`
    # The id of its shot. Going between sources of one shot keeps the moment. Another shot starts with A.
    shot: str = ""

    def is_of_shot(self, other: "ViewerSource") -> bool:
        """Return whether both are known to be of one shot."""
        return bool(self.shot) and self.shot == other.shot


@dataclass(frozen=True)
class ViewerClip:
    """One shot of a playlist. Its size, rate and frames are known before its file is opened."""

    source: ViewerSource
    info: MediaInfo
    first: int | None = None  # The part that plays, in its own frame numbers. None is its start, or its end.
    last: int | None = None
    held: Fraction | None = None  # How many seconds a still is shown for, if not the usual time.


@dataclass(frozen=True)
class Marker:
    """A finding. It appears on the timeline if it has a frame."""

    key: str
    frame: int | None
    text: str
    state: MarkerState = "note"
    last: int | None = None


@dataclass(frozen=True)
class ShownFault:
    """One place of a fault that has a fix."""

    key: str  # The key of its fix, which all the places of one fault share.
    title: str
    check: str
    frame: int
    last: int
    weight: Literal["reject", "review", "let stand"]
    look: StateLook
    figure: str = ""
    region: Box | None = None

    @property
    def place(self) -> tuple[str, int, int, Box | None]:
        """Return what stays the same when its fix is marked as intended, or dismissed."""
        return self.key, self.frame, self.last, self.region

    @property
    def frames(self) -> str:
        return frames_in_words(self.frame, self.last)

    @property
    def is_heard(self) -> bool:
        return CHECKS.get(self.check) == "Sound"


@dataclass(frozen=True)
class ShownChange:
    """One thing that differs between A and the version before it."""

    kind: ChangeKind
    look: StateLook
    frame: int | None  # None for a still, and for a change of size.
    last: int | None
    figure: str = ""
    region: Box | None = None
    old_region: Box | None = None  # The same place in the previous version, if that is B.
    is_unasked: bool = False

    @property
    def frames(self) -> str:
        return "" if self.frame is None or self.last is None else frames_in_words(self.frame, self.last)

    @property
    def title(self) -> str:
        return f"{self.look.word}, not asked for" if self.is_unasked else self.look.word


@dataclass(frozen=True)
class Region:
    """A box over the picture, shown from `frame` to `last`, on `frame` alone, or with neither on all."""

    box: Box
    label: str = ""
    state: MarkerState = "note"
    frame: int | None = None
    last: int | None = None


@dataclass(frozen=True)
class Drawing:
    """A note's strokes, shown from `frame` to `last`, on `frame` alone, or with neither on all."""

    strokes: tuple[Stroke, ...]
    frame: int | None = None
    last: int | None = None


@dataclass(frozen=True)
class NoteRequest:
    """The frames and strokes of A that a new note is about."""

    frame: int | None  # None for a still
    last: int | None  # None unless the note is about a range.
    strokes: tuple[Stroke, ...]
    region: Box | None  # The box around the strokes.


def is_shown_on(shown: Region | Drawing | ShownChange, number: int | None) -> bool:
    if number is None or shown.frame is None:
        return True
    return shown.frame <= number <= (shown.frame if shown.last is None else shown.last)
