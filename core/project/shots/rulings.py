"""People's rulings on a version: overrides of the film judge's scores, approvals and retakes."""

import json
from datetime import datetime

from core.judges.film.record import FilmRecord
from core.judges.measurement.judge import MeasuredFaults
from core.ledger.decisions import Retake, VersionRuling
from core.ledger.signoff import Approval
from core.project.records import ScoreOverride
from core.project.storage.events import events_in, record
from core.project.storage.store import Db, Project

_RESULT = "select body from results where review_id = ? order by finished desc"


def film_record_in(db: Db, review_id: str) -> FilmRecord:
    return FilmRecord.model_validate_json(db.execute(_RESULT, (review_id,)).fetchone()[0])


def measured_faults_in(db: Db, review_id: str) -> MeasuredFaults:
    return MeasuredFaults.model_validate_json(db.execute(_RESULT, (review_id,)).fetchone()[0])


def score_overrides_in(db: Db, shot_id: str) -> dict[str, tuple[ScoreOverride, ...]]:
    """Return a shot's score overrides by their version's id, oldest first."""
    found: dict[str, tuple[ScoreOverride, ...]] = {}
    for data, person, at in events_in(db, shot_id, "score overridden"):
        override = ScoreOverride(data["axis"], data["score"], person, data["reason"], at)
        found[data["version_id"]] = (*found.get(data["version_id"], ()), override)
    return found


def approve_in(db: Db, project: Project, shot_id: str, approval: Approval, key: str = "") -> None:
    """Rulings with the same `key` count as one, as when two copies of a project have read one reply."""
    body = approval.model_dump(mode="json", exclude={"by", "at"})
    record(db, project, "version approved", shot_id, approval.by, approval=body, **_keyed(key))


def ask_retake_in(db: Db, project: Project, shot_id: str, retake: Retake, key: str = "") -> None:
    body = retake.model_dump(mode="json", exclude={"by", "at"})
    record(db, project, "retake asked", shot_id, retake.by, retake=body, **_keyed(key))


def _keyed(key: str) -> dict[str, str]:
    return {"key": key} if key else {}


def take_back_in(db: Db, project: Project, shot_id: str, version_id: str, event_id: str, by: str) -> None:
    record(db, project, "decision taken back", shot_id, by, version_id=version_id, event_id=event_id)


def rulings_in(db: Db, shot_id: str) -> dict[str, VersionRuling]:
    """Return a shot's approvals and retakes by their event's id, oldest first, less those taken back."""
    query = """select id, kind, data, person, at from events where shot_id = ?
        and kind in ('version approved', 'retake asked', 'decision taken back') order by clock, origin"""
    found: dict[str, VersionRuling] = {}
    first_with_key: dict[str, str] = {}
    repeats: dict[str, str] = {}  # For each event whose key came before, the id of the one that counts.
    for event_id, kind, text, person, at in db.execute(query, (shot_id,)):
        data, made = json.loads(text), {"by": person, "at": datetime.fromisoformat(at)}
        if "key" in data and first_with_key.setdefault(data["key"], event_id) != event_id:
            repeats[event_id] = first_with_key[data["key"]]
            continue
        if kind == "version approved":
            found[event_id] = Approval.model_validate(data["approval"] | made)
        elif kind == "retake asked":
            found[event_id] = Retake.model_validate(data["retake"] | made)
        else:
            found.pop(repeats.get(data["event_id"], data["event_id"]), None)
    return found


def keyed_rulings_in(db: Db, shot_id: str) -> dict[str, str]:
    """Return, for each key, the id of the event that counts."""
    query = """select json_extract(data, '$.key'), id from events where shot_id = ?
        and kind in ('version approved', 'retake asked') order by clock desc, origin desc"""
    return {key: event_id for key, event_id in db.execute(query, (shot_id,)) if key}


def deciders_in(db: Db) -> list[str]:
    """Return everyone who has approved a version or sent one back, other than on a client's behalf."""
    query = """select distinct person from events where kind in ('version approved', 'retake asked')
        and coalesce(json_extract(data, '$.approval.client'), json_extract(data, '$.retake.client'), '')
        = ''"""
    return [row[0] for row in db.execute(query)]
