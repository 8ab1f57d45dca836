"""People's last word on a version: scores in place of the film judge's, and approvals."""

from datetime import datetime

from core.errors import BadInput
from core.judges.film.axes import Axis
from core.judges.film.record import FilmRecord
from core.judges.film.rules import decide_film
from core.ledger.acts import explained, named
from core.ledger.signoff import Approval
from core.project.records import ScoreOverride
from core.project.shots.listing import version_in
from core.project.storage.events import events_in, record
from core.project.storage.store import Db, Project


def film_record_in(db: Db, review_id: str) -> FilmRecord:
    (body,) = db.execute(
        "select body from results where review_id = ? order by finished desc", (review_id,)
    ).fetchone()
    return FilmRecord.model_validate_json(body)


def override_score(project: Project, version_id: str, axis: Axis, score: int, by: str, reason: str) -> None:
    """It holds for every review of that version, beside the model's own score."""
    person, why = named(by), explained(reason, "An override")

    def override(db: Db) -> None:
        version = version_in(db, project, version_id)
        review = version.in_force("film")
        if review is None:
            raise BadInput(f"{version.label} has no scores to override. Review it with the film judge first.")
        if axis in decide_film(film_record_in(db, review.id), {axis: score}).exempt:
            raise BadInput(f"The brief exempts {axis}, so it has no score. Choose another axis.")
        said = {"version_id": version_id, "axis": axis, "score": score, "reason": why}
        record(db, project, "score overridden", version.shot_id, person, **said)

    project.write(override)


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
