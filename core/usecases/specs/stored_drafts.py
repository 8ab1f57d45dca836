"""Storing a spec's revision together with its origin, the sentences that it was drafted from."""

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
    """Save a spec to each of these shots as `save_spec` does, and record its origin."""

    def save(db: Db, shot_id: str) -> Revision:
        revision = save_spec_in(db, project, shot_id, spec, author, draft=draft)
        if origin.lines and origin != _origin_among(_origins(db, shot_id), revision):
            # Repeating the event that made the revision changes no state, so it can carry the origin.
            parts = {"spec": revision.spec, "own": revision.own, "drafted_from": origin}
            dumped = {name: value.model_dump(mode="json") for name, value in parts.items()}
            data = {"id": revision.id, "drafted": revision.drafted, **dumped}
            record(db, project, "spec revised", shot_id, author, **data)
        return revision

    return project.write(lambda db: [save(db, shot_id) for shot_id in shot_ids])


def offer_draft(project: Project, shot_id: str, draft: Draft, author: str) -> bool:
    """Give a shot an unrequested draft, unless it has had one from this brief. Return whether one waits."""
    earlier = project.read(lambda db: _origins(db, shot_id))
    if any(origin.brief == draft.origin.brief for _, origin in earlier):
        return False
    return not save_with_origin(project, [shot_id], draft.spec, draft.origin, author, draft=True)[0].approved


def origins_of(project: Project, revisions: Sequence[Revision]) -> list[DraftOrigin]:
    """Return the origin of each of a shot's revisions. It is empty for one that was not drafted."""
    known = project.read(lambda db: _origins(db, revisions[0].shot_id)) if revisions else []
    return [_origin_among(known, each) for each in revisions]


def stored_draft(project: Project, shot_id: str) -> Draft | None:
    """Return the draft that is waiting for approval, if there is one."""
    revision = waiting_draft(project, shot_id)
    if revision is None:
        return None
    (origin,) = origins_of(project, [revision])
    return Draft(spec=revision.own, notices=origin.notices, origin=origin)


def others_waiting(project: Project, shot_id: str) -> list[str]:
    """Return the ids of the other shots whose waiting draft is from the same brief as this shot's."""
    draft = stored_draft(project, shot_id)
    if not (draft and draft.origin.brief):
        return []
    query = """select distinct shot_id from events join shots on shots.id = shot_id
        where kind = 'spec revised' and shot_id != ? and not removed
        and json_extract(data, '$.drafted_from.brief') = ?"""
    rows = project.rows(query, shot_id, draft.origin.brief)
    waiting = {other: stored_draft(project, other) for (other,) in rows}
    return [other for other, theirs in waiting.items() if theirs and theirs.origin == draft.origin]


def has_own_spec(project: Project, shot_id: str) -> bool:
    """Return whether the shot's approved spec has fields beyond those of the house spec."""
    revision = approved_revision(project, shot_id)
    return bool(revision and revision.own.fields)


def _origins(db: Db, shot_id: str) -> list[tuple[Spec, DraftOrigin]]:
    return [
        (Spec.model_validate(data["own"]), DraftOrigin.model_validate(data["drafted_from"]))
        for data, _, _ in events_in(db, shot_id, "spec revised")
        if "drafted_from" in data
    ]


def _origin_among(known: Sequence[tuple[Spec, DraftOrigin]], revision: Revision) -> DraftOrigin:
    """Find an origin by the shot's own fields, which stay the same when the house spec changes."""
    return next((origin for own, origin in reversed(known) if own == revision.own), DraftOrigin())
