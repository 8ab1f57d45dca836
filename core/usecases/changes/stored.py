"""Keeping differences in the project, each as a copy of the newer version.

A copy's name holds the older version's content and decoding, and not its id or its round. So it stays right
through a merge, when a version arrives late or is removed, and when a decoding is changed.
"""

from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from core.errors import StorageError
from core.media.difference.model import RULES, Difference
from core.project.records import Media
from core.project.storage.store import Project, id_from
from core.usecases.originals.copies import copies_of

EXACT = "exact"
ROUGH = "rough"  # It was made without one of the originals.

_LOST = "lost"  # An original was missing when the two were compared.
_NOTHING_LEFT = "An original is gone or overwritten, and the project has no copy of it to compare."

# What could not be saved, or why it could not be made, for as long as the project is open.
_unsaved: WeakKeyDictionary[Project, dict[tuple[str, ...], Difference]] = WeakKeyDictionary()
_failures: WeakKeyDictionary[Project, dict[tuple[str, ...], str]] = WeakKeyDictionary()


@dataclass(frozen=True)
class VersionPair:
    """An older and a newer original, with the differences that are kept for them."""

    project: Project
    old: Media
    new: Media

    @property
    def key(self) -> tuple[str, ...]:
        return self.old.content, self.old.decode, self.new.content, self.new.decode

    def best(self) -> Difference | None:
        return self.get(EXACT) or self.get(ROUGH)

    def get(self, which: str) -> Difference | None:
        if body := copies_of(self.project, self.new).get(self._name(which)):
            return Difference.model_validate_json(body)
        return _unsaved.get(self.project, {}).get((*self.key, which))

    def keep(self, which: str, difference: Difference) -> None:
        """Save a difference. Only looking at a project never raises its format, and needs no write access."""
        if not self.project.has_older_format:
            with suppress(StorageError):
                body = difference.model_dump_json(exclude_defaults=True).encode()
                copies_of(self.project, self.new).keep({self._name(which): body})
                return
        _unsaved.setdefault(self.project, {})[*self.key, which] = difference

    @property
    def failure(self) -> str:
        """Why the two could not be compared. It is empty if nobody has tried."""
        return _failures.get(self.project, {}).get(self.key) or (_NOTHING_LEFT if self.get(_LOST) else "")

    def mark_lost(self) -> None:
        if not self.get(_LOST):
            self.keep(_LOST, Difference(matches=(), changes=()))

    def fail(self, why: str) -> None:
        _failures.setdefault(self.project, {})[self.key] = why

    def _name(self, which: str) -> str:
        return f"difference-{RULES}-{id_from(self.old.content, self.old.decode)}-{which}"
