"""Keeping, beside a spec's revision, the sentences that it was drafted from."""

from collections.abc import Sequence

from core.project.records import Revision
from core.project.revisions import approved_revision, save_spec_in, waiting_draft
from core.project.storage.events import events_in, record
from core.project.storage.store import Db, Project
from core.spec.drafts.model import Draft, DraftOrigin
from core.spec.model import Spec


def save_with_origin(
    project: Project,
    shot_ids: Sequence[str],
    spec: Spec,
    origin: DraftOrigin,
    author: str,
    *,
    draft: bool = False,
) -> list[Revision]:
    """As `save_spec`, for each of these shots."""

    def save(db: Db, shot_id: str) -> Revision:
        revision = save_spec_in(db, project, shot_id, spec, author, draft=draft)
        if origin.lines and origin != _origin_among(_origins(db, shot_id), revision):
            # The event repeats the one that made the revision, which changes no state, and adds the origin.
            said = {"spec": revision.spec, "own": revision.own, "drafted_from": origin}
            data = {name: value.model_dump(mode="json") for name, value in said.items()}
            record(
                db, project, "spec revised", shot_id, author, id=revision.id, drafted=revision.drafted, **data
            )
        return revision

    return project.write(lambda db: [save(db, shot_id) for shot_id in shot_ids])


def offer_draft(project: Project, shot_id: str, draft: Draft, author: str) -> bool:
    """Give a shot a draft that nobody asked for. False if the shot has had one from this brief before."""
    if any(
        origin.brief == draft.origin.brief for _, origin in project.read(lambda db: _origins(db, shot_id))
    ):
        return False
    return not save_with_origin(project, [shot_id], draft.spec, draft.origin, author, draft=True)[0].approved


def origins_of(project: Project, revisions: Sequence[Revision]) -> list[DraftOrigin]:
    """One for each of a shot's revisions. It is empty where the revision was not drafted."""
    known = project.read(lambda db: _origins(db, revisions[0].shot_id)) if revisions else []
    return [_origin_among(known, each) for each in revisions]


def stored_draft(project: Project, shot_id: str) -> Draft | None:
    """The draft that waits for approval."""
    revision = waiting_draft(project, shot_id)
    if revision is None:
        return None
    (origin,) = origins_of(project, [revision])
    return Draft(spec=revision.own, notices=origin.notices, origin=origin)


def others_waiting(project: Project, shot_id: str) -> list[str]:
    """The other shots whose waiting draft is from the same brief as this shot's."""
    draft = stored_draft(project, shot_id)
    if not (draft and draft.origin.brief):
        return []
    query = """select distinct shot_id from events join shots on shots.id = shot_id
        where kind = 'spec revised' and shot_id != ? and not removed
        and json_extract(data, '$.drafted_from.brief') = ?"""
    rows = project.read(lambda db: db.execute(query, (shot_id, draft.origin.brief)).fetchall())
    waiting = {other: stored_draft(project, other) for (other,) in rows}
    return [other for other, theirs in waiting.items() if theirs and theirs.origin == draft.origin]


def has_own_spec(project: Project, shot_id: str) -> bool:
    """Whether its approved spec is more than the house spec."""
    revision = approved_revision(project, shot_id)
    return bool(revision and revision.own.fields)


def _origins(db: Db, shot_id: str) -> list[tuple[Spec, DraftOrigin]]:
    return [
        (Spec.model_validate(data["own"]), DraftOrigin.model_validate(data["drafted_from"]))
        for data, _, _ in events_in(db, shot_id, "spec revised")
        if "drafted_from" in data
    ]


def _origin_among(known: Sequence[tuple[Spec, DraftOrigin]], revision: Revision) -> DraftOrigin:
    """It is found by the shot's own fields, which stay the same when the house spec makes a new revision."""
    return next((origin for own, origin in reversed(known) if own == revision.own), DraftOrigin())
