"""Finding conflicts, where two people decided one thing differently without seeing each other's decision.

Conflicts are derived from the events, so every copy finds the same ones. The later decision is in force until
a person resolves the conflict by deciding that thing once more.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from core.project.reviews.answers import EyeQuestion
from core.project.revisions import revision_in
from core.project.storage.store import Db, Project

Topic = Literal[
    "spec",
    "house spec",
    "name",
    "removal",
    "set-up",
    "detail",
    "decoding",
    "field",
    "score",
    "fix",
    "decision",
]

# Events that show that someone still wants the shot, and so conflict with its removal.
_WORK = ("version added", "candidate added", "shot restored", "version approved", "retake asked")
WRITING = ("noted", "commented", "replied")  # The ledger entries that show the same.
# A person's ledger entries that close a fix, and those that leave it open.
_CLOSING = ("fixed", "stale", "dismissed", "intended")
_OPENING = ("still", "restored")


@dataclass(frozen=True)
class Decision:
    event_id: str
    kind: str
    data: dict[str, Any] = field(hash=False)
    by: str
    at: datetime


@dataclass(frozen=True)
class Conflict:
    shot_id: str | None  # None for the house spec.
    topic: Topic
    sides: tuple[Decision, ...]  # Oldest first, and no two alike.
    detail: str = ""  # Which of the shot's details, where that is the topic.


@dataclass(frozen=True)
class _Choice:
    decision: Decision
    value: object
    bit: int  # Identifies the event by its place in the shot's history.
    seen: int  # The bits of every event that its writer had seen.


def list_conflicts(project: Project) -> list[Conflict]:
    def read(db: Db) -> list[Conflict]:
        query = """select distinct shot_id from events where shot_id is not null
            group by shot_id, parents having count(*) > 1"""
        shots = sorted(row[0] for row in db.execute(query))
        return [each for shot_id in (None, *shots) for each in conflicts_in(db, shot_id)]

    return project.read(read)


def conflicts_in(db: Db, shot_id: str | None) -> list[Conflict]:
    scope = "shot_id = :shot" if shot_id else "shot_id is null and kind = 'house spec set'"
    forked = f"select 1 from events where {scope} group by parents having count(*) > 1"
    if not db.execute(forked, {"shot": shot_id}).fetchone():
        return []
    seen: dict[str, int] = {}
    about: dict[tuple[Topic, object], list[_Choice]] = defaultdict(list)
    rows = db.execute(f"select * from events where {scope} order by clock, origin", {"shot": shot_id})
    for place, row in enumerate(rows.fetchall()):
        before = 0
        for parent in json.loads(row["parents"]):
            before |= seen.get(parent, 0)
        seen[row["id"]] = before | 1 << place
        at = datetime.fromisoformat(row["at"])
        decision = Decision(row["id"], row["kind"], json.loads(row["data"]), row["person"], at)
        for topic, subject, value in _choices_of(db, decision):
            about[topic, subject].append(_Choice(decision, value, 1 << place, before))
    found = [
        Conflict(shot_id, topic, _standing_decisions(said), str(subject) * (topic == "detail"))
        for (topic, subject), said in about.items()
    ]
    removed = db.execute("select 1 from shots where id = ? and removed", (shot_id,)).fetchone()
    return [each for each in found if len(each.sides) > 1 and (each.topic == "removal") == bool(removed)]


def _standing_decisions(said: list[_Choice]) -> tuple[Decision, ...]:
    """Return the decisions that no later decider had seen, one for each distinct value."""
    overtaken = 0
    for each in said:
        overtaken |= each.seen
    # Two copies that approved the very same revision made one decision, which either may have moved past.
    passed = {
        each.decision.data["id"]
        for each in said
        if each.bit & overtaken and each.decision.kind == "spec approved"
    }
    standing = [
        each for each in said if not each.bit & overtaken and each.decision.data.get("id") not in passed
    ]
    # Taking a decision back overtakes what its writer had seen, and decides nothing itself.
    standing = [each for each in standing if each.decision.kind != "decision taken back"]
    last = {json.dumps(each.value, sort_keys=True): each for each in standing}
    return tuple(each.decision for each in sorted(last.values(), key=lambda each: each.bit))


def _choices_of(db: Db, decision: Decision) -> Iterator[tuple[Topic, object, object]]:
    """Yield what an event decides, as its topic, the subject within that topic, and the chosen value."""
    data = decision.data
    if decision.kind in _WORK or data.get("entry", {}).get("kind") in WRITING:
        yield "removal", None, "kept"
    match decision.kind:
        case "shot removed":
            yield "removal", None, "removed"
        case "shot renamed":
            yield "name", None, data["name"]
        case "shot set up":
            yield "set-up", None, data["setup"]
        case "shot details set":
            yield from (("detail", name, value) for name, value in data["details"].items())
        case "house spec set":
            yield "house spec", None, data["spec"]
        case "spec approved":
            query = "select own from revisions where id = ?"
            own = json.loads(db.execute(query, (data["id"],)).fetchone()[0])
            # A shot that only inherited the house spec has decided nothing.
            if own["fields"]:
                yield "spec", None, own | {"fields": [each | {"id": None} for each in own["fields"]]}
        case "decode overridden":
            yield "decoding", data["id"], data["decode"]
        case "version approved" if data["approval"]["kind"] == "signed off":
            yield "decision", data["approval"]["version_id"], "approved"
        case "retake asked":
            yield "decision", data["retake"]["version_id"], "retake"
        case "decision taken back":
            yield "decision", data["version_id"], None
        case "score overridden":
            yield "score", (data["version_id"], data["axis"]), data["score"]
        case "field overridden" | "field answered":
            query = "select version_id, decode, revision_id from reviews where id = ?"
            version_id, decode, revision_id = db.execute(query, (data["review_id"],)).fetchone()
            fields = revision_in(db, revision_id).spec.fields
            asked = next(each for each in fields if each.id == data["field_id"])
            yield "field", EyeQuestion.of(version_id, decode, asked), data["verdict"] or "unverifiable"
        case "ledger entry":
            word = data["entry"].get("mark", data["entry"]["kind"])
            if word in _CLOSING + _OPENING:
                yield "fix", data["entry"]["key"], word in _CLOSING
