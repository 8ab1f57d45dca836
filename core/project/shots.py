"""Adding, naming and removing shots. Removing hides a shot; its history stays in the file."""

import unicodedata

from core.errors import BadInput
from core.project.events import record
from core.project.store import Db, Project, new_id


def find_shot(project: Project, name: str) -> str | None:
    return project.read(lambda db: _named(db, name))


def ensure_shot(project: Project, name: str) -> str:
    """The id of the shot of this name, whatever its case. It is made if there is none."""
    return find_shot(project, name) or project.write(lambda db: ensure_shot_in(db, project, name))


def ensure_shot_in(db: Db, project: Project, name: str) -> str:
    shot_id = _named(db, name)
    if shot_id is None:
        shot_id = new_id()
        record(db, project, "shot added", shot_id, name=name.strip(), folded_name=_folded(name))
    return shot_id


def rename_shot(project: Project, shot_id: str, name: str, by: str) -> None:
    def rename(db: Db) -> None:
        if _named(db, name) not in (None, shot_id):
            raise BadInput(f"There is already a shot named '{name.strip()}'. Choose another name.")
        record(db, project, "shot renamed", shot_id, by, name=name.strip(), folded_name=_folded(name))

    project.write(rename)


def remove_shot(project: Project, shot_id: str, by: str) -> None:
    project.write(lambda db: record(db, project, "shot removed", shot_id, by))


def _named(db: Db, name: str) -> str | None:
    row = db.execute(
        "select id from shots where folded_name = ? and not removed", (_folded(name),)
    ).fetchone()
    return row[0] if row else None


def _folded(name: str) -> str:
    if not name.strip():
        raise BadInput("A shot's name cannot be empty. Give it one, such as sh010.")
    return unicodedata.normalize("NFC", name.strip()).casefold()
