"""Changing the details of one shot, or of many at once, by hand."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from core.errors import BadInput
from core.project.records import Shot
from core.project.shots.details import DETAIL_LABELS, details_in, set_details_in
from core.project.storage.store import Db, Project
from core.spec.sheets.values import read_detail
from core.spec.words import tidy
from core.usecases.shots.due_dates import typed_due


@dataclass(frozen=True)
class DetailEdit:
    shot_id: str
    name: str
    before: str
    after: str


def typed_details(shot: Shot, typed: Mapping[str, str]) -> dict[str, str]:
    """Return the details that a person has changed, in their stored form. An empty one is to be cleared."""
    changed = {}
    for name, text in typed.items():
        try:
            if tidy(text) != getattr(shot.details, name):
                is_due = name == "due"
                changed[name] = typed_due(text, date.today()) if is_due else read_detail(name, tidy(text))
        except BadInput as error:
            raise BadInput(f"{DETAIL_LABELS[name]}: {error}") from None
    return changed


def edit_details(
    project: Project, shot_ids: Collection[str], wanted: Mapping[str, str], by: str
) -> list[DetailEdit]:
    """Give all the shots these stored values in one transaction, and return what that changed."""

    def edit(db: Db) -> list[DetailEdit]:
        before = details_in(db, shot_ids)
        for shot_id in before:
            set_details_in(db, project, shot_id, wanted, by)
        edits = (
            DetailEdit(shot_id, name, getattr(details, name), value)
            for shot_id, details in before.items()
            for name, value in wanted.items()
        )
        return [each for each in edits if each.before != each.after]

    return project.write(edit) if wanted else []


def undo_details(project: Project, edits: Sequence[DetailEdit], by: str) -> list[DetailEdit]:
    """Put back what the edits replaced. Return those that are left because they have been changed since."""

    def undo(db: Db) -> list[DetailEdit]:
        now, left = details_in(db, {each.shot_id for each in edits}), []
        for each in edits:
            if getattr(now[each.shot_id], each.name) == each.after:
                set_details_in(db, project, each.shot_id, {each.name: each.before}, by)
            else:
                left.append(each)
        return left

    return project.write(undo)
