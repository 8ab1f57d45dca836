"""Tells a comment from a request for a change."""

from core.ledger.entries import Ask
from core.ledger.feedback.pleasantries import COURTESY, why_needless


def is_a_request(note: Ask) -> bool:
    """Return whether a note is a fix, if its author has not said. A drawing or a target makes it one."""
    return bool(note.strokes or note.region or note.target.strip() or note.wanted.strip()) or asks_for_change(
        note.text
    )


def asks_for_change(text: str) -> bool:
    return why_needless(text) != COURTESY
