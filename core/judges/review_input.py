"""What a judge is given for one review. These protocols keep the project file out of its sight."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from core.ledger.entries import Entry
from core.ledger.model import Fix
from core.media.difference.model import Difference
from core.media.encoding import Encoding
from core.media.evidence.model import Evidence
from core.media.faults.levels import CheckLevel
from core.media.faults.model import RULES, Inspection
from core.media.info import MediaInfo
from core.media.judged import Footage, ReviewPicture
from core.media.masks import Mask
from core.models.calls import Journal
from core.spec.model import Spec
from core.task import Task


class JudgedMedia(Protocol):
    """A version or a reference. Whatever is read from its original is also kept in the project."""

    id: str
    name: str
    file_name: str  # Its name on the disk now, with #### for a sequence. No model may be shown it.
    content: str  # The hash of the file.
    is_still: bool

    @property
    def info(self) -> MediaInfo: ...

    def encoding(self, task: Task) -> Encoding:
        """Return how the file is encoded. If an earlier release added it, this needs the original."""

    def evidence(self, task: Task) -> Evidence:
        """Return a film's measured facts. The first call decodes the whole film."""

    def known_evidence(self) -> Evidence | None:
        """Return a film's measured facts only if they have been gathered already."""

    def inspection(self, task: Task) -> Inspection:
        """Return what the checks for render faults find. A film is read once for this and its evidence."""

    def footage(self, task: Task) -> Footage: ...

    def pictures(self, frames: Iterable[int], task: Task) -> list[ReviewPicture]:
        """Return review-size copies of these frames, in order. A still has one frame, numbered 0."""

    def keep_frames(self, frames: Iterable[int | None], task: Task) -> None:
        """Keep the frames that fixes point at, for their before and after. A lost original is no error."""


class ReviewMemory(Journal, Protocol):
    """The calls that were made, and the description that each observer gave of each picture."""

    def find(self, picture: str, observer: str) -> Any: ...

    def keep(self, picture: str, observer: str, inventory: Any) -> None: ...


class ShotHistory(Protocol):
    """What the project knows of the version's shot. Each part is only read when a judge asks for it."""

    def memory(self, *, afresh: bool = False) -> ReviewMemory:
        """Return the review's journal. With `afresh`, the replies of other reviews are not reused."""

    def round_and_entries(self) -> tuple[int, Sequence[Entry]]:
        """Return the version's round and the ledger's entries. An older version's arrival moves both."""

    def versions(self) -> Sequence[JudgedMedia]:
        """Return the shot's versions, oldest first."""

    def difference(self, task: Task) -> Difference | None:
        """Return what changed since the previous version, outside the masks. None if nothing can be told."""

    def rechecked(self, fixes: Sequence[Fix], task: Task) -> tuple[Fix, ...]:
        """Return these fixes, the open ones with their `recheck` on this version. Its frames are kept."""

    def placed(self, fixes: Sequence[Fix], round: int) -> dict[str, Fix]:
        """Return, by key, the fixes whose picture can be followed into a round, at their places there."""

    def version_of(self, round: int) -> JudgedMedia | None:
        """Return the version of a round, such as a recheck's `since`, even if it has been removed."""

    def references(self) -> Sequence[JudgedMedia]:
        """Return the shot's references, oldest first."""

    def keep_footage(self, content: str, footage: Footage) -> None:
        """Copy a film from the user's library into the project, which must stand alone."""


@dataclass(frozen=True)
class ReviewInput:
    media: JudgedMedia
    spec: Spec  # Empty where the shot has none.
    judges: Sequence[str]  # Every judge that the shot has chosen for this version.
    masks: tuple[Mask, ...]
    film_kind: str  # The kind of film, which picks references from the library.
    reference_dials: Mapping[str, Sequence[str]]  # What each reference is compared on, by its id.
    shot: ShotHistory
    check_levels: Mapping[str, CheckLevel] = field(default_factory=dict)  # By target. The rest are "usual".

    @property
    def checks_basis(self) -> list[str]:
        """The edition of the checks and their levels. If either changes, faults are judged anew."""
        levels = sorted(f"{check}={level}" for check, level in self.check_levels.items())
        return [f"checks {RULES}", *levels]
