"""A shot's differences, as the rules for rechecks ask for them."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from core.media.difference.model import Difference
from core.media.evidence.model import Span
from core.media.masks import Mask
from core.media.pixels import Box
from core.project.records import Media, Shot
from core.project.shots.listing import versions_in
from core.project.shots.setups import shot_setup
from core.project.storage.store import Project
from core.task import Task
from core.usecases.changes.comparing import compare_frames, compare_versions
from core.usecases.changes.searching import FrameSearch
from core.usecases.changes.stored import VersionPair
from core.usecases.originals.copies import media_info, stored_evidence

NOT_YET = "The two versions have not been compared yet."


@dataclass
class KeptDifferences:
    """Implements ShotDifferences. It only reads, unless it has a task with which to make what it lacks."""

    project: Project
    shot: Shot
    task: Task | None = None
    _read: dict[tuple[int, int], Difference | None] = field(default_factory=dict)
    _made: set[tuple[int, int]] = field(default_factory=set)
    _searches: dict[tuple[int, int], FrameSearch] = field(default_factory=dict)
    _edges: dict[int, tuple[int, ...]] = field(default_factory=dict)

    @cached_property
    def rounds(self) -> list[int]:
        return [version.ordinal for version in self.shot.versions]

    @cached_property
    def masks(self) -> tuple[Mask, ...]:
        return shot_setup(self.project, self.shot.id).masks

    def known(self, old: int, new: int) -> Difference | None:
        if (old, new) not in self._read:
            pair = self._pair(old, new)
            self._read[old, new] = pair.best() if pair else None
        return self._read[old, new]

    def needed(self, old: int, new: int) -> Difference | None:
        if self.task and (old, new) not in self._made and (pair := self._pair(old, new)):
            self._made.add((old, new))
            self._read[old, new] = compare_versions(pair, self.task)
        return self.known(old, new)

    def of_frame(self, old: int, new: int, before: int, after: int) -> Difference | None:
        pair = self._pair(old, new)
        return compare_frames(pair, before, after, self.task) if pair else None

    def searched(self, old: int, new: int, frame: int, region: Box | None) -> Difference | None:
        pair = self._pair(old, new)
        if pair is None or "still" in (pair.old.kind, pair.new.kind):
            return None
        return self._searches.setdefault((old, new), FrameSearch(pair, self.task)).around(frame, region)

    def shot_around(self, round: int, frame: int) -> Span | None:
        if round not in self._edges:
            self._edges[round] = self._edges_of_shots(round)
        shots = (
            Span(first=first, last=end - 1) for first, end in pairwise(self._edges[round]) if first < end
        )
        return next((each for each in shots if each.first <= frame <= each.last), None)

    def why_not(self, old: int, new: int) -> str:
        pair = self._pair(old, new)
        if pair and (pair.old.kind == "still") != (pair.new.kind == "still"):
            return "A still cannot be compared with a film."
        return (pair and pair.failure) or NOT_YET

    def media_of(self, round: int) -> Media | None:
        """Return a round's original, even if its version has been removed, since its notes remain."""
        return self._shown.get(round) or self._removed.get(round)

    def _edges_of_shots(self, round: int) -> tuple[int, ...]:
        if (media := self.media_of(round)) and (evidence := stored_evidence(self.project, media)):
            info = media_info(self.project, media)
            return info.first_frame, *evidence.cuts, info.last_frame + 1
        return ()

    def _pair(self, old: int, new: int) -> VersionPair | None:
        before, after = self.media_of(old), self.media_of(new)
        return VersionPair(self.project, before, after) if before and after else None

    @cached_property
    def _shown(self) -> dict[int, Media]:
        return {version.ordinal: version.media for version in self.shot.versions}

    @cached_property
    def _removed(self) -> dict[int, Media]:
        condition, values = "shot_id = :shot and removed and ordinal", {"shot": self.shot.id}
        removed = self.project.read(lambda db: versions_in(db, self.project, condition, values))
        return {version.ordinal: version.media for version in removed}
