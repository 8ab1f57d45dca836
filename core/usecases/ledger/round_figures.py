"""A shot's course, round by round: its scores, and its fixes opened and closed."""

from collections import Counter
from dataclasses import dataclass

from core.judges.film.axes import Axis
from core.project.records import Version
from core.project.storage.store import Project
from core.usecases.ledger.lead_board import lead_board
from core.usecases.reviewing.assessment import Assessment


@dataclass(frozen=True)
class RoundFigures:
    version: Version
    scores: dict[Axis, int]  # in force; an axis that is exempt or was not judged is absent, never zero
    provisional: bool
    opened: int
    reopened: int  # regressions, and fixes that a person opened again
    fixed: int
    stale: int
    open: int  # when the round ended


def round_figures(project: Project, shot_id: str) -> list[RoundFigures]:
    """Scores vary by `core.film.axes.NOISE` either way with no change in the film: plot that band."""
    found = (each for row in lead_board(project, [shot_id]) for each in row.versions)
    return [_figures(each) for each in found if each.version.ordinal in each.ledger.rounds]


def _figures(found: Assessment) -> RoundFigures:
    marks: Counter[str] = Counter()
    for fix in found.ledger.fixes:
        marks.update(
            {each.mark for each in fix.history if each.round == found.version.ordinal and not each.proposed}
        )
    return RoundFigures(
        version=found.version,
        scores=found.film.scores if found.film else {},
        provisional=bool(found.film and found.film.provisional),
        opened=marks["opened"],
        reopened=marks["regression"] + marks["reopened"],
        fixed=marks["fixed"],
        stale=marks["stale"],
        open=len(found.ledger.open),
    )
