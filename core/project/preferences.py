"""A project's own settings, and its people's consent to send its pictures to an address."""

import hashlib
import json

from core.project.storage.events import save_event
from core.project.storage.store import Project

_PLAYABLE_COPIES = "playable copies"


def keeps_playable_copies(project: Project) -> bool:
    rows = project.rows("select value from settings where name = ?", _PLAYABLE_COPIES)
    return bool(rows and json.loads(rows[0][0]))


def set_keeps_playable_copies(project: Project, keep: bool, by: str) -> None:
    save_event(project, "setting changed", None, by, name=_PLAYABLE_COPIES, value=json.dumps(keep))


def has_consent(project: Project, address: str) -> bool:
    query = "select 1 from consents where destination = ?"
    return project.read(lambda db: db.execute(query, (_destination(address),)).fetchone()) is not None


def give_consent(project: Project, address: str, by: str) -> None:
    """Record that this project's pictures may be sent to `address`."""
    if not has_consent(project, address):
        save_event(project, "consent given", None, by, destination=_destination(address))


def _destination(address: str) -> str:
    # Addresses belong to the user's own settings, so the project keeps only enough to recognise one.
    return hashlib.sha256(address.encode()).hexdigest()
