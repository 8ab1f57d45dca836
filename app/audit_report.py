"""Audits as a person reads them in a terminal, and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

from app.output import Status, out, plain, print_json, tell
from core.audit.rules import AuditResult, FieldVerdict
from core.project.journal import project_usage
from core.project.records import ReviewDetail, Summary, Usage
from core.project.store import Project
from core.usecases.batch import Outcome

_STATUS = {"accept": Status.ACCEPT, "regenerate": Status.REGENERATE, "review": Status.REVIEW}
_COLOUR = {"accept": "green", "regenerate": "red", "review": "yellow"}
_COLOUR |= {"match": "green", "mismatch": "red", "unverifiable": "yellow"}


def report(project: Project, outcomes: Sequence[Outcome], notices: Sequence[str], as_json: bool) -> Status:
    """Print the audits, and give the highest of their statuses."""
    print_audits(outcomes, as_json)
    if as_json:
        print_json(audits_json(project, outcomes, notices))
    elif any(outcome.detail for outcome in outcomes):
        out.print(plain(f"Kept in {project.path}", "dim"), soft_wrap=True)
    return max(map(_status, outcomes))


def print_audits(outcomes: Sequence[Outcome], errors_only: bool) -> None:
    for outcome in outcomes:
        if outcome.error:
            tell(f"{outcome.path}: {outcome.error}", "red")
        elif outcome.detail and outcome.detail.result and not errors_only:
            _print(outcome)


def audits_json(project: Project, outcomes: Sequence[Outcome], notices: Sequence[str]) -> dict[str, Any]:
    reviews, usage = list(map(_review_json, outcomes)), asdict(project_usage(project))
    return {"reviews": reviews, "notices": notices, "project": str(project.path), "usage": usage}


def status_of(result: AuditResult | Summary, provisional: bool) -> Status:
    """Alone, a provisional result neither passes nor rejects."""
    return Status.REVIEW if provisional else _STATUS[result.recommendation]


def headline(result: AuditResult | Summary, provisional: bool) -> Text:
    words = result.recommendation.upper() + (f": {result.reinforce}" if result.reinforce else "")
    if provisional:
        return plain(f"{words} (provisional)", "bold yellow")
    return plain(words, f"bold {_COLOUR[result.recommendation]}")


def figures(result: AuditResult | Summary) -> str:
    conformance = "none" if result.conformance is None else result.conformance
    return f"conformance {conformance}, coverage {result.checked}/{result.total}"


def result_json(result: AuditResult | Summary | None) -> dict[str, Any]:
    """With no result every figure is null: a failed judge is not a verdict."""
    return {
        "recommendation": result and result.recommendation,
        "reinforce": result and result.reinforce,
        "conformance": result and result.conformance,
        "coverage": result and {"checked": result.checked, "total": result.total},
    }


def usage_words(usage: Usage) -> str:
    calls = f"{usage.calls:,} call{'' if usage.calls == 1 else 's'}"
    if not usage.input_tokens + usage.output_tokens:
        return calls
    return f"{calls}, {usage.input_tokens:,} tokens in and {usage.output_tokens:,} out"


def _status(outcome: Outcome) -> Status:
    if outcome.error:
        return Status.of_error(outcome.error)
    assert outcome.detail and outcome.detail.result
    return status_of(outcome.detail.result, outcome.detail.review.provisional)


def _print(outcome: Outcome) -> None:
    detail, version, shot = outcome.detail, outcome.version, outcome.shot
    assert detail and detail.result and version
    out.print(plain(f"{shot.name if shot else ''} {version.label}", "bold") + plain(f"  {outcome.path}"))
    out.print(headline(detail.result, detail.review.provisional) + plain(f"  {figures(detail.result)}"))
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in ("field", "verdict", "expected", "observed"):
        table.add_column(heading, overflow="fold", min_width=12 if heading == "verdict" else None)
    for each in detail.result.fields:
        weight = " (required)" if each.field.required else " (minor)" if each.field.minor else ""
        verdict = plain(each.verdict, _COLOUR[each.verdict])
        table.add_row(plain(each.field.name + weight), verdict, plain(each.field.expect), plain(_seen(each)))
    out.print(table)
    if shot and shot.changed_after_review:
        out.print(plain(f"Spec changed after review: {', '.join(shot.changed_after_review)}", "yellow"))
    out.print(plain(_provenance(detail), "dim"), end="\n\n")


def _provenance(detail: ReviewDetail) -> str:
    if not _used_models(detail):
        return "Decided in code; no model was asked."
    models = detail.review.models
    who = f"Observer {models.observer}, auditor {models.auditor}"
    return f"{who} ({detail.review.standing}); {usage_words(detail.usage)}."


def _used_models(detail: ReviewDetail) -> bool:
    lines = (line for frame in detail.frames for line in frame.inventory.lines)
    return any(frame.asked for frame in detail.frames) or any(line.source != "measurement" for line in lines)


def _observed(each: FieldVerdict) -> str:
    if not each.sampled:
        return "that moment is not in the film"
    return (each.deciding or each.sampled)[0].observed


def _frames(each: FieldVerdict) -> list[int]:
    return [frame.frame for frame in each.deciding if frame.frame is not None]


def _seen(each: FieldVerdict) -> str:
    seen = _observed(each)
    if frames := _frames(each):
        named = ", ".join(map(str, frames))
        seen += f" (frame{'s' if len(frames) > 1 else ''} {named}; {len(each.sampled)} sampled)"
    if each.override:
        seen += f"\nOverridden from {each.judged} by {each.override.by}: {each.override.reason}"
    return seen


def _review_json(outcome: Outcome) -> dict[str, Any]:
    detail, version, shot = outcome.detail, outcome.version, outcome.shot
    result = detail.result if detail else None
    return {
        "media": str(outcome.path),
        "status": "done" if result else "failed",
        "error": str(outcome.error) if outcome.error else None,
        "id": detail and detail.review.id,
        "shot": shot and shot.name,
        "version": version and version.ordinal,
        "spec_revision": detail and detail.revision.ordinal,
        **result_json(result),
        "fields": [_field_json(each) for each in result.fields] if result else [],
        "provisional": bool(detail and detail.review.provisional),
        "standing": detail and detail.review.standing,
        "spec_changed_after_review": shot.changed_after_review if shot else [],
        "models": detail and detail.review.models.model_dump(include={"observer", "auditor"}),
        "usage": asdict(detail.usage if detail else Usage()),
        "inventories": [
            {
                "frame": frame.frame,
                "seconds": frame.seconds,
                "lines": [line.model_dump(mode="json", exclude={"fact"}) for line in frame.inventory.lines],
            }
            for frame in (detail.frames if detail else ())
        ],
    }


def _field_json(each: FieldVerdict) -> dict[str, Any]:
    first = next(iter(each.deciding or each.sampled), None)
    return {
        "name": each.field.name,
        "verdict": each.verdict,
        "expected": each.field.expect,
        "observed": _observed(each),
        "required": each.field.required,
        "minor": each.field.minor,
        "lines": first.lines if first else [],
        "claims": [claim.model_dump(exclude={"absence"}) for claim in (first.claims if first else ())],
        "holds": each.holds,
        "frames": _frames(each),
        "sampled": len(each.sampled),
        "override": each.override
        and {"judged": each.judged, **each.override.model_dump(exclude={"field", "verdict"})},
    }
