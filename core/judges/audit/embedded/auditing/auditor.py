"""The embedded auditor, which is all code and asks no model."""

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
from core.judges.audit.inventory import quote_lines
from core.models.calls import Journal
from core.task import Task


class EmbeddedAuditor:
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
            claims = tuple(_finding(claim, result) for claim, result in results.items())
            findings.append(Finding(field=field.name, claims=claims))
            failed[field.name] = [claim for claim, result in results.items() if result.verdict == "mismatch"]
        return AuditorReply(findings=tuple(findings), cause=_cause(failed))


def _finding(claim: Claim, result: ClaimResult) -> ClaimFinding:
    lines = list({line.number: line for line in result.lines}.values())
    forbids = isinstance(claim, Not | Narrowed) or (isinstance(claim, Amount) and claim.quantity.least == 0)
    return ClaimFinding(
        reading=str(claim),
        observed=result.note or quote_lines(lines) or "The observer says nothing of this.",
        lines=tuple(line.number for line in lines),
        verdict=result.verdict,
        absence=forbids,
    )


def _cause(failed: dict[str, list[Claim]]) -> str | None:
    """Return the failed field that explains most others, by miscounting their thing or by a wrong medium."""
    explained: Counter[str] = Counter()
    for name, claims in failed.items():
        amounts = (each.phrase for each in claims if isinstance(each, Amount))
        counted = {things.canonical(phrase.noun) for phrase in amounts if not phrase.traits}
        medium = any(isinstance(each, SceneClaim) and each.topic == "medium" for each in claims)
        for other, theirs in failed.items():
            phrases = (each.phrase for each in theirs if isinstance(each, Amount | Every | Placed))
            about = {things.canonical(phrase.noun) for phrase in phrases}
            scenic = any(isinstance(each, SceneClaim) for each in theirs)
            if other != name and (counted & about or (medium and scenic)):
                explained[name] += 1
    return explained.most_common(1)[0][0] if explained else None
