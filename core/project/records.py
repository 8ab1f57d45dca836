"""The records that are read out of a project. Ids are UUIDs, while names and numbers are for display."""

from dataclasses import astuple, dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from core.frozen import Frozen
from core.judges.audit.findings import FrameAudit
from core.judges.audit.rules import AuditResult, EyeVerdict, Override, Recommendation
from core.judges.film.axes import Axis
from core.judges.panel import ModelNames
from core.ledger.rechecks.carried import CarriedFrom
from core.ledger.sources import JudgeName
from core.media.info import MediaKind
from core.models.calls import Call
from core.models.standing import Standing
from core.project.shots.details import NO_DETAILS, ShotDetails
from core.spec.model import Spec
from core.version_name import VersionName

# "interrupted" is never stored: it is a queued or running review that no living process holds.
ReviewStatus = Literal["queued", "running", "interrupted", "cancelled", "failed", "done"]
Pick = Literal["", "kept", "dropped"]


@dataclass(frozen=True)
class Media:
    """An original file, as it was when it was added. It has the same id as its version or reference."""

    id: str
    name: str
    kind: MediaKind
    path: Path
    content: str  # The hash of the file.
    stamp: str  # Sizes and times, which show cheaply that the file has not changed.
    decode: str  # the overrides in force, as JSON
    width: int
    height: int
    frames: int
    project_folder: Path = Path()  # The OCIO config in `decode` is found from here.


class Summary(Frozen):
    """The headline figures of an audit, for lists."""

    recommendation: Recommendation
    reinforce: str | None
    conformance: int | None
    checked: int
    total: int
    mismatched: tuple[str, ...]  # field ids
    needs_a_person: bool = False  # It would need a look even if its mismatches were dismissed.
    # These are as in AuditResult.
    by_eye: int = 0
    answered_by: tuple[str, ...] = ()
    contested: tuple[str, ...] = ()
    rejected_by_eye: bool = False
    unverified: tuple[str, ...] = ()  # The names of the fields that are left.
    # Whether each model was asked. A summary from before format 4 does not say.
    observed: bool = True
    compared: bool = True

    @property
    def left(self) -> int:
        return self.total - self.checked - self.by_eye


@dataclass(frozen=True)
class Review:
    id: str
    version_id: str
    revision_id: str  # empty where a film was judged with no spec
    models: ModelNames
    decode: str
    standing: Standing
    status: ReviewStatus
    failure: str | None
    at: datetime
    summary: Summary | None  # of an audit, once done
    judge: JudgeName = "audit"

    @property
    def credited(self) -> ModelNames:
        """The models that were asked. An audit asks neither for what code can decide."""
        if self.summary is None:
            return self.models
        asked = {"observer": self.summary.observed, "auditor": self.summary.compared}
        return self.models.model_copy(update={role: "" for role, was in asked.items() if not was})

    @property
    def credited_standing(self) -> Standing:
        """How far its result can be trusted. What code alone decided owes nothing to a model's standing."""
        return "calibrated" if self.summary and not self.credited.named else self.standing

    @property
    def provisional(self) -> bool:
        return self.credited_standing == "provisional"


@dataclass(frozen=True)
class Version:
    id: str
    shot_id: str
    ordinal: int  # Its position in the shot, which is its round in the ledger. It is 0 for a candidate.
    maker: str
    at: datetime
    media: Media
    all_reviews: tuple[Review, ...]  # by every judge, newest first
    name: VersionName | None = None  # A candidate has none.
    renumbered: str = ""  # A remark that gives its earlier label, if that has changed.
    pick: Pick = ""  # of a candidate

    @property
    def label(self) -> str:
        """Its name on screen: "v003", or the file's name for a candidate, which has no number yet."""
        return self.name.label if self.name else self.media.name

    @property
    def number(self) -> int:
        """The whole number in its label. Both v003 and v003.1 have 3, so it does not identify a version."""
        return self.name.whole if self.name else 0

    @property
    def reviews(self) -> tuple[Review, ...]:
        """Its audits, newest first."""
        return self.reviews_by("audit")

    @property
    def review(self) -> Review | None:
        return self.in_force("audit")

    @property
    def provisional(self) -> bool:
        """Whether its audit is provisional."""
        return self.review is not None and self.review.provisional

    def reviews_by(self, judge: JudgeName) -> tuple[Review, ...]:
        return tuple(review for review in self.all_reviews if review.judge == judge)

    def newest(self, judge: JudgeName) -> Review | None:
        return next(iter(self.reviews_by(judge)), None)

    def in_force(self, judge: JudgeName) -> Review | None:
        """Return that judge's newest finished review."""
        return next((review for review in self.reviews_by(judge) if review.status == "done"), None)


@dataclass(frozen=True)
class Shot:
    id: str
    name: str
    versions: tuple[Version, ...]  # oldest first
    references: tuple[Media, ...]
    revision_id: str | None  # the approved spec in force
    has_draft: bool
    # Fields that had failed and were then changed or removed.
    changed_after_review: tuple[str, ...]
    names: tuple[VersionName, ...] = ()  # By ordinal, including those of removed versions.
    details: ShotDetails = NO_DETAILS

    def name_of(self, round: int) -> VersionName:
        """Return the name of the version that a round of the ledger stands for."""
        # A ledger that was read a moment after the shot may have one round more.
        return self.names[min(round, len(self.names)) - 1] if round and self.names else VersionName(0)

    def version_before(self, version: Version) -> Version | None:
        return next((each for each in reversed(self.versions) if each.ordinal < version.ordinal), None)

    def version_called(self, written: str) -> Version | None:
        """Return the version with a label, such as v007, or the newest one with a bare number, such as 7.

        If no version has ever had that number, return the 7th. A removed version is never returned.
        """
        name = VersionName.read(written)
        if name is None:
            return None
        if not name.part and all(each.whole != name.whole for each in self.names):
            found = [each for each in self.versions if each.ordinal == name.whole]
        elif written.strip().isdigit():
            found = [each for each in self.versions if each.number == name.whole]
        else:
            found = [each for each in self.versions if each.name == name]
        return found[-1] if found else None


@dataclass(frozen=True)
class Revision:
    id: str
    shot_id: str
    ordinal: int
    spec: Spec
    own: Spec  # The spec without what it inherits from the house spec.
    author: str
    at: datetime
    drafted: bool
    approved_by: str | None

    @property
    def approved(self) -> bool:
        return self.approved_by is not None


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*map(sum, zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True)
class KeptCall:
    call: Call
    at: datetime
    reused: bool  # made by an earlier review, and so not paid for again


@dataclass(frozen=True)
class KeptOverride:
    override: Override
    at: datetime


@dataclass(frozen=True)
class KeptAnswer:
    id: str
    field: str
    verdict: EyeVerdict | None  # None takes an answer back
    by: str
    at: datetime
    stands: bool  # no later answer or override has taken its place
    carried: CarriedFrom | None = None


@dataclass(frozen=True)
class ScoreOverride:
    axis: Axis
    score: int
    by: str
    reason: str
    at: datetime


@dataclass(frozen=True)
class ReviewDetail:
    """An audit with everything that its result rests on."""

    review: Review
    revision: Revision
    frames: tuple[FrameAudit, ...]
    overrides: tuple[KeptOverride, ...]  # oldest first
    answers: tuple[KeptAnswer, ...]  # oldest first
    result: AuditResult | None  # once done
    usage: Usage
