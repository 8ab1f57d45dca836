"""The embedded auditor: reads each statement into claims, and checks them against the inventory's text."""

from collections import Counter

from core.judges.audit.barrier import AuditorInput
from core.judges.audit.embedded import things
from core.judges.audit.embedded.auditing.checks import Checker, ClaimResult
from core.judges.audit.embedded.auditing.claims import (
    Amount,
    Claim,
    Coloured,
    Every,
    Narrowed,
    Not,
    Placed,
    SceneClaim,
)
from core.judges.audit.embedded.auditing.reader import read_field
from core.judges.audit.findings import AuditorReply, ClaimFinding, Finding
from core.models.calls import Journal
from core.task import Task

_MOST_QUOTED = 3


class EmbeddedAuditor:
    """It is code alone, and asks no model."""

    def compare(self, given: AuditorInput, journal: Journal, task: Task) -> AuditorReply:
        checker = Checker(given.inventory)
        findings = []
        failed: dict[str, list[Claim]] = {}
        for done, field in enumerate(given.fields):
            task.report(done / len(given.fields), "Comparing with the spec")
            # That a colour is somewhere in the picture is worth saying only when it is not.
            results = {
                claim: result
                for claim in read_field(field)
                if (result := checker.check(claim)).verdict == "mismatch" or not isinstance(claim, Coloured)
            }
            findings.append(
                Finding(field=field.name, claims=tuple(_finding(*pair) for pair in results.items()))
            )
            failed[field.name] = [claim for claim, result in results.items() if result.verdict == "mismatch"]
        return AuditorReply(findings=tuple(findings), cause=_cause(failed))


def _finding(claim: Claim, result: ClaimResult) -> ClaimFinding:
    lines = list({line.number: line for line in result.lines}.values())
    quoted = " ".join(line.wording for line in lines[:_MOST_QUOTED])
    return ClaimFinding(
        reading=str(claim),
        observed=result.note or quoted or "The observer says nothing of this.",
        lines=tuple(line.number for line in lines),
        verdict=result.verdict,
        absence=isinstance(claim, Not | Narrowed)
        or (isinstance(claim, Amount) and claim.quantity.least == 0),
    )


def _cause(failed: dict[str, list[Claim]]) -> str | None:
    """A miscounted thing fails the fields about it; the wrong medium fails those about the scene."""
    explained: Counter[str] = Counter()
    for name, claims in failed.items():
        counted = {
            things.canonical(each.phrase.noun)
            for each in claims
            if isinstance(each, Amount) and not each.phrase.traits
        }
        medium = any(isinstance(each, SceneClaim) and each.topic == "medium" for each in claims)
        for other, theirs in failed.items():
            about = {
                things.canonical(each.phrase.noun)
                for each in theirs
                if isinstance(each, Amount | Every | Placed)
            }
            scenic = any(isinstance(each, SceneClaim) for each in theirs)
            if other != name and (counted & about or (medium and scenic)):
                explained[name] += 1
    return explained.most_common(1)[0][0] if explained else None
