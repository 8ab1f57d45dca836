"""Tells which rows and clips of a list that covers several shots or versions are about this one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.ledger.feedback.placing import Placer
from core.ledger.feedback.routing.names import ShotNames
from core.media.names.marks import split_at_mark
from core.media.names.words import meaning_of, task_in, words_in
from core.spec.words import key

OTHER_SHOT = "about another shot"

_NOT_THE_PICTURE = re.compile(r"\b(?:plates?|ref|audio|sound|sfx|wav|aiff?|mp3)\b")


@dataclass(frozen=True)
class ShotVersion:
    """The shot and the version that feedback is given on. With no shot, it is routed among `names`."""

    shot: str = ""
    number: int | None = None
    names: ShotNames | None = None  # All of the project's shots.

    @property
    def is_routed(self) -> bool:
        return self.names is not None and not self.shot

    def is_among(self, label: str) -> bool:
        return self.shot in self._shots_in(label)

    def is_another(self, label: str) -> bool:
        """Return whether a cell, a clip's name or a subject names only other shots of the project."""
        return bool(self._shots_in(label)) and not self.is_among(label)

    def _shots_in(self, label: str) -> set[str]:
        return {shot for each in self.names.in_label(label) for shot in each.shots} if self.names else set()

    def is_named_in(self, text: str) -> bool:
        return bool(self.shot) and f" {key(self.shot)} " in f" {key(text)} "

    def _is_named_without_task(self, text: str) -> bool:
        """Return whether the text names sh010 where the shot is sh010_comp, as a tracker's list does."""
        bare = " ".join(word for word in words_in(self.shot) if meaning_of(word) != "task")
        return not task_in(text) and ShotVersion(bare).is_named_in(text)

    def is_clip(self, name: str) -> bool:
        """Return whether a timeline's clip is this shot, and not a plate or a sound named after it."""
        if self.names and self.is_routed:
            return bool(self.names.in_label(name)) and not _NOT_THE_PICTURE.search(key(name))
        rest = r"(?:(?: \w+)? v\d+)?(?: (?:mov|mp4|mxf|mkv|webm))?"
        return bool(self.shot and re.fullmatch(re.escape(key(self.shot)) + rest, key(name)))

    def reasons_to_leave_out(self, rows: Sequence[tuple[str, str]], placer: Placer) -> list[str]:
        """Given each row's shot and version, return why it is left out, or "" if it is about this one."""
        if self.is_routed:
            return [""] * len(rows)
        shots = {shot for shot, _ in rows if shot}
        ours = set(filter(self.is_named_in, shots)) or set(filter(self._is_named_without_task, shots))
        if len(shots) > 1 and not ours and not any(map(self.is_another, shots)):
            placer.say(f"The list names {len(shots)} shots, but not {self.shot}. The rows of all are taken.")
        elsewhere = shots - ours if ours else set()
        numbers = [None if shot in elsewhere else version_number(version) for shot, version in rows]
        listed = {each for each in numbers if each is not None}
        taken = self.number if self.number in listed else max(listed, default=None)
        return [
            OTHER_SHOT if shot in elsewhere else "" if number in (None, taken) else f"not on version {taken}"
            for (shot, _), number in zip(rows, numbers, strict=True)
        ]


def version_number(version: str) -> int | None:
    """Read a cell that holds a version's bare number, or its name."""
    bare = re.match(r"\d{1,6}(?!\d)", version)
    return int(bare[0]) if bare else split_at_mark(version).number
