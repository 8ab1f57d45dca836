"""Records a review before it has a result: requested, leased, started, and perhaps stopped."""

import json
from collections.abc import Sequence
from typing import Literal

from core.errors import BadInput
from core.judges.interface import JUDGES
from core.judges.panel import ModelNames
from core.ledger.sources import JudgeName
from core.models.standing import Standing
from core.project.records import Review
from core.project.reviews import leases
from core.project.reviews.results import SELECT_REVIEWS, review_from, review_in
from core.project.revisions import approved_revision_in, revision_in
from core.project.storage.events import record
from core.project.storage.store import Db, Project, new_id


def request_review(
    project: Project,
    version_id: str,
    judge: JudgeName,
    models: ModelNames,
    standing: Standing,
    revision_id: str | None = None,
) -> Review:
    """Queue a review under this process's lease, by default against the spec in force.

    The same review left unfinished is taken up again instead. One that another process holds is left to it.
    """

    def request(db: Db) -> Review:
        query = "select shot_id, decode from versions join media using (id) where id = ?"
        shot_id, decode = db.execute(query, (version_id,)).fetchone()
        revision = revision_in(db, revision_id) if revision_id else approved_revision_in(db, shot_id)
        spec_id = revision.id if revision and revision.approved else None
        if spec_id is None and JUDGES[judge].needs_spec:
            raise BadInput("This shot has no approved spec. Add one, or approve its draft, and audit again.")
        held = leases.holders(db)
        query = f"{SELECT_REVIEWS} where version_id = ? and judge = ? order by clock desc"
        for place, row in enumerate(db.execute(query, (version_id, judge)).fetchall()):
            review = review_from(db, row, held)
            same = (review.revision_id, review.models, review.decode) == (spec_id or "", models, decode)
            if not same or review.status == "done":
                continue
            if held.get(review.id) == project.origin:
                return review
            # A review cannot jump ahead of a newer one, so it is only taken up while it is the newest.
            if review.id not in held and place == 0:
                move_on(db, project, review.id, "queued")
                leases.take(db, project, review.id)
                return review_in(db, review.id)
        review_id = new_id()
        data = {"version_id": version_id, "revision_id": spec_id, "judge": judge, "standing": standing}
        details = {"models": models.model_dump(exclude_defaults=True), "decode": json.loads(decode)}
        record(db, project, "review requested", shot_id, "", id=review_id, **data, **details)
        leases.take(db, project, review_id)
        return review_in(db, review_id)

    return project.write(request)


def start_review(project: Project, review_id: str) -> None:
    project.write(lambda db: move_on(db, project, review_id, "running"))


def stop_reviews(
    project: Project,
    review_ids: Sequence[str],
    status: Literal["queued", "cancelled", "failed"],
    failure: str | None = None,
) -> None:
    """End reviews without a result. Those that are left "queued" will be offered for resuming."""

    def stop(db: Db) -> None:
        for review_id in review_ids:
            move_on(db, project, review_id, status, failure)
            leases.release(db, review_id)

    project.write(stop)


def move_on(db: Db, project: Project, review_id: str, status: str, failure: str | None = None) -> bool:
    """Change a review's status, and return whether it changed. A review that is done stays done."""
    query = (
        "select shot_id, status from reviews join versions on versions.id = version_id where reviews.id = ?"
    )
    shot_id, before = db.execute(query, (review_id,)).fetchone()
    if before != "done":
        record(db, project, "review moved on", shot_id, id=review_id, status=status, failure=failure)
    return bool(before != "done")
