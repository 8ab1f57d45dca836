"""Merging two projects: the union of their records, and the state replayed from it.

The state depends only on which events there are, so merging twice, or the other way round, changes nothing.
"""

import json
import sqlite3
from collections.abc import Collection, Sequence
from pathlib import Path

from core.errors import BadInput
from core.media.decoder import media_files
from core.project.reviews.results import keep_summary
from core.project.shots.candidates import drop_unused_copies
from core.project.shots.naming import tell_names_apart
from core.project.storage.events import apply
from core.project.storage.store import Db, Project
from core.task import Task

_VERSIONS = "select id from versions where shot_id = :shot"
_MEDIA = f"{_VERSIONS} union select id from shot_references where shot_id = :shot"
_REVIEWS = f"select id from reviews where version_id in ({_VERSIONS})"
_REUSED = f"select call_id from reused_calls where review_id in ({_REVIEWS})"
# A shot's state, with each table before those that it refers to.
_STATE = {
    "summaries": f"review_id in ({_REVIEWS})",
    "overrides": f"review_id in ({_REVIEWS})",
    "reviews": f"version_id in ({_VERSIONS})",
    "media": f"id in ({_MEDIA})",
    **dict.fromkeys(("versions", "shot_references", "revisions"), "shot_id = :shot"),
    "shots": "id = :shot",
    "heads": "scope = :shot",
}
# The library's references belong to no shot, and a film review names those that it was compared with.
_CONTENTS = f"""select content from media where id in ({_MEDIA})
    union select json_extract(value, '$.content') from results, json_each(body, '$.comparisons')
    where review_id in ({_REVIEWS})
    union select value from events, json_each(data, '$.pictures') where shot_id = :shot"""
# Rounds, matches and runs of a generator own calls as reviews do.
_OWNERS = "select json_extract(data, '$.id') from events where shot_id = :shot"
# Events of no shot. Studies only come with a whole project.
_SHARED = ("house spec set", "rubric saved")
_STUDIES = ("study begun", "study finished", "miss accepted")


def merge_in(
    db: Db,
    project: Project,
    theirs: Db,
    source: Project,
    shots: Sequence[str],
    task: Task,
    *,
    copies: bool = True,
) -> set[str]:
    """Gives the ids of the shots that gained events. A rehearsal has no need of the `copies`.

    A project's settings, and its consent to send pictures anywhere, stay its own.
    """
    db.execute("pragma defer_foreign_keys = on")
    changed = set()
    try:
        whole = not _left_out(theirs, shots)
        for kind in (*_SHARED, *(_STUDIES if whole else ())):
            if _copy(db, theirs, "events", f"shot_id is null and kind = '{kind}'"):
                db.execute("delete from heads where scope = ?", (kind,))
                _replay(db, f"shot_id is null and kind = '{kind}'", "")
        for done, shot_id in enumerate(shots):
            task.report(done / len(shots), f"Merging shot {done + 1} of {len(shots)}")
            if _merge_shot(db, project, theirs, source, shot_id):
                changed.add(shot_id)
            if copies:
                _copy_pictures(db, theirs, shot_id, task)
        _copy_calls(db, theirs, shots, whole=whole)
        tell_names_apart(db)
        drop_unused_copies(db)
        if db.execute("pragma foreign_key_check").fetchone():
            raise sqlite3.IntegrityError("a row refers to one that is not there")
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError, KeyError, TypeError, ValueError) as error:
        raise BadInput(
            f"{source.path.name} is damaged, or has been edited by hand ({error}). Ask for another copy. "
            "Nothing was merged."
        ) from error
    return changed


def _merge_shot(db: Db, project: Project, theirs: Db, source: Project, shot_id: str) -> bool:
    if not _copy(db, theirs, "events", "shot_id = :shot", shot_id):
        return False
    values = {"shot": shot_id}
    # Where an original lies differs from machine to machine, so what this copy knows is kept.
    whereabouts = f"select id, path, stamp from media where id in ({_MEDIA})"
    places = {row[0]: (row[1], row[2]) for row in db.execute(whereabouts, values)}
    for media_id, path, stamp in theirs.execute(whereabouts, values):
        if media_id not in places or not _is_there(project.absolute(places[media_id][0])):
            nearby = (source.absolute(path), project.absolute(path))
            if found := next(filter(_is_there, nearby), None if media_id in places else nearby[1]):
                places[media_id] = project.relative(found), stamp
    for table, rows in _STATE.items():
        db.execute(f"delete from {table} where {rows}", values)
    _replay(db, "shot_id = :shot", shot_id)
    db.executemany(
        "update media set path = ?, stamp = ? where id = ?", [(*at, key) for key, at in places.items()]
    )
    for table in ("frame_audits", "results", "inventories"):
        _copy(db, theirs, table, f"review_id in ({_REVIEWS})", shot_id)
    audits = f"{_REVIEWS} and judge = 'audit' and status = 'done'"
    for (review_id,) in db.execute(audits, values).fetchall():
        keep_summary(db, review_id)
    return True


def _replay(db: Db, which: str, shot_id: str) -> None:
    query = f"select * from events where {which} order by clock, origin"
    for event in db.execute(query, {"shot": shot_id}).fetchall():
        apply(db, dict(event))


def _copy_calls(db: Db, theirs: Db, shots: Sequence[str], *, whole: bool) -> None:
    """A draft's calls and a study's belong to no shot, so they only come with a `whole` project."""
    for shot_id in shots:
        _copy(db, theirs, "calls", f"review_id in ({_OWNERS}) or id in ({_REUSED})", shot_id)
        _copy(db, theirs, "reused_calls", f"review_id in ({_REVIEWS})", shot_id)
    if whole:
        _copy(db, theirs, "calls", "review_id is null")
        studies = "select json_extract(data, '$.id') from events where kind = 'study begun'"
        _copy(db, theirs, "calls", f"review_id in ({studies})")


def _copy_pictures(db: Db, theirs: Db, shot_id: str, task: Task) -> None:
    for table in ("pictures", "copies"):
        for row in theirs.execute(f"select * from {table} where content in ({_CONTENTS})", {"shot": shot_id}):
            task.check()
            if (
                _insert(db, table, row)
                and not db.execute("select 1 from blobs where digest = ?", (row["digest"],)).fetchone()
            ):
                _insert(
                    db,
                    "blobs",
                    theirs.execute("select * from blobs where digest = ?", (row["digest"],)).fetchone(),
                )


def _copy(db: Db, theirs: Db, table: str, which: str, shot_id: str = "") -> int:
    """How many of those rows were new."""
    return sum(
        _insert(db, table, row)
        for row in theirs.execute(f"select * from {table} where {which}", {"shot": shot_id})
    )


def _insert(db: Db, table: str, row: sqlite3.Row) -> int:
    return db.execute(
        f"insert or ignore into {table} values ({', '.join('?' * len(row))})", tuple(row)
    ).rowcount


def _left_out(theirs: Db, shots: Collection[str]) -> bool:
    query = "select 1 from shots where id not in (select value from json_each(?))"
    return theirs.execute(query, (json.dumps(list(shots)),)).fetchone() is not None


def _is_there(path: Path) -> bool:
    try:
        return all(each.exists() for each in media_files(path)[:1])
    except (BadInput, OSError):
        return False
