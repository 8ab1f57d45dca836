"""A shot's spec: its revisions, their approval, and the identity of fields across them."""

import sqlite3
from collections.abc import Callable, Sequence
from datetime import datetime

from core.errors import BadInput
from core.project.events import record
from core.project.records import Revision
from core.project.store import Db, Project, new_id
from core.spec.model import Spec, SpecField

_TRAITS: tuple[Callable[[SpecField], str | None], ...] = (
    lambda field: field.id,
    lambda field: field.name.casefold(),
    lambda field: field.expect.casefold(),
)


def list_revisions(project: Project, shot_id: str) -> list[Revision]:
    """Oldest first."""
    return project.read(lambda db: _revisions(db, shot_id))


def approved_revision(project: Project, shot_id: str) -> Revision | None:
    """The spec in force."""
    return project.read(lambda db: approved_revision_in(db, shot_id))


def waiting_draft(project: Project, shot_id: str) -> Revision | None:
    revisions = list_revisions(project, shot_id)
    return revisions[-1] if revisions and not revisions[-1].approved else None


def save_spec(project: Project, shot_id: str, spec: Spec, author: str, *, draft: bool = False) -> Revision:
    """Add a revision, unless nothing changed. What a person wrote is approved; a draft waits for one."""
    return project.write(lambda db: save_spec_in(db, project, shot_id, spec, author, draft=draft))


def save_spec_in(
    db: Db, project: Project, shot_id: str, spec: Spec, author: str, *, draft: bool = False
) -> Revision:
    if not author.strip():
        raise BadInput("A spec's revision needs a name. Say who wrote or approves it.")
    if not spec.fields and not draft:
        raise BadInput("The spec has no fields. Add at least one, such as 'subject: exactly 3 green vases'.")
    earlier = _revisions(db, shot_id)
    spec = with_identities(spec, [revision.spec for revision in earlier])
    if earlier and earlier[-1].spec == spec:
        revision_id, approved = earlier[-1].id, earlier[-1].approved
    else:
        revision_id, approved = new_id(), False
        data = {"ordinal": len(earlier) + 1, "drafted": draft, "spec": spec.model_dump(mode="json")}
        record(db, project, "spec revised", shot_id, author, id=revision_id, **data)
    if not draft and not approved:
        record(db, project, "spec approved", shot_id, author, id=revision_id)
    return revision_in(db, revision_id)


def approve_draft(project: Project, shot_id: str, by: str) -> Revision:
    def approve(db: Db) -> Revision:
        revisions = _revisions(db, shot_id)
        if not revisions or revisions[-1].approved:
            raise BadInput("This shot has no draft waiting for approval. Draft a spec first.")
        return save_spec_in(db, project, shot_id, revisions[-1].spec, by)

    return project.write(approve)


def with_identities(spec: Spec, earlier: Sequence[Spec]) -> Spec:
    """Give each field the id that it had: by its own id, else its name, else (renamed) its statement."""
    known = [field for old in reversed(earlier) for field in old.fields]
    ids: dict[str, str] = {}
    for trait in _TRAITS:
        for field in spec.fields:
            free = (old.id for old in known if trait(old) == trait(field) and old.id not in ids.values())
            if field.name not in ids and (found := next(free, None)):
                ids[field.name] = found
    fields = tuple(field.model_copy(update={"id": ids.get(field.name) or new_id()}) for field in spec.fields)
    return spec.model_copy(update={"fields": fields})


def changed_fields(reviewed: Spec, failed: Sequence[str], current: Spec) -> list[str]:
    """The names of the `failed` fields that `current` has dropped, or asks differently."""
    asked_now = {field.id: _demand(field) for field in current.fields}
    return [
        field.name
        for field in reviewed.fields
        if field.id in failed and asked_now.get(field.id) != _demand(field)
    ]


def approved_revision_in(db: Db, shot_id: str) -> Revision | None:
    query = "select * from revisions where shot_id = ? and approved_by is not null order by ordinal desc"
    row = db.execute(query, (shot_id,)).fetchone()
    return _revision(row) if row else None


def revision_in(db: Db, revision_id: str) -> Revision:
    return _revision(db.execute("select * from revisions where id = ?", (revision_id,)).fetchone())


def _demand(field: SpecField) -> object:
    return field.expect, field.timing, field.required, field.minor


def _revisions(db: Db, shot_id: str) -> list[Revision]:
    rows = db.execute("select * from revisions where shot_id = ? order by ordinal", (shot_id,))
    return [_revision(row) for row in rows]


def _revision(row: sqlite3.Row) -> Revision:
    return Revision(
        id=row["id"],
        shot_id=row["shot_id"],
        ordinal=row["ordinal"],
        spec=Spec.model_validate_json(row["spec"]),
        author=row["author"],
        at=datetime.fromisoformat(row["at"]),
        drafted=bool(row["drafted"]),
        approved_by=row["approved_by"],
    )
