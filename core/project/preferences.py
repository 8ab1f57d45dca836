"""What a project's people have decided for it: its settings, and where its pictures may be sent."""

import hashlib
import json

from core.project.storage.events import record
from core.project.storage.store import Project

_PLAYABLE_COPIES = "playable copies"


def keeps_playable_copies(project: Project) -> bool:
    query = "select value from settings where name = ?"
    row = project.read(lambda db: db.execute(query, (_PLAYABLE_COPIES,)).fetchone())
    return bool(row and json.loads(row[0]))


def set_keeps_playable_copies(project: Project, keep: bool, by: str) -> None:
    data = {"name": _PLAYABLE_COPIES, "value": json.dumps(keep)}
    project.write(lambda db: record(db, project, "setting changed", None, by, **data))


def has_consent(project: Project, address: str) -> bool:
    query = "select 1 from consents where destination = ?"
    return project.read(lambda db: db.execute(query, (_destination(address),)).fetchone()) is not None


def give_consent(project: Project, address: str, by: str) -> None:
    """Record that this project's pictures may be sent to `address`."""
    if not has_consent(project, address):
        destination = _destination(address)
        project.write(lambda db: record(db, project, "consent given", None, by, destination=destination))


def _destination(address: str) -> str:
    # Addresses belong to the user's own settings, so the project keeps only enough to recognise one.
    return hashlib.sha256(address.encode()).hexdigest()
