"""Stores what production knows of a shot: where it belongs, who has it, when it is due, and its cut.

An event holds only the details that changed, so two copies that changed different details merge into both.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from datetime import date

from core.project.storage.events import record
from core.project.storage.store import Db, Project
from core.wording import dotted

# The details that say where a shot belongs. A render's path can give these too.
PLACES = ("episode", "sequence", "task")
_CUT = ("cut_in", "cut_out", "duration", "cut_order")


@dataclass(frozen=True)
class ShotDetails:
    """Each detail is empty until someone gives it. One that could not be understood is kept as typed."""

    episode: str = ""
    sequence: str = ""
    task: str = ""  # The department's step, such as anim or comp.
    assignee: str = ""
    due: str = ""  # A date such as 2027-03-04.
    cut_in: str = ""  # A frame number or a timecode, as are the next two.
    cut_out: str = ""
    duration: str = ""
    cut_order: str = ""  # Its place among the shots of its sequence, as a number.

    def given(self) -> dict[str, str]:
        """Return the details that are not empty, by name."""
        return {name: value for name, value in asdict(self).items() if value}

    def as_json(self) -> dict[str, str | int | None]:
        """Return every detail, with None for an empty one and a number for a whole number."""
        return {
            name: int(value) if name in _CUT and re.fullmatch(r"-?[0-9]{1,9}", value) else value or None
            for name, value in asdict(self).items()
        }

    @property
    def due_date(self) -> date | None:
        with suppress(ValueError):
            return date.fromisoformat(self.due)
        return None

    @property
    def past_due(self) -> bool:
        return self.due_date is not None and self.due_date < date.today()

    @property
    def due_words(self) -> str:
        return f"{day.day} {day:%b %Y}" if (day := self.due_date) else self.due

    @property
    def place(self) -> str:
        """The episode and sequence together, as in "E01 / SQ02"."""
        return " / ".join(filter(None, (self.episode, self.sequence)))

    @property
    def cut(self) -> str:
        """The cut in words, as in "1001–1048 (48 frames)"."""
        dash = " – " if ":" in self.cut_in or self.cut_out.startswith("-") else "–"
        ends = f"{self.cut_in}{dash}{self.cut_out}" if self.cut_in or self.cut_out else ""
        length = self.duration + " frames" * self.duration.isdecimal()
        return f"{ends} ({length})" if ends and length else ends or length

    @property
    def summary(self) -> str:
        said = {"assigned to": self.assignee, "due": self.due_words, "cut": self.cut}
        return dotted(self.place, self.task, *(f"{word} {text}" for word, text in said.items() if text))


NO_DETAILS = ShotDetails()
DETAIL_LABELS = {each.name: each.name.replace("_", " ").capitalize() for each in fields(ShotDetails)}


def details_in(db: Db, shot_ids: Collection[str]) -> dict[str, ShotDetails]:
    """Return each shot's details by its id, in one query."""
    query = """select shot_id, data from events where shot_id in (select value from json_each(?))
        and kind = 'shot details set' order by clock, origin"""
    said: dict[str, dict[str, str]] = defaultdict(dict)
    for shot_id, data in db.execute(query, (json.dumps(list(shot_ids)),)):
        said[shot_id] |= json.loads(data)["details"]
    return {shot_id: ShotDetails(**said[shot_id]) for shot_id in shot_ids}


def set_details(project: Project, shot_id: str, wanted: Mapping[str, str], by: str) -> bool:
    """Set the details that `wanted` names, where an empty value clears one. Return whether any changed."""
    return bool(wanted) and project.write(lambda db: set_details_in(db, project, shot_id, wanted, by))


def set_details_in(db: Db, project: Project, shot_id: str, wanted: Mapping[str, str], by: str) -> bool:
    before = asdict(details_in(db, [shot_id])[shot_id])
    changed = {name: value for name, value in wanted.items() if value != before[name]}
    if changed:
        record(db, project, "shot details set", shot_id, by, details=changed)
    return bool(changed)
