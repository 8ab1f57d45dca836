"""What is read out of a project. Ids are UUIDs; names and ordinals are for display."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from core.audit.findings import FrameAudit, Verdict
from core.audit.rules import AuditResult, Override, Recommendation
from core.frozen import Frozen
from core.models.calls import Call
from core.spec.model import Spec

MediaKind = Literal["still", "sequence", "film"]
# "interrupted" is never stored: it is a queued or running review that no living process holds.
ReviewStatus = Literal["queued", "running", "interrupted", "cancelled", "failed", "done"]
Standing = Literal["calibrated", "not calibrated", "provisional"]


@dataclass(frozen=True)
class Media:
    """An original, as it was when it was added. It shares its id with its version or reference."""

    id: str
    name: str
    kind: MediaKind
    path: Path
    content: str  # the hash of its bytes
    stamp: str  # sizes and times, which say cheaply that the bytes are still the same
    decode: str  # the overrides in force, as JSON
    width: int
    height: int
    frames: int


class Summary(Frozen):
    """The headline of a result, for lists."""

    recommendation: Recommendation
    reinforce: str | None
    conformance: int | None
    checked: int
    total: int
    mismatched: tuple[str, ...]  # field ids


class Models(Frozen):
    """Who a review asks, by name. Never an address or a key."""

    observer: str
    auditor: str
    # The observer's settings and protocol, hashed: a review is only resumed with the same ones.
    protocol: str


@dataclass(frozen=True)
class Review:
    id: str
    version_id: str
    revision_id: str
    models: Models
    decode: str
    standing: Standing
    status: ReviewStatus
    failure: str | None
    at: datetime
    summary: Summary | None  # once done

    @property
    def provisional(self) -> bool:
        return self.standing == "provisional"


@dataclass(frozen=True)
class Version:
    id: str
    shot_id: str
    ordinal: int
    maker: str
    at: datetime
    media: Media
    reviews: tuple[Review, ...]  # newest first

    @property
    def label(self) -> str:
        return f"v{self.ordinal:03d}"

    @property
    def review(self) -> Review | None:
        """The review in force: the newest that finished."""
        return next((review for review in self.reviews if review.status == "done"), None)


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


@dataclass(frozen=True)
class Revision:
    id: str
    shot_id: str
    ordinal: int
    spec: Spec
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
class ReviewDetail:
    review: Review
    revision: Revision
    frames: tuple[FrameAudit, ...]
    overrides: tuple[KeptOverride, ...]  # oldest first
    result: AuditResult | None  # once done
    usage: Usage

    def verdict_of(self, field_id: str | None) -> Verdict | None:
        """For lining up two reviews whose specs name a field differently."""
        fields = self.result.fields if self.result else ()
        return next((each.verdict for each in fields if each.field.id == field_id), None)
