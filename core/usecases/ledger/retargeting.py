"""Setting, correcting or clearing a note's target and values after it has been added."""

from collections.abc import Mapping

from core.errors import BadInput
from core.ledger import acts
from core.ledger.entries import Ask, Retargeted
from core.ledger.feedback.targets.corrections import CHANGE_FIELDS, LINK_FIELDS
from core.ledger.language.directions import direction_of
from core.ledger.model import Fix
from core.ledger.replay import replay
from core.ledger.sources import PERSON
from core.project.reviews.ledgers import append_in, entries_in, read_ledger
from core.project.shots.listing import list_shots
from core.project.storage.store import Db, Project
from core.task import Task
from core.usecases.ledger.moved_places import moved_requests


def retarget_note(
    project: Project, shot_id: str, fix_id: str, given: Mapping[str, str], by: str, *, clear: bool = False
) -> Fix:
    """`given` may hold a target, a direction, now and wanted. The rest is kept, unless `clear` is set."""
    fix = read_ledger(project, shot_id).fix(fix_id)
    if fix.source != PERSON:
        raise BadInput(f"{fix.id} is not a note. To rename a judge's target, merge it into another.")
    values = _corrected(fix, {name: value.strip() for name, value in given.items()}, clear)
    if values == {name: getattr(fix, name) for name in CHANGE_FIELDS}:
        return fix
    ask = Ask(**{name: getattr(fix, name) for name in Ask.model_fields} | values)
    (shot,) = list_shots(project, [shot_id])
    version = next((each for each in shot.versions if each.ordinal == fix.asked_in), None)
    moved = moved_requests(project, version, [ask], Task()) if version else {}

    def correct(db: Db) -> Fix:
        # The note is admitted again, into a ledger in which its old reading has replaced nothing.
        without = replay([*entries_in(db, shot_id), Retargeted(key=fix.key)])
        links = acts.note(without, fix.asked_in, ask, fix.by, moved).raised.model_dump(include=LINK_FIELDS)
        append_in(db, project, shot_id, Retargeted(key=fix.key, by=acts.named(by), **values, **links))
        return next(each for each in replay(entries_in(db, shot_id)).fixes if each.key == fix.key)

    return project.write(correct)


def _corrected(note: Ask, given: Mapping[str, str], clear: bool) -> dict[str, str]:
    values = note.change
    if clear or given.get("target") == "":
        values = dict.fromkeys(CHANGE_FIELDS, "")
    # A new value may say its own direction, and "10% bigger" cannot outlive a change to "smaller".
    if way := direction_of(given.get("wanted", "")):
        values["direction"] = way.word
    elif given.get("direction", note.direction) != note.direction and direction_of(values["wanted"]):
        values["wanted"] = ""
    values |= given
    return values | {"wanted": values["wanted"] or values["direction"]}
