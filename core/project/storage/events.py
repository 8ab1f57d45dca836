"""A project's history. Every change is an event, and the state tables are built by applying events."""

import json
import time
from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal, NamedTuple, get_args

from core.project.storage.arrivals import ORDERING_EVENTS, put_in_order
from core.project.storage.checksums import sealed_id
from core.project.storage.identity import RULES_VERSION
from core.project.storage.store import Db, Project, now

EventKind = Literal[
    "shot added",
    "shot renamed",
    "shot removed",
    "shot restored",
    "house spec set",
    "spec revised",
    "spec approved",
    "version added",
    "version removed",
    "part attached",
    "candidate added",
    "candidate picked",
    "candidate deleted",
    "reference added",
    "reference removed",
    "media relinked",
    "decode overridden",
    "review requested",
    "review moved on",
    "field overridden",
    "field answered",
    "score overridden",
    "ledger entry",
    "shot set up",
    "shot details set",
    "maker named",
    "version approved",
    "retake asked",
    "decision taken back",
    "dailies held",
    "reply read",
    "round begun",
    "round scored",
    "match begun",
    "match move",
    "candidate generated",
    "rubric saved",
    "rubric turn",
    "study begun",
    "study finished",
    "miss accepted",
    "consent given",
    "setting changed",
]
KINDS: tuple[EventKind, ...] = get_args(EventKind)

# Copies of a project give one shot, render or spec the same id, so inserts must ignore a merge's repeats.
_ADD_MEDIA = """insert or ignore into media values
    (:id, :name, :media_kind, :content, :path, :stamp, :decode, :width, :height, :frames)"""
_NEXT = "(select coalesce(max(ordinal), 0) + 1 from {} where shot_id = :shot_id)"
_NAME_MAKER = "update versions set maker = :maker where id = :id and maker = ''"

# The SQL that each kind of event runs on the state tables, with the event's data and columns as parameters.
_EFFECTS: dict[EventKind, tuple[str, ...]] = {
    **dict.fromkeys(KINDS, ()),  # A kind with no entry below is read straight from the events.
    "shot added": ("insert or ignore into shots values (:shot_id, :name, :folded_name, :name, :clock, 0)",),
    "shot renamed": (
        """update shots set name = :name, folded_name = :folded_name, given_name = :name, named = :clock
        where id = :shot_id""",
    ),
    "shot removed": ("update shots set removed = 1 where id = :shot_id",),
    "shot restored": ("update shots set removed = 0, named = :clock where id = :shot_id",),
    "spec revised": (
        f"""insert or ignore into revisions values
        (:id, :shot_id, {_NEXT.format("revisions")}, :person, :at, :drafted, null, :spec, :own)""",
    ),
    "spec approved": ("update revisions set approved_by = coalesce(approved_by, :person) where id = :id",),
    "version added": (
        _ADD_MEDIA,
        f"""insert or ignore into versions values
        (:id, :shot_id, {_NEXT.format("versions")}, :ordinal, :maker, :at, '', 0)""",
        _NAME_MAKER,
    ),
    "candidate added": (
        _ADD_MEDIA,
        "insert or ignore into versions values (:id, :shot_id, 0, 0, :maker, :at, '', 0)",
    ),
    "candidate picked": ("update versions set pick = :pick where id = :id",),
    "candidate deleted": ("update versions set removed = 1 where id = :id",),
    "version removed": ("update versions set removed = 1 where id = :id",),
    "reference added": (_ADD_MEDIA, "insert or ignore into shot_references values (:id, :shot_id, :at, 0)"),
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
        queued = case :status when 'queued' then :clock else queued end
        where id = :id and (status != 'done' or :status = 'done')""",
    ),
    "maker named": (_NAME_MAKER,),
    "field overridden": (
        """insert into overrides values
        (:id, :review_id, :field_id, :verdict, :wrong, :person, :reason, :clock, :at)""",
    ),
    "consent given": ("insert or ignore into consents values (:destination, :person, :at)",),
    "setting changed": ("insert or replace into settings values (:name, :value)",),
}


class StoredEvent(NamedTuple):
    data: dict[str, Any]
    by: str
    at: datetime


def record(
    db: Db, project: Project, kind: EventKind, shot_id: str | None, person: str = "", **data: Any
) -> None:
    """Append a new event and apply it. Call this inside `Project.write`."""
    (latest,) = db.execute("select coalesce(max(clock), 0) from events").fetchone()
    heads = db.execute("select event_id from heads where scope = ? order by event_id", (shot_id or kind,))
    body = json.dumps(data)
    event = {
        "id": sealed_id(body),
        "origin": project.origin,
        # The wall clock, so that work done apart merges in the order in which it was done. If that clock
        # is behind, the event still comes after everything that this copy has seen.
        "clock": max(latest + 1, time.time_ns() // 1000),
        "at": now(),
        "rules": RULES_VERSION,
        "person": person,
        "shot_id": shot_id,
        "kind": kind,
        "data": body,
        # The shot's latest events that the writer had seen. They tell a change of mind from a disagreement.
        "parents": json.dumps([row[0] for row in heads]),
    }
    append(db, event)


def save_event(project: Project, kind: EventKind, shot_id: str | None, person: str, **data: Any) -> None:
    """Record one event in a write of its own."""
    project.write(lambda db: record(db, project, kind, shot_id, person, **data))


def append(db: Db, event: Mapping[str, Any]) -> None:
    """Insert and apply a whole row of `events`. Appending all of them in order rebuilds the state."""
    row = ":id, :origin, :clock, :at, :rules, :person, :shot_id, :kind, :data, :parents"
    db.execute(f"insert into events values ({row})", event)
    apply(db, event)
    if event["kind"] in ORDERING_EVENTS:
        put_in_order(db, event["shot_id"])


def apply(db: Db, event: Mapping[str, Any]) -> None:
    """Update the state tables for an event that is already stored. Call `put_in_order` after the last."""
    scope = event["shot_id"] or event["kind"]
    seen = "delete from heads where scope = ? and event_id in (select value from json_each(?))"
    db.execute(seen, (scope, event["parents"]))
    db.execute("insert into heads values (?, ?)", (scope, event["id"]))
    values = dict(event) | {
        name: json.dumps(value, sort_keys=True) if isinstance(value, dict) else value
        for name, value in json.loads(event["data"]).items()
    }
    for statement in _EFFECTS[event["kind"]]:
        db.execute(statement, values)


def events_in(db: Db, shot_id: str | None, kind: EventKind) -> list[StoredEvent]:
    """Return a shot's events of one kind, oldest first. None selects the events of no shot."""
    query = "select data, person, at from events where shot_id is ? and kind = ? order by clock, origin"
    rows = db.execute(query, (shot_id, kind))
    return [StoredEvent(json.loads(data), person, datetime.fromisoformat(at)) for data, person, at in rows]


def changes_since(project: Project, mark: int | None) -> tuple[int, set[str]]:
    """Return a new mark, and the shots that any process has changed since `mark`, which starts as None."""
    if mark is None:
        return project.rows("select coalesce(max(rowid), 0) from events")[0][0], set()
    query = "select shot_id, max(rowid) from events not indexed where rowid > ? group by shot_id"
    rows = project.rows(query, mark)
    return max((row[1] for row in rows), default=mark), {row[0] for row in rows if row[0]}


def merged_since(project: Project, mark: int) -> bool:
    """Return whether any event since `mark` was written elsewhere, such as one brought by a merge."""
    query = "select 1 from events where rowid > ? and origin != ? limit 1"
    return bool(project.rows(query, mark, project.origin))
