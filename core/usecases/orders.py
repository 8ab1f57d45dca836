"""What the queue is handed: one judge's review, who it asks, and where it waits its turn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core.ledger.entries import Judge
from core.models.standing import Standing
from core.project.records import Models, Review
from core.project.store import Project
from core.task import Task
from core.usecases.auditing import run_audit
from core.usecases.judges import FilmJudge, Judges
from core.usecases.judging import run_film, run_measurement


@dataclass(frozen=True)
class Order:
    judge: Judge
    run: Callable[[Project, Review, Task], None]
    models: Models
    standing: Standing
    # Reviews that share a lane share its width: how many of them run at once.
    lane: str
    width: int
    pictures_go_to: str | None = None


def audit_order(judges: Judges, afresh: bool) -> Order:
    run = partial(run_audit, judges=judges, afresh=afresh)
    return Order(
        "audit", run, judges.models, judges.standing, judges.lane, judges.width, judges.pictures_go_to
    )


def film_order(judge: FilmJudge, afresh: bool) -> Order:
    run = partial(run_film, judge=judge, afresh=afresh)
    return Order(
        "film", run, judge.models, judge.critic.standing, judge.lane, judge.width, judge.pictures_go_to
    )


def measurement_order() -> Order:
    """It asks no model, so it waits for none."""
    return Order("measurement", run_measurement, Models(), "calibrated", "measurement", 1)
