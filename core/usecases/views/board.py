"""The lead's board: every shot, by its newest version."""

from collections.abc import Collection
from dataclasses import dataclass

from core.ledger.model import Ledger
from core.project.board import list_shots
from core.project.ledgers import entries_in
from core.project.records import Shot
from core.project.store import Db, Project
from core.usecases.assessing import Assessment, State, assessment_of


@dataclass(frozen=True)
class BoardRow:
    shot: Shot
    latest: Assessment | None  # None while the shot has no version

    @property
    def state(self) -> State:
        return self.latest.state if self.latest else "not reviewed"

    @property
    def ledger(self) -> Ledger:
        return self.latest.ledger if self.latest else Ledger()


def lead_board(project: Project, only: Collection[str] | None = None) -> list[BoardRow]:
    """In natural order of name. Each shot is a read of its own, so a long board holds up no writer."""
    return [_row(project, shot) for shot in list_shots(project, only)]


def _row(project: Project, shot: Shot) -> BoardRow:
    def latest(db: Db) -> Assessment:
        return assessment_of(db, shot, shot.versions[-1], entries_in(db, shot.id))

    return BoardRow(shot, project.read(latest) if shot.versions else None)
