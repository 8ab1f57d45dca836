"""The revisions of a shot's spec, their approval, and the ids that fields keep from one to the next."""

import itertools
import sqlite3
from collections.abc import Callable, Sequence
from datetime import datetime

from core.errors import BadInput
from core.project.records import Revision
from core.project.storage.events import events_in, record
from core.project.storage.store import Db, Project, id_from, shared_id
from core.spec.house import with_house
from core.spec.model import Spec, SpecField

_TRAITS: tuple[Callable[[SpecField], str | None], ...] = (
    lambda field: field.id,
    lambda field: field.name.casefold(),
    lambda field: field.expect.casefold(),
)


def list_revisions(project: Project, shot_id: str) -> list[Revision]:
    """Return a shot's revisions, oldest first."""
    return project.read(lambda db: _revisions(db, shot_id))


def approved_revision(project: Project, shot_id: str) -> Revision | None:
    """Return the revision in force, which is the newest approved one, if it has any fields."""
    return project.read(lambda db: approved_revision_in(db, shot_id))


def waiting_draft(project: Project, shot_id: str) -> Revision | None:
    revisions = list_revisions(project, shot_id)
    return revisions[-1] if revisions and not revisions[-1].approved else None


def save_spec(project: Project, shot_id: str, spec: Spec, author: str, *, draft: bool = False) -> Revision:
    """Add a revision, unless nothing changed. It is approved at once unless it is a `draft`."""
    return project.write(lambda db: save_spec_in(db, project, shot_id, spec, author, draft=draft))


def save_spec_in(
    db: Db, project: Project, shot_id: str, own: Spec, author: str, *, draft: bool = False, anew: bool = False
) -> Revision:
    """Save `own` joined with the house spec. With `anew`, add a revision even if nothing changed."""
    if not author.strip():
        raise BadInput("A spec's revision needs a name. Say who wrote or approves it.")
    house, _ = house_spec_in(db)
    if not (own.fields or house.fields or draft or anew):
        raise BadInput("The spec has no fields. Add at least one, such as 'subject: exactly 3 green vases'.")
    earlier = _revisions(db, shot_id)
    spec = with_identities(with_house(own, house), [revision.spec for revision in earlier])
    own = own.model_copy(update={"fields": spec.fields[: len(own.fields)]})
    if earlier and (earlier[-1].spec, earlier[-1].own) == (spec, own) and not anew:
        revision_id, approved = earlier[-1].id, earlier[-1].approved
    else:
        parts = (shot_id, earlier[-1].id if earlier else "", spec.model_dump_json(), own.model_dump_json())
        revision_id, approved = shared_id(db, "revisions", *parts), False
        data = {"drafted": draft, "spec": spec.model_dump(mode="json"), "own": own.model_dump(mode="json")}
        record(db, project, "spec revised", shot_id, author, id=revision_id, **data)
    if not draft and not approved:
        record(db, project, "spec approved", shot_id, author, id=revision_id)
    return revision_in(db, revision_id)


def house_spec_in(db: Db) -> tuple[Spec, str]:
    """Return the house spec and who set it. Both are empty if none was ever set."""
    changes = events_in(db, None, "house spec set")
    return (Spec.model_validate(changes[-1].data["spec"]), changes[-1].by) if changes else (Spec(), "")


def inherit_in(db: Db, project: Project, shot_id: str) -> None:
    """Update a shot's spec to match the house spec. A draft that was waiting for approval still waits."""
    (house, author), revisions = house_spec_in(db), _revisions(db, shot_id)
    in_force = next((each for each in reversed(revisions) if each.approved), None)
    own, had = (in_force.own, in_force.spec) if in_force else (Spec(), Spec())
    if author and _without_ids(with_house(own, house)) != _without_ids(had):
        save_spec_in(db, project, shot_id, own, author, anew=True)
        if revisions and not revisions[-1].approved:
            save_spec_in(db, project, shot_id, revisions[-1].own, revisions[-1].author, draft=True)


def approve_draft(project: Project, shot_id: str, by: str) -> Revision:
    def approve(db: Db) -> Revision:
        revisions = _revisions(db, shot_id)
        if not revisions or revisions[-1].approved:
            raise BadInput("This shot has no draft waiting for approval. Draft a spec first.")
        return save_spec_in(db, project, shot_id, revisions[-1].own, by)

    return project.write(approve)


def with_identities(spec: Spec, earlier: Sequence[Spec]) -> Spec:
    """Give each field its earlier id, matching by id, then by name, then by statement."""
    known = [field for old in reversed(earlier) for field in old.fields]
    ids: dict[str, str] = {}
    for trait in _TRAITS:
        for field in spec.fields:
            free = (old.id for old in known if trait(old) == trait(field) and old.id not in ids.values())
            if field.name not in ids and (found := next(free, None)):
                ids[field.name] = found
    used = {old.id for old in known}
    for field in (field for field in spec.fields if field.name not in ids):
        # A new id comes from the name, so copies of a project that add the same field also share its fix.
        fresh = (id_from("field", field.name.casefold(), str(attempt)) for attempt in itertools.count())
        ids[field.name] = next(each for each in fresh if each not in used)
    fields = tuple(field.model_copy(update={"id": ids[field.name]}) for field in spec.fields)
    return spec.model_copy(update={"fields": fields})


def changed_fields(reviewed: Spec, failed: Sequence[str], current: Spec) -> list[str]:
    """Return the names of the `failed` fields that `current` has dropped or changed."""
    asked_now = {field.id: _demand(field) for field in current.fields}
    return [
        field.name
        for field in reviewed.fields
        if field.id in failed and asked_now.get(field.id) != _demand(field)
    ]


def approved_revision_in(db: Db, shot_id: str) -> Revision | None:
    query = "select * from revisions where shot_id = ? and approved_by is not null order by ordinal desc"
    row = db.execute(query, (shot_id,)).fetchone()
    # A shot that had nothing but the house spec has no spec once that is taken away.
    return revision if row and (revision := _revision(row)).spec.fields else None


def revision_in(db: Db, revision_id: str) -> Revision:
    return _revision(db.execute("select * from revisions where id = ?", (revision_id,)).fetchone())


def _without_ids(spec: Spec) -> object:
    return spec.model_dump(exclude={"fields": {"__all__": {"id"}}})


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
        own=Spec.model_validate_json(row["own"]),
        author=row["author"],
        at=datetime.fromisoformat(row["at"]),
        drafted=bool(row["drafted"]),
        approved_by=row["approved_by"],
    )
