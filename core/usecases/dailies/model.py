"""A playlist, and what dailies end in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from core.ledger.conversation.model import ShotComment
from core.ledger.decisions import ShotDecision
from core.ledger.model import Fix
from core.project.records import Shot, Version
from core.wording import listed

_MOST_NAMED = 8


@dataclass(frozen=True)
class PlaylistItem:
    shot: Shot
    version: Version
    # The part that plays, in the version's own frame numbers. None plays from its start, or to its end.
    first: int | None = None
    last: int | None = None
    held: Fraction | None = None  # How many seconds an edit holds a still for.


@dataclass(frozen=True)
class Playlist:
    """Shots to play one after another. An edit may use one shot more than once."""

    title: str
    items: tuple[PlaylistItem, ...]
    notices: tuple[str, ...] = ()  # What was left out or changed, in sentences.


@dataclass(frozen=True)
class SummedShot:
    shot: str  # Its name.
    label: str  # Of the version that was seen.
    decision: ShotDecision | None
    notes: tuple[Fix, ...]  # The open notes that people have written.
    comments: tuple[ShotComment, ...]
    judges_fixes: int = 0  # How many other fixes are open.
    # For each note that was made on an earlier version, that version's label, by the note's key.
    asked_on: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ArtistSummary:
    artist: str  # The shots' assignee, or else their maker. It is empty if they have neither.
    shots: tuple[SummedShot, ...]


@dataclass(frozen=True)
class DailiesSummary:
    title: str
    artists: tuple[ArtistSummary, ...]


def a_few(names: Sequence[str]) -> str:
    """List names for a notice, each once, and count those that would make it too long."""
    each = list(dict.fromkeys(names))
    return listed(
        each if len(each) <= _MOST_NAMED else [*each[:_MOST_NAMED], f"{len(each) - _MOST_NAMED:,} more"]
    )
