"""A review's life: requested, leased, and ended. And a person's override of its verdicts."""

import json
from collections.abc import Sequence
from typing import Literal

from core.audit.findings import FrameAudit
from core.audit.rules import Override
from core.errors import BadInput
from core.project import leases
from core.project.events import record
from core.project.records import Models, Review, Standing
from core.project.results import SELECT_REVIEWS, keep_summary, review_from, review_in
from core.project.revisions import approved_revision_in, revision_in
from core.project.store import Db, Project, new_id


def request_review(
    project: Project, version_id: str, models: Models, standing: Standing, revision_id: str | None = None
) -> Review:
    """Queue an audit under this process's lease, by default against the spec in force.

    The same audit left unfinished is taken up again instead. One that another process holds is left to it.
    """

    def request(db: Db) -> Review:
        query = "select shot_id, decode from versions join media using (id) where id = ?"
        shot_id, decode = db.execute(query, (version_id,)).fetchone()
        revision = revision_in(db, revision_id) if revision_id else approved_revision_in(db, shot_id)
        if revision is None or not revision.approved:
            raise BadInput("This shot has no approved spec. Add one, or approve its draft, and audit again.")
        held = leases.holders(db)
        unfinished = f"{SELECT_REVIEWS} where version_id = ? and status != 'done' order by clock desc"
        for row in db.execute(unfinished, (version_id,)).fetchall():
            review = review_from(db, row, held)
            if (review.revision_id, review.models, review.decode) != (revision.id, models, decode):
                continue
            if review.id in held:
                if held[review.id] != project.origin:
                    continue
                return review
            # A review cannot jump ahead of a newer one, so it is only taken up while it is the newest.
            if _is_newest(db, row["clock"], version_id):
                _move_on(db, project, review.id, "queued")
                leases.take(db, project, review.id)
                return review_in(db, review.id)
        review_id = new_id()
        data = {"version_id": version_id, "revision_id": revision.id, "judge": "audit", "standing": standing}
        details = {"models": models.model_dump(), "decode": json.loads(decode)}
        record(db, project, "review requested", shot_id, id=review_id, **data, **details)
        leases.take(db, project, review_id)
        return review_in(db, review_id)

    return project.write(request)


def start_review(project: Project, review_id: str) -> None:
    project.write(lambda db: _move_on(db, project, review_id, "running"))


def finish_review(project: Project, review_id: str, frames: Sequence[FrameAudit]) -> None:
    rows = [(new_id(), review_id, position, frame.model_dump_json()) for position, frame in enumerate(frames)]

    def finish(db: Db) -> None:
        # After a long sleep, another process may have taken over the lease and finished first.
        if _move_on(db, project, review_id, "done"):
            db.executemany("insert into frame_audits values (?, ?, ?, ?)", rows)
            keep_summary(db, review_id)
        leases.release(db, review_id)

    project.write(finish)


def stop_reviews(
    project: Project,
    review_ids: Sequence[str],
    status: Literal["queued", "cancelled", "failed"],
    failure: str | None = None,
) -> None:
    """End reviews with no verdict. Left "queued", they are offered for resuming."""

    def stop(db: Db) -> None:
        for review_id in review_ids:
            _move_on(db, project, review_id, status, failure)
            leases.release(db, review_id)

    project.write(stop)


def add_override(project: Project, review_id: str, override: Override) -> None:
    def add(db: Db) -> None:
        review = review_in(db, review_id)
        if review.status != "done":
            raise BadInput("This review has no verdicts to override. Let it finish, or run it again.")
        revision = revision_in(db, review.revision_id)
        field = next((field for field in revision.spec.fields if field.name == override.field), None)
        if field is None:
            raise BadInput(f"This review has no field named '{override.field}'. Choose one of its fields.")
        said = override.model_dump(include={"verdict", "wrong", "reason"})
        ids = {"id": new_id(), "review_id": review_id, "field_id": field.id}
        record(db, project, "field overridden", revision.shot_id, override.by, **ids, **said)
        query = "select id from reviews where version_id = ? and status = 'done'"
        for (affected,) in db.execute(query, (review.version_id,)).fetchall():
            keep_summary(db, affected)

    project.write(add)


def _is_newest(db: Db, clock: int, version_id: str) -> bool:
    query = "select 1 from reviews where version_id = ? and clock > ?"
    return db.execute(query, (version_id, clock)).fetchone() is None


def _move_on(db: Db, project: Project, review_id: str, status: str, failure: str | None = None) -> bool:
    """Whether it moved: a review that is done stays done."""
    query = (
        "select shot_id, status from reviews join versions on versions.id = version_id where reviews.id = ?"
    )
    shot_id, before = db.execute(query, (review_id,)).fetchone()
    if before != "done":
        record(db, project, "review moved on", shot_id, id=review_id, status=status, failure=failure)
    return bool(before != "done")
