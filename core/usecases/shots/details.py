"""Changing the details of one shot, or of many at once, by hand."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from core.errors import BadInput
from core.project.records import Shot
from core.project.shots.details import DETAIL_LABELS, details_in, set_details, set_details_in
from core.project.storage.store import Db, Project
from core.spec.sheets.values import read_date, read_detail
from core.spec.words import tidy
from core.usecases.reviewing.workspace import Workspace

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tomorrow": 1}
_WITHOUT_YEAR = re.compile(r"\d\d?(?:st|nd|rd|th)? ?[a-z]+\.?|[a-z]+\.? ?\d\d?(?:st|nd|rd|th)?|\d\d?/\d\d?")
_LATELY = timedelta(days=60)  # A date with no year is in the past only if it is this recent.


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
                changed[name] = read_detail(name, tidy(text))
        except BadInput as error:
            raise BadInput(f"{DETAIL_LABELS[name]}: {error}") from None
    return changed


def typed_due(text: str, today: date) -> str:
    """Return a due date in its stored form. Unlike one in a shot list, it may be told from today."""
    said = tidy(text).casefold()
    if said in _DAYS_AHEAD:
        return (today + timedelta(days=_DAYS_AHEAD[said])).isoformat()
    for number, weekday in enumerate(_WEEKDAYS):
        if len(said) >= 3 and weekday.startswith(said):
            return (today + timedelta(days=(number - today.weekday()) % 7)).isoformat()
    if _WITHOUT_YEAR.fullmatch(said):
        for year in (today.year - 1, today.year, today.year + 1):
            with suppress(BadInput):
                if (day := read_date(_in_year(said, year))) >= (today - _LATELY).isoformat():
                    return day
        return read_date(_in_year(said, today.year))  # This says what is wrong with it.
    return read_detail("due", tidy(text))


def _in_year(day: str, year: int) -> str:
    return f"{day}{'/' if '/' in day else ' '}{year}"


def save_details(workspace: Workspace, shot: Shot, changed: Mapping[str, str], by: str | None = None) -> None:
    set_details(workspace.project, shot.id, changed, workspace.person if by is None else by)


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
