"""Tells the studio's own people from its clients, by the names that the project has on record."""

from collections.abc import Sequence

from core.ledger.conversation.model import NoteAudience
from core.ledger.feedback.model import Piece
from core.ledger.signoff import person_key
from core.project.records import Shot
from core.project.shots.rulings import deciders_in
from core.project.storage.store import Project
from core.wording import listed


class OwnPeople:
    """Those who have made a version, been given a shot, or signed one off or sent it back."""

    def __init__(self, project: Project, shots: Sequence[Shot]) -> None:
        makers = [version.maker for shot in shots for version in shot.versions]
        assignees = [
            name for shot in shots for name in (shot.details.assignee, *shot.details.assignee.split(","))
        ]
        self._names = set(map(person_key, [*makers, *assignees, *project.read(deciders_in)])) - {""}

    def __contains__(self, name: str) -> bool:
        return person_key(name) in self._names

    def audience_of(self, piece: Piece, by: str, *, internal: bool) -> NoteAudience:
        """Feedback is the client's, unless it is said to be internal or one of these people wrote it."""
        return "internal" if internal or by in self or piece.commenter in self else "client"

    def audience_notice(self, pieces: Sequence[Piece], by: str, *, internal: bool) -> str:
        if internal or by in self:
            why = "" if internal else f"{by.strip()} is one of the project's own people. "
            return f"{why}These notes are internal, so the client's page does not show them."
        own = listed(sorted({each.commenter for each in pieces if each.commenter in self}))
        apart = f" Those by {own} are internal, being from the project's own people." if own else ""
        return f"These notes are the client's, so they appear on the client's page.{apart}"
