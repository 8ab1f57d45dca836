"""The lead's board, which shows the state of every shot's newest version."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from core.ledger.decisions import ShotDecision
from core.ledger.model import Ledger
from core.project.records import Shot
from core.project.shots.listing import list_shots, shots_in
from core.project.storage.store import Db, Project
from core.usecases.reviewing.assessment import Assessment, VersionState, assessments_in


@dataclass(frozen=True)
class BoardRow:
    shot: Shot
    versions: tuple[Assessment, ...]  # Oldest first.

    @property
    def latest(self) -> Assessment | None:
        return self.versions[-1] if self.versions else None

    @cached_property
    def state(self) -> VersionState:
        return self.latest.state if self.latest else "not reviewed"

    @property
    def decision(self) -> ShotDecision | None:
        """What people have decided about its newest version. A new version starts undecided."""
        return self.latest.decision if self.latest else None

    @property
    def overdue(self) -> bool:
        """Whether the shot's due date has passed and it is not approved."""
        return self.shot.details.past_due and not (self.decision and self.decision.kind == "approved")

    @property
    def ledger(self) -> Ledger:
        return self.latest.ledger if self.latest else Ledger()


def board_row(project: Project, shot_id: str) -> BoardRow | None:
    """Return one shot's row, or None if the shot has been removed."""

    def read(db: Db) -> BoardRow | None:
        for shot in shots_in(db, project, [shot_id]):
            return BoardRow(shot, tuple(assessments_in(db, shot, shot.versions)))
        return None

    return project.read(read)


def lead_board(project: Project, only: Collection[str] | None = None) -> list[BoardRow]:
    """Return the rows in natural order of name. Each is a separate read, so writers are not held up."""
    return [row for shot in list_shots(project, only) if (row := board_row(project, shot.id))]
