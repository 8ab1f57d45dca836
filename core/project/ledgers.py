"""A shot's ledger is its events of one kind, replayed."""

from collections.abc import Callable
from datetime import datetime

from pydantic import TypeAdapter

from core.ledger.entries import Entry
from core.ledger.model import Ledger
from core.ledger.replay import replay
from core.project.events import events_in, record
from core.project.store import Db, Project

_ENTRY: TypeAdapter[Entry] = TypeAdapter(Entry)


def read_ledger(project: Project, shot_id: str) -> Ledger:
    return replay(read_entries(project, shot_id))


def read_entries(project: Project, shot_id: str) -> list[Entry]:
    return project.read(lambda db: entries_in(db, shot_id))


def act(project: Project, shot_id: str, decide: Callable[[Ledger, int], Entry]) -> Ledger:
    """Append what `decide` makes of the ledger and the newest version's ordinal, as they are this instant."""

    def append(db: Db) -> Ledger:
        append_in(db, project, shot_id, decide(replay(entries_in(db, shot_id)), newest_round(db, shot_id)))
        return replay(entries_in(db, shot_id))

    return project.write(append)


def entries_in(db: Db, shot_id: str) -> list[Entry]:
    """An entry's round is its version's ordinal today, which a merge may have changed."""
    query = "select id, ordinal from versions where shot_id = ? and ordinal"
    rounds = {version_id: {"round": ordinal} for version_id, ordinal in db.execute(query, (shot_id,))}
    return [
        _ENTRY.validate_python(
            data["entry"]
            | rounds.get(data["version_id"], {})
            | {"by": person, "at": datetime.fromisoformat(at)}
        )
        for data, person, at in events_in(db, shot_id, "ledger entry")
    ]


def append_in(db: Db, project: Project, shot_id: str, entry: Entry) -> None:
    body = entry.model_dump(mode="json", exclude={"by", "at"}, exclude_defaults=True) | {"kind": entry.kind}
    query = "select max(id) from versions where shot_id = ? and ordinal and ordinal = ?"
    (version_id,) = db.execute(query, (shot_id, body.get("round"))).fetchone()
    record(db, project, "ledger entry", shot_id, entry.by, entry=body, version_id=version_id)


def newest_round(db: Db, shot_id: str) -> int:
    query = "select coalesce(max(ordinal), 0) from versions where shot_id = ? and not removed"
    return int(db.execute(query, (shot_id,)).fetchone()[0])
