"""Ending a review with a result. Its replies, its status and its ledger entry are saved in one step."""

from collections.abc import Callable, Sequence

from core.errors import BadInput
from core.judges.audit.findings import FrameAudit
from core.judges.audit.rules import EyeVerdict, Override
from core.judges.film.record import FilmRecord
from core.judges.film.rules import decide_film
from core.ledger.entries import Entry, JudgeFindings
from core.project.records import MeasuredFaults, Review
from core.project.reviews import leases
from core.project.reviews.ledgers import append_in, entries_in
from core.project.reviews.reports import audit_report, measurement_report, verdict_report
from core.project.reviews.requests import move_on
from core.project.reviews.results import detail_in, keep_summary, review_in
from core.project.revisions import revision_in
from core.project.storage.events import record
from core.project.storage.store import Db, Project, new_id

# From the shot's entries so far and the version's ordinal.
_Reporting = Callable[[Sequence[Entry], int], JudgeFindings]
# Two copies of a project may each finish one interrupted review. A result says when, and the later stands.
_KEEP_RESULT = "insert into results select ?, id, moved, ? from reviews where id = ?"


def finish_audit(project: Project, review_id: str, frames: Sequence[FrameAudit]) -> None:
    rows = [(new_id(), position, frame.model_dump_json(), review_id) for position, frame in enumerate(frames)]

    def keep(db: Db) -> _Reporting:
        db.executemany("insert into frame_audits select ?, id, moved, ?, ? from reviews where id = ?", rows)
        keep_summary(db, review_id)
        return _of_audit(db, review_id)

    _finish(project, review_id, keep)


def finish_measurement(project: Project, review_id: str, measured: MeasuredFaults) -> None:
    def keep(db: Db) -> _Reporting:
        db.execute(_KEEP_RESULT, (new_id(), measured.model_dump_json(), review_id))
        return lambda entries, round: measurement_report(round, measured)

    _finish(project, review_id, keep)


def finish_film(project: Project, review_id: str, replies: FilmRecord, rate: float | None) -> None:
    def keep(db: Db) -> _Reporting:
        db.execute(_KEEP_RESULT, (new_id(), replies.model_dump_json(), review_id))
        return lambda entries, round: verdict_report(entries, round, decide_film(replies), rate)

    _finish(project, review_id, keep)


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
    _enter(db, project, finished[-1], _of_audit(db, finished[-1]))


def answer_in(
    db: Db,
    project: Project,
    review_id: str,
    field_id: str,
    verdict: EyeVerdict | None,
    frame: int | None,
    by: str,
) -> None:
    """Record an answer by eye, or with None take one back. The ledger reads it from its event."""
    review = review_in(db, review_id)
    shot_id = revision_in(db, review.revision_id).shot_id
    said = {"review_id": review_id, "field_id": field_id, "verdict": verdict, "frame": frame}
    record(db, project, "field answered", shot_id, by, **said)
    for affected in _finished_like(db, review):
        keep_summary(db, affected)


def _finish(project: Project, review_id: str, keep: Callable[[Db], _Reporting]) -> None:
    def finish(db: Db) -> None:
        # After a long sleep, another process may have taken over the lease and finished first.
        if move_on(db, project, review_id, "done"):
            reporting = keep(db)
            if _finished_like(db, review_in(db, review_id))[-1] == review_id:
                _enter(db, project, review_id, reporting)
        leases.release(db, review_id)

    project.write(finish)


def _of_audit(db: Db, review_id: str) -> _Reporting:
    detail = detail_in(db, review_id)
    result = detail.result
    assert result
    return lambda entries, round: audit_report(round, result, detail.frames, detail.review.provisional)


def _finished_like(db: Db, review: Review) -> list[str]:
    """The ids of that judge's finished reviews of that version. The last is in force."""
    query = "select id from reviews where version_id = ? and judge = ? and status = 'done' order by clock"
    return [row[0] for row in db.execute(query, (review.version_id, review.judge))]


def _enter(db: Db, project: Project, review_id: str, reporting: _Reporting) -> None:
    # A review is late if a newer version had a result when it was asked for. Versions that were queued
    # together therefore all count, whichever of them finishes first.
    query = """select shot_id, ordinal, exists (
            select 1 from versions as newer join reviews as other on other.version_id = newer.id
            where newer.shot_id = versions.shot_id and newer.ordinal > versions.ordinal and not newer.removed
                and other.status = 'done' and other.moved < reviews.queued)
        from reviews join versions on versions.id = version_id where reviews.id = ?"""
    shot_id, ordinal, late = db.execute(query, (review_id,)).fetchone()
    if not ordinal:
        return  # a candidate is outside the ledger
    report = reporting(entries_in(db, shot_id), ordinal)
    update = {"review_id": review_id, "late": report.late or bool(late)}
    append_in(db, project, shot_id, report.model_copy(update=update))
