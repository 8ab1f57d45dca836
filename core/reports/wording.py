"""The phrases that reports, sheets and markers share."""

import re
from datetime import datetime

from core.judges.interface import JUDGES
from core.ledger.language.requests import requests_in
from core.ledger.sources import SOURCES
from core.reports.blocks import Cell
from core.reports.model import (
    AuditReport,
    ChangeReport,
    ClaimReport,
    FieldReport,
    FixReport,
    JudgeReport,
    RecheckReport,
    VersionReport,
)
from core.wording import (
    dotted,
    frames_in_words,
    now_of,
    recheck_in_words,
    region_in_words,
    shortened,
    subject_of,
    tone_of,
    words_for,
)

# Control codes and lone surrogates, which the file formats cannot hold.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def writable(text: str) -> str:
    return _UNWRITABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def state_cell(code: str, under: str = "") -> Cell:
    return Cell(words_for(code), tone_of(code), under)


def caveats(provisional: bool, uncompared: bool) -> list[str]:
    """Return the labels that stand beside an outcome which cannot be fully trusted."""
    return ["provisional"] * provisional + [words_for("uncompared").lower()] * uncompared


def day(moment: datetime | None) -> str:
    return f"{moment.astimezone().day} {moment.astimezone():%b %Y}" if moment else ""


def figures_of(audit: AuditReport) -> str:
    conformance = "none" if audit.conformance is None else f"{audit.conformance}%"
    by_eye = f", {audit.by_eye.settled} by eye" if audit.by_eye.settled else ""
    return f"conformance {conformance}, coverage {audit.coverage.checked}/{audit.coverage.total}{by_eye}"


def claims_of(field: FieldReport) -> tuple[ClaimReport, ...]:
    """Return a field's claims if it has several. A single claim only repeats the field's verdict."""
    return field.claims if len(field.claims) > 1 else ()


def judge_of(judge: JudgeReport) -> str:
    models = f"{' and '.join(judge.asked)} ({judge.standing})" if judge.asked else "in code, with no model"
    return f"{JUDGES[judge.judge].wording.title}: {models}"


def overruled_remark(version: VersionReport) -> str:
    """Return what to say beside a version's retakes, if they no longer stand."""
    return "" if version.decision == "retake" else "It has been approved since."


def source_of(fix: FixReport) -> str:
    if fix.id.startswith("S"):
        return "provisional suggestion"
    return SOURCES[fix.source].label.lower() or fix.by


def title_of(fix: FixReport) -> str:
    return f"{fix.id} {shortened(subject_of(fix), 60)}".strip()


def place_of(change: ChangeReport, version: VersionReport) -> str:
    frames = "" if version.kind == "still" else frames_in_words(change.frame, change.last_frame)
    return dotted(frames, region_in_words(change.region))


def recheck_line(recheck: RecheckReport) -> str:
    return recheck_in_words(recheck.state, recheck.since, recheck.frame, recheck.detail)


def comment_of(fix: FixReport) -> str:
    """Return everything that a fix asks for, as one passage."""
    said = requests_in(fix.text) if fix.source == "person" else []
    if any((each.target, each.now, each.wanted) == (fix.target, fix.now, fix.wanted) for each in said):
        return fix.text  # Its target and values were read from these words, and would only repeat them.
    text = fix.text or "See the drawing." * bool(fix.strokes)
    values = [f"Now: {now_of(fix).rstrip('.')}."] if fix.now else []
    values += [f"Wanted: {fix.wanted.rstrip('.')}."] if fix.wanted and fix.wanted not in fix.text else []
    values += [f"Remains: {fix.remains.rstrip('.')}."] if fix.remains else []
    if values and text[-1:].isalnum():
        text += "."
    return " ".join(filter(None, [f"{fix.target}:" if fix.target else "", text, *values]))
