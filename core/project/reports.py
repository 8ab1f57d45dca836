"""Each judge's result, put into the ledger's words."""

from collections.abc import Sequence

from core.audit.findings import FrameAudit
from core.audit.rules import AuditResult, FieldVerdict
from core.film.faults import Fault
from core.film.rules import FilmVerdict
from core.ledger.admission import JudgeMark, JudgeRequest, film_report
from core.ledger.entries import Ask, Checked, Entry, Raised, Report
from core.media.pixels import Box
from core.project.records import MeasuredFaults


def audit_report(round: int, result: AuditResult, frames: Sequence[FrameAudit], provisional: bool) -> Report:
    raised, checked = [], []
    for each in result.fields:
        key, seen = f"audit:{each.field.id}", _seen(each)
        if each.verdict == "mismatch":
            raised.append(Raised(key=key, ask=_field_ask(each, frames)))
        elif each.verdict == "match":
            checked.append(Checked(key=key, mark="fixed", evidence=seen, now=seen))
        else:
            checked.append(Checked(key=key, mark="unchecked", evidence=seen))
    findings = {"checked": tuple(checked), "raised": tuple(raised)}
    return Report(round=round, source="audit", provisional=provisional, **findings)


def measurement_report(round: int, measured: MeasuredFaults) -> Report:
    raised = [_fault_raised(fault, excused=False) for fault in measured.faults]
    raised += [_fault_raised(fault, excused=True) for fault in measured.intended]
    return Report(round=round, source="measurement", raised=tuple(raised))


def verdict_report(entries: Sequence[Entry], round: int, verdict: FilmVerdict, rate: float | None) -> Report:
    marks = [JudgeMark(**mark.model_dump(exclude={"proposed"})) for mark in verdict.marks]
    requests = [
        JudgeRequest(
            ask=Ask(
                rate=rate, **fix.model_dump(include={"text", "target", "axis", "now", "wanted", "frame"})
            ),
            undoes=fix.undoes,
            why=fix.why,
        )
        for fix in verdict.fixes
    ]
    return film_report(entries, round, marks, requests, provisional=verdict.provisional)


def _fault_raised(fault: Fault, *, excused: bool) -> Raised:
    last = fault.spans[0].last if fault.spans and fault.spans[0].length > 1 else None
    ask = Ask(frame=fault.frame, last_frame=last, **dict(fault))
    return Raised(key=f"measurement:{fault.target}", ask=ask, excused=excused)


def _seen(each: FieldVerdict) -> str:
    if each.override:
        return f"{each.override.reason} ({each.override.by})"
    return next((frame.observed for frame in each.deciding or each.sampled), "")


def _field_ask(each: FieldVerdict, frames: Sequence[FrameAudit]) -> Ask:
    first = next(iter(each.deciding or each.sampled), None)
    audited = next((frame for frame in frames if first and frame.frame == first.frame), None)
    lines = [audited.inventory.line(number) for number in first.lines] if first and audited else []
    return Ask(
        text=f"The spec asks for: {each.field.expect}",
        target=each.field.name,
        axis=each.field.name,
        now=_seen(each),
        wanted=each.field.expect,
        frame=first.frame if first else None,
        region=_around([box for line in lines if line for box in line.boxes]),
        minor=each.field.minor,
    )


def _around(boxes: Sequence[Box]) -> Box | None:
    if not boxes:
        return None
    return Box(
        left=min(box.left for box in boxes),
        top=min(box.top for box in boxes),
        right=max(box.right for box in boxes),
        bottom=max(box.bottom for box in boxes),
    )
