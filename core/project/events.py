"""History. Every change is an event, and the state tables are only ever written by applying one."""

import json
from typing import Any, Literal

from core.project.identity import RULES_VERSION
from core.project.store import Db, Project, new_id, now

Kind = Literal[
    "shot added",
    "shot renamed",
    "shot removed",
    "spec revised",
    "spec approved",
    "version added",
    "version removed",
    "reference added",
    "reference removed",
    "media relinked",
    "decode overridden",
    "review requested",
    "review moved on",
    "field overridden",
    "score overridden",
    "ledger entry",
    "shot set up",
    "maker named",
    "version approved",
    "consent given",
    "setting changed",
]

_ADD_MEDIA = """insert into media values
    (:id, :name, :media_kind, :content, :path, :stamp, :decode, :width, :height, :frames)"""

# What each kind of event does to the state. Parameters are the event's data and its own columns.
_EFFECTS: dict[Kind, tuple[str, ...]] = {
    "shot added": ("insert into shots (id, name, folded_name) values (:shot_id, :name, :folded_name)",),
    "shot renamed": ("update shots set name = :name, folded_name = :folded_name where id = :shot_id",),
    "shot removed": ("update shots set removed = 1 where id = :shot_id",),
    "spec revised": (
        "insert into revisions values (:id, :shot_id, :ordinal, :person, :at, :drafted, null, :spec)",
    ),
    "spec approved": ("update revisions set approved_by = :person where id = :id",),
    "version added": (_ADD_MEDIA, "insert into versions values (:id, :shot_id, :ordinal, :maker, :at, 0)"),
    "version removed": ("update versions set removed = 1 where id = :id",),
    "reference added": (_ADD_MEDIA, "insert into shot_references values (:id, :shot_id, :at, 0)"),
    "reference removed": ("update shot_references set removed = 1 where id = :id",),
    "media relinked": ("update media set path = :path, stamp = :stamp where id = :id",),
    "decode overridden": (
        "update media set decode = :decode, width = :width, height = :height where id = :id",
    ),
    "review requested": (
        """insert into reviews values (:id, :version_id, :revision_id, :judge, :models, :decode, :standing,
        'queued', null, :clock, :at, :clock, :clock)""",
    ),
    "review moved on": (
        """update reviews set status = :status, failure = :failure, moved = :clock,
        queued = case :status when 'queued' then :clock else queued end where id = :id""",
    ),
    "maker named": ("update versions set maker = :maker where id = :id",),
    "field overridden": (
        """insert into overrides values
        (:id, :review_id, :field_id, :verdict, :wrong, :person, :reason, :clock, :at)""",
    ),
    "consent given": ("insert or ignore into consents values (:destination, :person, :at)",),
    "setting changed": ("insert or replace into settings values (:name, :value)",),
    # These are read straight from the events.
    "score overridden": (),
    "ledger entry": (),
    "shot set up": (),
    "version approved": (),
}


def record(db: Db, project: Project, kind: Kind, shot_id: str | None, person: str = "", **data: Any) -> None:
    """Append an event and apply it. Call inside `Project.write`."""
    event = {
        "id": new_id(),
        "origin": project.origin,
        # A logical clock: later than everything that this copy has seen, whatever the wall clocks say.
        "clock": db.execute("select coalesce(max(clock), 0) + 1 from events").fetchone()[0],
        "at": now(),
        "rules": RULES_VERSION,
        "person": person,
        "shot_id": shot_id,
        "kind": kind,
        "data": json.dumps(data),
    }
    append(db, event)


def append(db: Db, event: dict[str, Any]) -> None:
    """Add a whole row of `events`. Appending a project's events in order rebuilds its state."""
    db.execute(
        "insert into events values (:id, :origin, :clock, :at, :rules, :person, :shot_id, :kind, :data)",
        event,
    )
    values = event | {
        name: json.dumps(value, sort_keys=True) if isinstance(value, dict) else value
        for name, value in json.loads(event["data"]).items()
    }
    for statement in _EFFECTS[event["kind"]]:
        db.execute(statement, values)


def events_in(db: Db, shot_id: str, kind: Kind) -> list[tuple[dict[str, Any], str, str]]:
    """The data, the person and the time of each, in order."""
    query = "select data, person, at from events where shot_id = ? and kind = ? order by clock, origin"
    return [(json.loads(data), person, at) for data, person, at in db.execute(query, (shot_id, kind))]


def changes_since(project: Project, mark: int) -> tuple[int, set[str]]:
    """A new mark, and the shots that any process has changed since `mark`. Start from 0."""
    query = "select shot_id, max(rowid) from events where rowid > ? group by shot_id"
    rows = project.read(lambda db: db.execute(query, (mark,)).fetchall())
    return max((row[1] for row in rows), default=mark), {row[0] for row in rows if row[0]}
