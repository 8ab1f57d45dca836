"""Checks for records from formats 1 and 2, which were saved without checksums.

They cannot show that a word in a note is the one that was typed. They do show that every record can be read,
and that the state is what the events add up to.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from typing import Any

from core.project.storage.checksums import DamagedRow, unsealed
from core.project.storage.damage import CONTENTS, SYMPTOMS, Db, check_blob, event_in_words, is_disk_trouble
from core.project.storage.events import KINDS, apply

# The columns that events alone decide. Names, numbers and paths are left out, because a merge changes them.
REPLAYED = {
    "shots": "id, given_name, named, removed",
    "revisions": "id, shot_id, author, at, drafted, approved_by, spec, own",
    "media": "id, name, kind, content, decode, width, height, frames",
    "versions": "id, shot_id, ordinal > 0, maker, at, pick, removed",
    "shot_references": "*",
    "reviews": "*",
    "overrides": "*",
    "heads": "*",
}


def check_older_events(db: Db) -> None:
    """Raise DamagedRow for an event that would be passed over or could not be read."""
    query = """select cast(data as blob), kind, at, name from events left join shots on shots.id = shot_id"""
    for data, kind, at, shot in db.execute(query).fetchall():
        with _reading(event_in_words(kind, at[:10], shot)):
            check_event(data.decode(), kind, at)


def check_event(data: str, kind: str, at: str) -> None:
    """Raise one of SYMPTOMS if an event's data, kind or time makes no sense."""
    json.loads(data)
    datetime.fromisoformat(at)
    KINDS.index(kind)


def check_older_records(db: Db) -> None:
    from core.project.revisions import house_spec_in

    with _reading("its history"):
        _check_state(db)
    for table in ("blobs", "pictures", "calls", "inventories", "frame_audits", "results"):
        with _reading(CONTENTS[table]):
            for row in db.execute(f"select * from {table}"):
                check_row(table, row)
    with _reading("the house spec"):
        house_spec_in(db)
    for shot_id, name in db.execute("select id, name from shots").fetchall():
        read_shot(db, shot_id, name)


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except SYMPTOMS as error:
        if is_disk_trouble(error):
            raise
        raise DamagedRow(f"{what} cannot be read") from error


def _check_state(db: Db) -> None:
    from core.project.storage.schema import empty_project

    with closing(empty_project()) as replayed:
        replayed.row_factory = sqlite3.Row
        events = db.execute("select * from events order by clock, origin").fetchall()
        replayed.executemany(f"insert into events values ({', '.join('?' * 10)})", events)
        for event in events:
            apply(replayed, dict(event))
        for table, columns in REPLAYED.items():
            query = f"select {columns} from {table}"
            if set(map(tuple, db.execute(query))) != set(map(tuple, replayed.execute(query))):
                raise DamagedRow("its shots, specs or reviews do not agree with its history")


def check_row(table: str, row: Mapping[str, Any]) -> None:
    """Raise DamagedRow, or one of SYMPTOMS, if a stored picture, reply or result cannot be read."""
    from core.judges.audit.findings import FrameAudit
    from core.judges.audit.inventory import Inventory
    from core.media.evidence.measurements import Measurements
    from core.models.calls import Call

    match table:
        case "blobs":
            check_blob(row["digest"], row["data"])
        case "pictures":
            Measurements.model_validate_json(row["measurements"])
        case "calls":
            Call.model_validate_json(unsealed(row["id"], row["body"]))
            datetime.fromisoformat(row["at"])
        case "inventories":
            Inventory.model_validate_json(unsealed(row["id"], row["body"]))
        case "frame_audits":
            FrameAudit.model_validate_json(unsealed(row["id"], row["body"]))
        case "results":
            json.loads(unsealed(row["id"], row["body"]))


def read_shot(db: Db, shot_id: str, name: str) -> None:
    """Raise DamagedRow unless the shot's specs, results, ledger and other history can all be read."""
    from core.ledger.replay import replay
    from core.project.juries import matches_in, rounds_in
    from core.project.reviews.ledgers import entries_in
    from core.project.reviews.results import review_in
    from core.project.revisions import revision_in
    from core.project.rubrics import plays_in
    from core.project.shots.rulings import film_record_in, rulings_in, score_overrides_in
    from core.project.shots.setups import setup_in

    with _reading(f"a spec of {name}"):
        for (revision_id,) in db.execute("select id from revisions where shot_id = ?", (shot_id,)).fetchall():
            revision_in(db, revision_id)
    with _reading(f"a review's result in {name}"):
        finished = """select reviews.id, judge from reviews join versions on versions.id = version_id
            where shot_id = ? and status = 'done'"""
        for review_id, judge in db.execute(finished, (shot_id,)).fetchall():
            (film_record_in if judge == "film" else review_in)(db, review_id)
    with _reading(f"a note or fix in {name}"):
        replay(entries_in(db, shot_id))
    with _reading(f"the history of {name}"):
        for read in (rulings_in, score_overrides_in, setup_in, rounds_in, matches_in, plays_in):
            read(db, shot_id)
