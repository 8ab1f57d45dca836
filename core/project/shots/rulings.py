"""People's last word on a version: scores in place of the film judge's, and approvals."""

from datetime import datetime

from core.judges.film.record import FilmRecord
from core.ledger.signoff import Approval
from core.project.records import ScoreOverride
from core.project.storage.events import events_in, record
from core.project.storage.store import Db, Project


def film_record_in(db: Db, review_id: str) -> FilmRecord:
    (body,) = db.execute(
        "select body from results where review_id = ? order by finished desc", (review_id,)
    ).fetchone()
    return FilmRecord.model_validate_json(body)


def score_overrides_in(db: Db, shot_id: str, version_id: str) -> tuple[ScoreOverride, ...]:
    """Oldest first."""
    return tuple(
        ScoreOverride(data["axis"], data["score"], person, data["reason"], datetime.fromisoformat(at))
        for data, person, at in events_in(db, shot_id, "score overridden")
        if data["version_id"] == version_id
    )


def approve_in(db: Db, project: Project, shot_id: str, approval: Approval) -> None:
    body = approval.model_dump(mode="json", exclude={"by", "at"})
    record(db, project, "version approved", shot_id, approval.by, approval=body)


def approvals_in(db: Db, shot_id: str) -> list[Approval]:
    """Oldest first."""
    return [
        Approval.model_validate(data["approval"] | {"by": person, "at": at})
        for data, person, at in events_in(db, shot_id, "version approved")
    ]
