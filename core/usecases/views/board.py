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
    versions: tuple[Assessment, ...]  # oldest first

    @property
    def latest(self) -> Assessment | None:
        return self.versions[-1] if self.versions else None

    @property
    def state(self) -> State:
        return self.latest.state if self.latest else "not reviewed"

    @property
    def ledger(self) -> Ledger:
        return self.latest.ledger if self.latest else Ledger()


def assess_versions(project: Project, shot: Shot) -> tuple[Assessment, ...]:
    """Oldest first. Each shot is a read of its own, so a long board holds up no writer."""

    def read(db: Db) -> tuple[Assessment, ...]:
        entries = entries_in(db, shot.id)
        return tuple(assessment_of(db, shot, version, entries) for version in shot.versions)

    return project.read(read)


def board_row(project: Project, shot: Shot) -> BoardRow:
    return BoardRow(shot, assess_versions(project, shot))


def lead_board(project: Project, only: Collection[str] | None = None) -> list[BoardRow]:
    """In natural order of name."""
    return [board_row(project, shot) for shot in list_shots(project, only)]
