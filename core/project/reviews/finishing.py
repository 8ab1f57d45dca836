"""Ends a review with a result. Its replies, its status and its ledger entry are saved in one step."""

from core.errors import BadInput
from core.frozen import Frozen
from core.judges.audit.fixes import AuditRecord
from core.judges.audit.rules import EyeVerdict, Override
from core.ledger.rechecks.carried import CarriedFrom
from core.project.records import Review
from core.project.reviews import leases
from core.project.reviews.entering import enter_findings
from core.project.reviews.requests import move_on
from core.project.reviews.results import audit_record_in, keep_summary, review_in
from core.project.revisions import revision_in
from core.project.storage.checksums import sealed_id
from core.project.storage.events import record
from core.project.storage.store import Db, Project, new_id

# Two copies of a project may each finish one interrupted review. A result says when, and the later stands.
_KEEP_RESULT = "insert into results select ?, id, moved, ? from reviews where id = ?"


def finish_review(project: Project, review_id: str, result: Frozen, rate: float | None, basis: str) -> None:
    """Store what a judge's `run` returned, and enter its findings in the ledger.

    `rate` is the film's, and `basis` is as in `ReviewRequest`.
    """

    def finish(db: Db) -> None:
        # After a long sleep, another process may have taken over the lease and finished first.
        if move_on(db, project, review_id, "done", basis=basis):
            kept = _keep(db, review_id, result)
            review = review_in(db, review_id)
            if _finished_like(db, review)[-1] == review_id:
                enter_findings(db, project, review, kept, rate)
        leases.release(db, review_id)

    project.write(finish)


def override_in(db: Db, project: Project, review_id: str, override: Override) -> None:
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
    finished = _finished_like(db, review)
    for affected in finished:
        keep_summary(db, affected)
    enter_findings(db, project, review_in(db, finished[-1]), audit_record_in(db, finished[-1]), None)


def answer_in(
    db: Db,
    project: Project,
    review_id: str,
    field_id: str,
    verdict: EyeVerdict | None,
    frame: int | None,
    by: str,
    carried: CarriedFrom | None = None,
) -> None:
    """Record an answer by eye, or with None take one back. The ledger reads it from its event."""
    review = review_in(db, review_id)
    shot_id = revision_in(db, review.revision_id).shot_id
    said = {"review_id": review_id, "field_id": field_id, "verdict": verdict, "frame": frame}
    origin = {"carried": carried.model_dump(mode="json")} if carried else {}
    record(db, project, "field answered", shot_id, by, **said, **origin)
    for affected in _finished_like(db, review):
        keep_summary(db, affected)


def _keep(db: Db, review_id: str, result: Frozen) -> Frozen:
    """Store a result and return it. An audit is stored frame by frame, and people's words are added to it."""
    if not isinstance(result, AuditRecord):
        body = result.model_dump_json()
        db.execute(_KEEP_RESULT, (sealed_id(body), body, review_id))
        return result
    bodies = [frame.model_dump_json() for frame in result.frames]
    rows = [(sealed_id(body), place, body, review_id) for place, body in enumerate(bodies)]
    db.executemany("insert into frame_audits select ?, id, moved, ?, ? from reviews where id = ?", rows)
    keep_summary(db, review_id)
    return audit_record_in(db, review_id)


def _finished_like(db: Db, review: Review) -> list[str]:
    """Return the ids of the same judge's finished reviews of the same version. The last is in force."""
    query = "select id from reviews where version_id = ? and judge = ? and status = 'done' order by clock"
    return [row[0] for row in db.execute(query, (review.version_id, review.judge))]
