"""Reads people's answers by eye. Each is an event that belongs to one picture and one statement."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from core.judges.audit.fixes import field_fix
from core.judges.audit.rules import EyeAnswer, EyeVerdict, yes_or_no
from core.ledger.entries import Answered
from core.ledger.rechecks.carried import CarriedFrom
from core.project.records import KeptAnswer
from core.project.revisions import revision_in
from core.project.storage.store import Db
from core.spec.model import SpecField

_ANSWERS = """select events.id, events.person, events.at, events.clock, events.data
    from events join reviews on reviews.id = json_extract(events.data, '$.review_id')
    where shot_id = (select shot_id from versions where id = :version) and kind = 'field answered'
        and version_id = :version
    order by events.clock, origin"""


@dataclass(frozen=True)
class EyeQuestion:
    """What a person is asked: whether this picture, decoded this way, meets these words."""

    version_id: str
    decode: str
    field_id: str | None
    expect: str
    timing: str

    @classmethod
    def of(cls, version_id: str, decode: str, field: SpecField) -> "EyeQuestion":
        timing = field.timing.model_dump_json() if field.timing else ""
        return cls(version_id, decode, field.id, field.expect, timing)


@dataclass(frozen=True)
class Given:
    """One answer, or the taking back of one, with the reviews that asked its question."""

    event_id: str
    verdict: EyeVerdict | None
    frame: int | None
    by: str
    at: datetime
    asked_by: dict[str, SpecField]  # the field as each review has it, by review id, oldest first
    stands: bool  # no later answer or override has taken its place
    carried: CarriedFrom | None


def given_in(db: Db, version_id: str) -> list[Given]:
    """Return every answer on a version, oldest first."""
    rows = db.execute(_ANSWERS, {"version": version_id}).fetchall()
    if not rows:
        return []
    fields_of = cache(lambda revision_id: revision_in(db, revision_id).spec.fields)
    questions: dict[tuple[str, str | None], EyeQuestion] = {}
    askers: dict[EyeQuestion, dict[str, SpecField]] = {}
    audits = "select id, revision_id, decode from reviews where version_id = ? and judge = 'audit'"
    for review_id, revision_id, decode in db.execute(f"{audits} order by clock", (version_id,)).fetchall():
        for field in fields_of(revision_id):
            question = questions[review_id, field.id] = EyeQuestion.of(version_id, decode, field)
            askers.setdefault(question, {})[review_id] = field
    overrides = db.execute(
        """select review_id, field_id, overrides.clock from overrides join reviews on reviews.id = review_id
        where version_id = ? order by overrides.clock""",
        (version_id,),
    )
    overridden = {questions[review_id, field_id]: clock for review_id, field_id, clock in overrides}
    said = [json.loads(row["data"]) for row in rows]
    asked = [questions[data["review_id"], data["field_id"]] for data in said]
    last = {question: row["id"] for question, row in zip(asked, rows, strict=True)}
    return [
        Given(
            event_id=row["id"],
            verdict=data["verdict"],
            frame=data["frame"],
            by=row["person"],
            at=datetime.fromisoformat(row["at"]),
            asked_by=askers[question],
            stands=last[question] == row["id"] and row["clock"] > overridden.get(question, 0),
            carried=CarriedFrom.model_validate(data["carried"]) if "carried" in data else None,
        )
        for row, data, question in zip(rows, said, asked, strict=True)
    ]


def answers_in(db: Db, version_id: str, review_id: str) -> tuple[KeptAnswer, ...]:
    """Return every answer to this review's questions, even those given on another review that asked them."""
    return tuple(
        KeptAnswer(each.event_id, field.name, each.verdict, each.by, each.at, each.stands, each.carried)
        for each in given_in(db, version_id)
        if (field := each.asked_by.get(review_id))
    )


def in_force(kept: Iterable[KeptAnswer]) -> list[EyeAnswer]:
    return [
        EyeAnswer(field=each.field, verdict=each.verdict, by=each.by, at=each.at, carried=each.carried)
        for each in kept
        if each.stands and each.verdict
    ]


def answer_entry(round: int, given: Given, *, late: bool) -> Answered | None:
    """Return an answer's ledger entry. Taking one back has none: the earlier entry just stops standing."""
    if given.verdict is None:
        return None
    field = list(given.asked_by.values())[-1]
    who = f"{given.by}; {given.carried.words}" if given.carried else given.by
    now = f"{yes_or_no(given.verdict).capitalize()}, by eye ({who})"
    return Answered(
        round=round,
        by=given.by,
        at=given.at,
        raised=field_fix(field, now, given.frame),
        holds=given.verdict == "match",
        reviews=tuple(given.asked_by) if given.stands else (),
        late=late,
    )
