"""What the queue is handed: one judge's review, who it asks, and where it waits its turn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core.ledger.entries import JudgeName
from core.models.standing import Standing
from core.project.records import ModelNames, Review
from core.project.storage.store import Project
from core.task import Task
from core.usecases.reviewing.auditing import run_audit
from core.usecases.reviewing.judging import run_film, run_measurement
from core.usecases.reviewing.model_pool import AuditPanel, FilmPanel


@dataclass(frozen=True)
class ReviewOrder:
    judge: JudgeName
    run: Callable[[Project, Review, Task], None]
    models: ModelNames
    standing: Standing
    # Reviews that share a lane share its width: how many of them run at once.
    lane: str
    width: int
    pictures_go_to: str | None = None


def audit_order(judges: AuditPanel, afresh: bool) -> ReviewOrder:
    run = partial(run_audit, judges=judges, afresh=afresh)
    return ReviewOrder(
        "audit", run, judges.models, judges.standing, judges.lane, judges.width, judges.pictures_go_to
    )


def film_order(judge: FilmPanel, afresh: bool) -> ReviewOrder:
    run = partial(run_film, judge=judge, afresh=afresh)
    return ReviewOrder(
        "film", run, judge.models, judge.critic.standing, judge.lane, judge.width, judge.pictures_go_to
    )


def measurement_order() -> ReviewOrder:
    """It asks no model, so it waits for none."""
    return ReviewOrder("measurement", run_measurement, ModelNames(), "calibrated", "measurement", 1)
