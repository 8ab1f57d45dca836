"""An edit as its file gives it, before anything in it is matched with the project."""

from dataclasses import dataclass
from fractions import Fraction

EDIT_SUFFIXES = (".otio", ".edl")


@dataclass(frozen=True)
class EditClip:
    """One use of a picture. Its times are in seconds, unless they are timecodes."""

    names: tuple[str, ...]  # What the edit calls it and its file, the most telling first.
    start: Fraction  # On the edit's timeline.
    length: Fraction
    # Where it starts in its media's own time. An EDL gives timecodes, whose rate is the media's.
    source: Fraction | tuple[str, str]
    media_start: Fraction | None = None  # The media's own time at its first frame, if the edit says.
    # An OTIO file gives a retime as a multiple, and an EDL as source frames a second. Below 0 is backwards.
    speed: Fraction = Fraction(1)
    motion: Fraction | None = None
    partly_hidden: bool = False  # A clip on top of it has shortened it.
    skipped: Fraction = Fraction(0)  # How much of its start is hidden.

    @property
    def end(self) -> Fraction:
        return self.start + self.length


@dataclass(frozen=True)
class Edit:
    title: str
    clips: tuple[EditClip, ...]  # Where two overlap, the later one is on top.
    has_transitions: bool = False
