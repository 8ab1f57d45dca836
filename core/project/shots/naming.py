"""Adding, naming and removing shots. Removing hides a shot; its history stays in the file."""

import itertools
import unicodedata

from core.errors import BadInput
from core.project.revisions import inherit_in
from core.project.storage.events import record
from core.project.storage.store import Db, Project, shared_id


def find_shot(project: Project, name: str) -> str | None:
    return project.read(lambda db: shot_named_in(db, name))


def ensure_shot(project: Project, name: str) -> str:
    """The id of the shot of this name, whatever its case. It is made if there is none."""
    return find_shot(project, name) or project.write(lambda db: ensure_shot_in(db, project, name))


def ensure_shot_in(db: Db, project: Project, name: str) -> str:
    shot_id = shot_named_in(db, name)
    if shot_id is None:
        shot_id = shared_id(db, "shots", _folded(name))
        record(db, project, "shot added", shot_id, name=name.strip(), folded_name=_folded(name))
        inherit_in(db, project, shot_id)
    return shot_id


def rename_shot(project: Project, shot_id: str, name: str, by: str) -> None:
    def rename(db: Db) -> None:
        if shot_named_in(db, name) not in (None, shot_id):
            raise BadInput(f"There is already a shot named '{name.strip()}'. Choose another name.")
        record(db, project, "shot renamed", shot_id, by, name=name.strip(), folded_name=_folded(name))

    project.write(rename)


def remove_shot(project: Project, shot_id: str, by: str) -> None:
    project.write(lambda db: record(db, project, "shot removed", shot_id, by))


def tell_names_apart(db: Db) -> None:
    """After a merge two shots can have one name. The first to have it keeps it: the other is "name (2)"."""
    rows = db.execute("select id, given_name from shots where not removed order by named, id").fetchall()
    given = {_folded(name) for _, name in rows}
    taken: set[str] = set()
    for shot_id, name in rows:
        numbered = (
            each
            for number in itertools.count(2)
            if _folded(each := f"{name} ({number})") not in given | taken
        )
        shown = next(numbered) if _folded(name) in taken else name
        taken.add(_folded(shown))
        db.execute(
            "update shots set name = ?, folded_name = ? where id = ?", (shown, _folded(shown), shot_id)
        )


def shot_named_in(db: Db, name: str) -> str | None:
    row = db.execute(
        "select id from shots where folded_name = ? and not removed", (_folded(name),)
    ).fetchone()
    return row[0] if row else None


def _folded(name: str) -> str:
    if not name.strip():
        raise BadInput("A shot's name cannot be empty. Give it one, such as sh010.")
    return unicodedata.normalize("NFC", name.strip()).casefold()
