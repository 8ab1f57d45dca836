"""What the viewer is given to show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from core.media.drawing import Stroke
from core.media.options import DecodeOptions
from core.media.pixels import Box

MarkerState = Literal["match", "mismatch", "unverifiable", "note"]


@dataclass(frozen=True)
class ViewerSource:
    """Shown from `path` if there is one, else from the stored `film`, else from the stored `pictures`."""

    label: str
    path: Path | None = None
    options: DecodeOptions = field(default_factory=DecodeOptions)
    film: bytes | None = field(default=None, repr=False)
    pictures: Mapping[int | None, bytes] = field(default_factory=dict, repr=False)  # by frame; None: a still
    notice: str = field(default="", compare=False)
    first_frame: int = 0  # the original's number for the first frame of `film`


@dataclass(frozen=True)
class Marker:
    """A finding, on the timeline where it has a frame."""

    key: str
    frame: int | None
    text: str
    state: MarkerState = "note"
    last: int | None = None


@dataclass(frozen=True)
class Region:
    """A box over the picture: on one frame, from there to `last`, or on all."""

    box: Box
    label: str = ""
    state: MarkerState = "note"
    frame: int | None = None
    last: int | None = None


@dataclass(frozen=True)
class Drawing:
    """A note's strokes: on one frame, from there to `last`, or on all."""

    strokes: tuple[Stroke, ...]
    frame: int | None = None
    last: int | None = None


@dataclass(frozen=True)
class NoteRequest:
    """What a new note on A is about."""

    frame: int | None  # None for a still
    last: int | None  # where it is about a range
    strokes: tuple[Stroke, ...]
    region: Box | None  # around the strokes


def is_shown_on(shown: Region | Drawing, number: int | None) -> bool:
    if number is None or shown.frame is None:
        return True
    return shown.frame <= number <= (shown.frame if shown.last is None else shown.last)
