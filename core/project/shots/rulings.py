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


def approve_in(db: Db, project: Project, shot_id: str, approval: Approval) -> None:
    body = approval.model_dump(mode="json", exclude={"by", "at"})
    record(db, project, "version approved", shot_id, approval.by, approval=body)


def ask_retake_in(db: Db, project: Project, shot_id: str, retake: Retake) -> None:
    body = retake.model_dump(mode="json", exclude={"by", "at"})
    record(db, project, "retake asked", shot_id, retake.by, retake=body)


def take_back_in(db: Db, project: Project, shot_id: str, version_id: str, event_id: str, by: str) -> None:
    record(db, project, "decision taken back", shot_id, by, version_id=version_id, event_id=event_id)


def rulings_in(db: Db, shot_id: str) -> dict[str, VersionRuling]:
    """Return a shot's approvals and retakes by their event's id, oldest first, less those taken back."""
    query = """select id, kind, data, person, at from events where shot_id = ?
        and kind in ('version approved', 'retake asked', 'decision taken back') order by clock, origin"""
    found: dict[str, VersionRuling] = {}
    for event_id, kind, text, person, at in db.execute(query, (shot_id,)):
        data, made = json.loads(text), {"by": person, "at": datetime.fromisoformat(at)}
        if kind == "version approved":
            found[event_id] = Approval.model_validate(data["approval"] | made)
        elif kind == "retake asked":
            found[event_id] = Retake.model_validate(data["retake"] | made)
        else:
            found.pop(data["event_id"], None)
    return found
