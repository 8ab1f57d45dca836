"""The auditor on a remote model. It is sent only text, and returns findings."""

from collections.abc import Sequence

from pydantic import Field

from core.judges.audit.barrier import AuditorInput
from core.judges.audit.findings import AuditorReply, ClaimFinding, Finding, Verdict
from core.judges.audit.inventory import Census, Inventory, Line, Trait
from core.judges.audit.remote.remarks import one_line
from core.models.calls import Journal
from core.models.remote.client import ModelClient
from core.models.remote.question import Question, fenced, prompt
from core.models.remote.replies.bounds import Limits, at_most_items, at_most_letters, in_turn
from core.models.remote.replies.schema import Reply
from core.spec.model import SpecField
from core.task import Task

_VERSION = "auditor-2"
# With more fields, the longest reply that a local model's grammar allows would not fit its output cap.
_FIELDS_A_CALL = 10
_MOST_PARTS = 8


class ClaimReply(Reply):
    absence: bool
    expected: str = at_most_letters(120)
    lines: list[int] = at_most_items(6)
    observed: str
    unlisted: bool
    verdict: Verdict


class FieldReply(Reply):
    field: str
    parts: list[ClaimReply] = Field(json_schema_extra={"minItems": 1, "maxItems": _MOST_PARTS})


class AuditorFindingsReply(Reply):
    findings: list[FieldReply] = at_most_items(_FIELDS_A_CALL)
    root_cause: str


class RemoteAuditor:
    def __init__(self, client: ModelClient) -> None:
        self._client = client

    def compare(self, given: AuditorInput, journal: Journal, task: Task) -> AuditorReply:
        findings: list[Finding] = []
        cause = None
        for start in range(0, len(given.fields), _FIELDS_A_CALL):
            task.report(start / len(given.fields), f"Asking {self._client.model.label} to compare")
            fields = given.fields[start : start + _FIELDS_A_CALL]
            reply = self._client.ask(_question(fields, given.inventory), AuditorFindingsReply, journal, task)
            names = {_loosely(field.name): field.name for field in fields}
            names |= {field.name: field.name for field in fields}
            findings += [
                Finding(field=name, claims=tuple(_claim(part, given.inventory) for part in report.parts))
                for report in reply.findings
                if (name := names.get(report.field) or names.get(_loosely(report.field)))
            ]
            cause = cause or names.get(_loosely(reply.root_cause))
        return AuditorReply(findings=tuple(findings), cause=cause)


def _question(fields: Sequence[SpecField], inventory: Inventory) -> Question:
    spec = fenced("spec", [{"field": field.name, "statement": field.expect} for field in fields])
    lines = fenced("inventory", list(inventory.text().split("\n")))
    text = f"{lines}\n\n{spec}\n\nCompare each field of the spec with the inventory."
    # A local model's grammar makes it report each field once, under its right name.
    limits: Limits = {
        "findings": in_turn([{"field": field.name} for field in fields]),
        "root_cause": {"enum": ["", *(field.name for field in fields)]},
    }
    return Question(
        role="auditor", prompt_version=_VERSION, instructions=prompt(_VERSION), text=text, limits=limits
    )


def _claim(part: ClaimReply, inventory: Inventory) -> ClaimFinding:
    verdict, observed = part.verdict, one_line(part.observed)
    rests_on_absence = part.unlisted or (part.absence and verdict == "match")
    cited = [line for number in part.lines if (line := inventory.line(number))]
    if verdict != "unverifiable" and rests_on_absence and not any(map(_could_show_absence, cited)):
        verdict, observed = "unverifiable", "not listed, but nothing says that it was looked for"
    elif verdict == "mismatch" and not part.absence and _only_recognised(cited):
        verdict, observed = "unverifiable", "only text recognition speaks against it, and it may have misread"
    return ClaimFinding(
        reading=one_line(part.expected),
        observed=observed,
        lines=tuple(dict.fromkeys(part.lines)),
        verdict=verdict,
        absence=part.absence,
    )


def _could_show_absence(line: Line) -> bool:
    """Return whether a line can prove an absence: a census, a "no", a measurement or a chosen trait."""
    denies = line.section != "tiles" and not {"no", "not", "none"}.isdisjoint(line.text.casefold().split())
    answers = line.negative or isinstance(line.fact, Census | Trait) or line.source == "measurement"
    return not line.uncertain and (answers or denies)


def _only_recognised(cited: Sequence[Line]) -> bool:
    return {line.source for line in cited if not line.uncertain} == {"text recognition"}


def _loosely(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())
