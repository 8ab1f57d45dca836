"""Each judge's result, put into the ledger's words."""

from collections.abc import Sequence

from core.judges.audit.findings import FrameAudit
from core.judges.audit.rules import AuditResult, FieldVerdict, yes_or_no
from core.judges.film.rules import FilmVerdict
from core.judges.measurement.faults import Fault
from core.ledger.admission import JudgeMark, JudgeRequest, film_report
from core.ledger.entries import Answered, Ask, Checked, Entry, JudgeFindings, Raised
from core.media.pixels import Box
from core.project.records import MeasuredFaults
from core.project.reviews.answers import Given
from core.spec.model import SpecField


def audit_report(
    round: int, result: AuditResult, frames: Sequence[FrameAudit], provisional: bool
) -> JudgeFindings:
    """Answers by eye are left out: each is an entry of its own, so that those of two copies both count."""
    raised, checked = [], []
    for each in result.fields:
        key, seen = _key(each.field), _seen(each)
        if each.reviewed == "mismatch":
            raised.append(Raised(key=key, ask=_field_ask(each, frames)))
        elif each.reviewed == "match":
            checked.append(Checked(key=key, mark="fixed", evidence=seen, now=seen))
        else:
            checked.append(Checked(key=key, mark="unchecked", evidence=seen))
    findings = {"checked": tuple(checked), "raised": tuple(raised)}
    return JudgeFindings(round=round, source="audit", provisional=provisional, **findings)


def answer_entry(round: int, given: Given, *, late: bool) -> Answered | None:
    """None for the taking back of an answer, which only stops the earlier entry from standing."""
    if given.verdict is None:
        return None
    field = list(given.asked_by.values())[-1]
    now = f"{yes_or_no(given.verdict).capitalize()}, by eye ({given.by})"
    return Answered(
        round=round,
        by=given.by,
        at=given.at,
        raised=Raised(key=_key(field), ask=_spec_ask(field, now, given.frame)),
        holds=given.verdict == "match",
        reviews=tuple(given.asked_by) if given.stands else (),
        late=late,
    )


def measurement_report(round: int, measured: MeasuredFaults) -> JudgeFindings:
    raised = [_fault_raised(fault, excused=False) for fault in measured.faults]
    raised += [_fault_raised(fault, excused=True) for fault in measured.intended]
    return JudgeFindings(round=round, source="measurement", raised=tuple(raised))


def verdict_report(
    entries: Sequence[Entry], round: int, verdict: FilmVerdict, rate: float | None
) -> JudgeFindings:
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
    region = _around([box for line in lines if line for box in line.boxes])
    return _spec_ask(each.field, _seen(each), first.frame if first else None, region)


def _spec_ask(field: SpecField, now: str, frame: int | None, region: Box | None = None) -> Ask:
    return Ask(
        text=f"The spec asks for: {field.expect}",
        target=field.name,
        axis=field.name,
        now=now,
        wanted=field.expect,
        frame=frame,
        region=region,
        minor=field.minor,
    )


def _key(field: SpecField) -> str:
    return f"audit:{field.id}"


def _around(boxes: Sequence[Box]) -> Box | None:
    if not boxes:
        return None
    return Box(
        left=min(box.left for box in boxes),
        top=min(box.top for box in boxes),
        right=max(box.right for box in boxes),
        bottom=max(box.bottom for box in boxes),
    )
