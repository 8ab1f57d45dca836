"""Adding, renaming and removing shots. Removing only hides a shot, and its history stays in the file."""

import itertools
import unicodedata

from core.errors import BadInput
from core.project.revisions import inherit_in
from core.project.storage.events import record, save_event
from core.project.storage.store import Db, Project, shared_id


def find_shot(project: Project, name: str) -> str | None:
    return project.read(lambda db: shot_named_in(db, name))


def ensure_shot(project: Project, name: str) -> str:
    """Return the id of the shot with this name, ignoring case. Add the shot if there is none."""
    return find_shot(project, name) or project.write(lambda db: ensure_shot_in(db, project, name))


def ensure_shot_in(db: Db, project: Project, name: str) -> str:
    shot_id = shot_named_in(db, name)
    if shot_id is None:
        shot_id = shared_id(db, "shots", _folded(name))
        # This is kept out of the shot's set-up, so that it never outranks a person's choice in a merge.
        start = {"without_film_judge": True} if project.holds_back_film_judge() else {}
        record(db, project, "shot added", shot_id, "", name=name.strip(), folded_name=_folded(name), **start)
        inherit_in(db, project, shot_id)
    return shot_id


def rename_shot(project: Project, shot_id: str, name: str, by: str) -> None:
    def rename(db: Db) -> None:
        if shot_named_in(db, name) not in (None, shot_id):
            raise BadInput(f"There is already a shot named '{name.strip()}'. Choose another name.")
        record(db, project, "shot renamed", shot_id, by, name=name.strip(), folded_name=_folded(name))

    project.write(rename)


def shot_names_in(db: Db) -> dict[str, str]:
    """Return every shot's name by its id, including those of removed shots."""
    return dict(map(tuple, db.execute("select id, name from shots")))


def former_names(project: Project) -> dict[str, set[str]]:
    """Return the name keys that each renamed shot used to have, by the shot's id."""
    query = """select shot_id, json_extract(data, '$.folded_name') as was
        from events join shots on shots.id = shot_id
        where kind in ('shot added', 'shot renamed') and was != folded_name"""
    former: dict[str, set[str]] = {}
    for shot_id, name in project.rows(query):
        former.setdefault(shot_id, set()).add(name)
    return former


def remove_shot(project: Project, shot_id: str, by: str) -> None:
    save_event(project, "shot removed", shot_id, by)


def tell_names_apart(db: Db) -> None:
    """Rename shots that share a name after a merge. The first keeps it, and the next is "name (2)"."""
    rows = db.execute("select id, given_name from shots where not removed order by named, id").fetchall()
    given = {_folded(name) for _, name in rows}
    taken: set[str] = set()
    update = "update shots set name = ?, folded_name = ? where id = ?"
    for shot_id, name in rows:
        numbered = (f"{name} ({number})" for number in itertools.count(2))
        free = (each for each in numbered if _folded(each) not in given | taken)
        shown = next(free) if _folded(name) in taken else name
        taken.add(_folded(shown))
        db.execute(update, (shown, _folded(shown), shot_id))


def shot_named_in(db: Db, name: str) -> str | None:
    query = "select id from shots where folded_name = ? and not removed"
    row = db.execute(query, (_folded(name),)).fetchone()
    return row[0] if row else None


def _folded(name: str) -> str:
    if not name.strip():
        raise BadInput("A shot's name cannot be empty. Give it one, such as sh010.")
    return name_key(name)


def name_key(name: str) -> str:
    """Return the form in which shots' names are compared, which ignores case and surrounding spaces."""
    return unicodedata.normalize("NFC", name.strip()).casefold()
