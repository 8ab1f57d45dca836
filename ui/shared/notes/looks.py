"""The words, icons and marks with which notes, comments and replies are shown."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QLabel, QPushButton

from core.ledger import Fix, NoteAudience, Remark, ShotComment
from core.wording import frames_in_words, shortened
from ui.widgets.looks import StateLook
from ui.widgets.text import button, label
from ui.widgets.theme import colours, font
from ui.widgets.theme.fonts import Style
from ui.widgets.viewer.source import Drawing, Marker, MarkerState
from ui.widgets.wording import dotted, when

COMMENT = StateLook("Comment", "comment-outline", colours.FAINT)
AUDIENCES: dict[NoteAudience, str] = {"shared": "Shared with the client", "client": "From the client"}
_LONGEST_TITLE = 120


def is_written(note: Remark) -> bool:
    """Return whether a person wrote it. A judge's fix can only be answered and shared."""
    return not isinstance(note, Fix) or note.source == "person"


def headline_of(note: Remark) -> str:
    """Return a note's words. One that has none is known by what it asks for, or else by its drawing."""
    asked = ": ".join(filter(None, (note.target, note.wanted))) if isinstance(note, Fix) else ""
    return note.text.strip() or asked or "Drawing"


def name_of(fix: Fix) -> str:
    """Return a note's words on one line, or the target of a judge's fix."""
    return " ".join((headline_of(fix) if is_written(fix) else fix.target or fix.text).split())


def byline_of(note: Remark) -> str:
    at = note.history[0].at if isinstance(note, Fix) else note.at
    edited = f"edited by {note.edited_by}" if note.edited_by else "edited"
    return dotted(note.by, when(at) if at else None, edited if note.edited else None)


def frames_between(first: int | None, last: int | None) -> str:
    """Return "frame 12" or "frames 12–40", or "" for a whole film or a still."""
    return "" if first is None else frames_in_words(first, first if last is None else last)


def place_in_words(version: str, first: int | None, last: int | None) -> str:
    """Return "v002, frame 12", leaving out a part that is empty."""
    return ", ".join(filter(None, (version, frames_between(first, last))))


def marker_of(note: Fix | ShotComment, words: str, state: MarkerState) -> Marker:
    return Marker(note.key, note.frame, shortened(words, _LONGEST_TITLE), state, note.last_frame)


def comment_markers(comments: Iterable[ShotComment]) -> list[Marker]:
    return [marker_of(each, f"{each.id} {headline_of(each)}", "comment") for each in comments]


def comment_drawings(round: int, comments: Iterable[ShotComment]) -> list[Drawing]:
    drawn = (each for each in comments if each.strokes and each.round == round)
    return [Drawing(each.strokes, each.frame, each.last_frame) for each in drawn]


def small_link(text: str, clicked: Callable[[], object]) -> QPushButton:
    link = button(text, clicked, "link")
    link.setFont(font("small"))
    return link


def wrapped(text: str, style: Style, role: str = "") -> QLabel:
    """Make a label that wraps, and that one long word cannot widen."""
    made = label(text, style, role, wrap=True)
    made.setMinimumWidth(1)
    return made
