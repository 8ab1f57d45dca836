"""What an auditor, or code, says about each field. No total or recommendation is in here."""

from collections.abc import Iterable
from typing import Literal

from core.frozen import Frozen
from core.judges.audit.inventory import Inventory

Verdict = Literal["match", "mismatch", "unverifiable"]


def all_hold(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict on several claims that must all be true. No claims is silence."""
    found = set(verdicts)
    if "mismatch" in found:
        return "mismatch"
    return "match" if found == {"match"} else "unverifiable"


def any_holds(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict on alternatives, of which one is enough."""
    found = set(verdicts)
    if "match" in found:
        return "match"
    return "mismatch" if found == {"mismatch"} else "unverifiable"


def opposite_of(verdict: Verdict) -> Verdict:
    """The verdict on the denial of a claim."""
    if verdict == "unverifiable":
        return verdict
    return "mismatch" if verdict == "match" else "match"


class ClaimFinding(Frozen):
    """One plain claim that a statement was read as making."""

    reading: str  # shown to the artist, as "exactly 3 × green vase"
    observed: str
    lines: tuple[int, ...] = ()
    verdict: Verdict
    absence: bool = False  # the claim is that something is not there


class Finding(Frozen):
    field: str
    claims: tuple[ClaimFinding, ...]  # all must hold


class AuditorReply(Frozen):
    findings: tuple[Finding, ...] = ()
    cause: str | None = None  # the mismatching field that causes most of the others


class FrameAudit(Frozen):
    """All that is stored of one audited picture; its verdicts are recomputed from this."""

    frame: int | None = None  # None for a still
    seconds: float | None = None
    picture: str  # Pixels.digest of the copy that was judged
    inventory: Inventory
    in_code: tuple[Finding, ...] = ()  # measurements and quoted copy
    asked: tuple[str, ...] = ()  # the fields that were put to the auditor
    reply: AuditorReply = AuditorReply()
    # Fields with an `at` time are judged on their own frame alone: these are the ones that this frame is for.
    moment_of: tuple[str, ...] = ()
