"""A shot's figures for each round: its scores, and how many fixes were opened and closed."""

from collections import Counter
from dataclasses import dataclass

from core.judges.film.axes import Axis
from core.project.records import Version
from core.project.storage.store import Project
from core.usecases.ledger.for_leads import lead_board
from core.usecases.reviewing.assessment import Assessment


@dataclass(frozen=True)
class RoundFigures:
    version: Version
    scores: dict[Axis, int]  # With overrides. An axis that is exempt or was not judged is absent, never zero.
    provisional: bool
    opened: int
    reopened: int  # Regressions, and fixes that a person opened again.
    fixed: int
    stale: int
    open: int  # At the end of the round.


def round_figures(project: Project, shot_id: str) -> list[RoundFigures]:
    """Return each round's figures. Scores vary by the film judge's NOISE even if the film is the same."""
    found = (each for row in lead_board(project, [shot_id]) for each in row.versions)
    return [_figures(each) for each in found if each.version.ordinal in each.ledger.rounds]


def _figures(found: Assessment) -> RoundFigures:
    marks: Counter[str] = Counter()
    for fix in found.ledger.fixes:
        steps = (step for step in fix.history if step.round == found.version.ordinal)
        marks.update({step.mark for step in steps if not step.proposed})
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
