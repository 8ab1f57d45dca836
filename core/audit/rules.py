"""Settling an audit: pure functions from stored replies to verdicts and a recommendation."""

from collections.abc import Sequence
from typing import Literal

from pydantic import ConfigDict, Field

from core.audit.findings import ClaimFinding, Finding, FrameAudit, Verdict, all_hold, any_holds
from core.audit.inventory import Inventory
from core.frozen import Frozen
from core.spec.model import Spec, SpecField

Recommendation = Literal["accept", "review", "regenerate"]

_UNANSWERED = "the auditor gave no answer"


class Override(Frozen):
    """A person's verdict on a field, kept beside the model's."""

    model_config = ConfigDict(str_strip_whitespace=True)

    field: str
    verdict: Verdict
    by: str = Field(min_length=1)
    reason: str = Field(min_length=1)
    wrong: Literal["observation", "comparison"]


class FrameVerdict(Frozen):
    frame: int | None
    verdict: Verdict
    claims: tuple[ClaimFinding, ...]

    @property
    def deciding_claims(self) -> tuple[ClaimFinding, ...]:
        return tuple(claim for claim in self.claims if claim.verdict == self.verdict)

    @property
    def observed(self) -> str:
        return "; ".join(dict.fromkeys(claim.observed for claim in self.deciding_claims if claim.observed))

    @property
    def lines(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(number for claim in self.deciding_claims for number in claim.lines))


class FieldVerdict(Frozen):
    field: SpecField
    judged: Verdict  # before any override
    holds: Literal["somewhere", "throughout", "at"]
    sampled: tuple[FrameVerdict, ...]
    override: Override | None = None

    @property
    def verdict(self) -> Verdict:
        return self.override.verdict if self.override else self.judged

    @property
    def deciding(self) -> tuple[FrameVerdict, ...]:
        """The frames that the judged verdict rests on."""
        return tuple(frame for frame in self.sampled if frame.verdict == self.judged)


class AuditResult(Frozen):
    fields: tuple[FieldVerdict, ...]
    conformance: int | None
    checked: int
    recommendation: Recommendation
    reinforce: str | None

    @property
    def total(self) -> int:
        return len(self.fields)


def settle(spec: Spec, frames: Sequence[FrameAudit], overrides: Sequence[Override] = ()) -> AuditResult:
    """The result in force. `overrides` are oldest first; a field's last one stands."""
    latest = {override.field: override for override in overrides}
    fields = tuple(_settle_field(field, frames, latest.get(field.name)) for field in spec.fields)
    matches = sum(each.verdict == "match" for each in fields)
    checked = sum(each.verdict != "unverifiable" for each in fields)
    reinforce = _field_to_reinforce(fields, [frame.reply.cause for frame in frames])
    recommendation: Recommendation = "accept"
    if reinforce:
        recommendation = "regenerate"
    elif _needs_a_person(fields, checked, spec.coverage_floor):
        recommendation = "review"
    return AuditResult(
        fields=fields,
        # In integers, so that halves round up.
        conformance=(200 * matches + checked) // (2 * checked) if checked else None,
        checked=checked,
        recommendation=recommendation,
        reinforce=reinforce,
    )


def _needs_a_person(fields: Sequence[FieldVerdict], checked: int, floor: float) -> bool:
    if not checked or checked / len(fields) < floor:
        return True
    return any(each.field.required and each.verdict == "unverifiable" for each in fields)


def _field_to_reinforce(fields: Sequence[FieldVerdict], causes: Sequence[str | None]) -> str | None:
    failed = [each.field for each in fields if each.verdict == "mismatch" and not each.field.minor]
    # `min` keeps the first of equals, which is spec order.
    first = min(failed, key=lambda field: (-causes.count(field.name), not field.required), default=None)
    return first.name if first else None


def _settle_field(field: SpecField, frames: Sequence[FrameAudit], override: Override | None) -> FieldVerdict:
    timed = field.timing is not None and field.timing.mode == "at"
    sampled = tuple(
        _settle_frame(field, frame)
        for frame in frames
        if not timed or frame.frame is None or field.name in frame.moment_of
    )
    absence = any(claim.absence for frame in sampled for claim in frame.claims)
    holds = field.timing.mode if field.timing else "throughout" if absence else "somewhere"
    combine = any_holds if holds == "somewhere" else all_hold
    judged = combine(frame.verdict for frame in sampled)
    return FieldVerdict(field=field, judged=judged, holds=holds, sampled=sampled, override=override)


def _settle_frame(field: SpecField, frame: FrameAudit) -> FrameVerdict:
    claims = list(_claims_for(field, frame.in_code))
    if field.name in frame.asked:
        answered = [_if_cited(claim, frame.inventory) for claim in _claims_for(field, frame.reply.findings)]
        claims += answered or [
            ClaimFinding(reading=field.expect, observed=_UNANSWERED, verdict="unverifiable")
        ]
    verdict = all_hold(claim.verdict for claim in claims)
    return FrameVerdict(frame=frame.frame, verdict=verdict, claims=tuple(claims))


def _claims_for(field: SpecField, findings: Sequence[Finding]) -> list[ClaimFinding]:
    return [claim for finding in findings if finding.field == field.name for claim in finding.claims]


def _if_cited(claim: ClaimFinding, inventory: Inventory) -> ClaimFinding:
    """A decision stands only on a line that exists and is not uncertain."""
    cited = [line for number in claim.lines if (line := inventory.line(number))]
    verdict = claim.verdict if any(not line.uncertain for line in cited) else "unverifiable"
    return claim.model_copy(update={"lines": tuple(line.number for line in cited), "verdict": verdict})
