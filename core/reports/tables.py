"""Turns a report into rows, for CSV and for a workbook's sheets."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import get_args

from core.judges.audit.rules import yes_or_no
from core.ledger.rechecks.carried import carried_remark
from core.media.timecode import add_frames
from core.reports.contests.juries import RoundReport
from core.reports.model import (
    ChangeReport,
    CommentReport,
    DetailsReport,
    FixReport,
    ReplyReport,
    RetakeReport,
    ShotReport,
    VersionReport,
    Word,
)
from core.reports.report import Report, TableName
from core.reports.wording import claims_of, comment_of, judge_of, overruled_remark, place_of, source_of
from core.wording import dotted, now_of, words_for

SheetValue = str | int | float | bool | datetime | None
SheetRow = dict[str, SheetValue]
TABLES: tuple[TableName, ...] = get_args(TableName)

_AUDIT = ("Conformance", "Checked", "Fields")
_STANDING = ("State", "Provisional", "Uncompared", *_AUDIT, "Open fixes", "Judged by")
_OVERRIDE = ("Overridden by", "Reason")
# A new column goes last, since scripts may read the others by position.
_BY_EYE = ("Settled by eye", "Left to check", "Answered by")
_CHANGES = ("Changes", "Unasked changes")
_DETAILS = ("Episode", "Sequence", "Task", "Assignee", "Due", "Cut in", "Cut out", "Cut duration")
_CUT_ORDER = "Cut order"
COLUMNS: dict[TableName, tuple[str, ...]] = {
    "shots": (
        *("Shot", "Version", "Maker", *_STANDING, "Versions", "Stop lines", "Spec changed after review"),
        *_BY_EYE,
        *_DETAILS,
        "Rests on",
        *_CHANGES,
        *("Decision", "Decided", _CUT_ORDER),
    ),
    "versions": (
        *("Shot", "Version", "File", "Maker", "Added", *_STANDING, "Reasons", *_BY_EYE, "Rests on"),
        *_CHANGES,
        *("Decision", "Decided"),
    ),
    # Tools that read Frame.io's export look for Timecode In, Duration and Comment.
    "fixes": (
        *("Shot", "Version", "Outcome", "Provisional", "Fix", "State", "Source", "Target", "Timecode In"),
        *("Duration", "Frame", "Comment", "Now", "Wanted", "Opened in", "Regression", "Stop line"),
        *("Recheck", "Frame now", "Audience", "Attachments", "Replies"),
    ),
    "verdicts": (
        *("Shot", "Version", "Field", "Expected", "Verdict", "Seen", *_OVERRIDE, "Judged by"),
        *("By eye", "Answered by", "Claims", "Carried"),
    ),
    "scores": ("Shot", "Version", "Axis", "Score", "Given", "Provisional", "Evidence", *_OVERRIDE),
    "approvals": (
        *("Shot", "Version", "Kind", "By", "Client", "When", "Reason", "Outdated", "Original"),
        "Carried",
    ),
    "jury": (
        *("Shot", "When", "Match", "Round", "Target", "Attempt", "Rank", "Total", "Accuracy", "Style"),
        *("Deduction", "Defects", "Votes", "Provisional", "Outcome", "Judged by"),
    ),
    "rubric": (
        *("Shot", "When", "Rubric", "Demand", "Weights", "Turn", "Entry", "Sub-scores", "Reaction"),
        *("Delta", "Meter", "State", "Provisional", "Judged by"),
    ),
    "comments": (
        *("Shot", "Version", "Id", "Reply to", "By", "When", "Frame", "Comment", "Audience", "Attachments"),
        "Edited",
    ),
}


def rows_of(table: TableName, report: Report, shot: ShotReport) -> Iterator[SheetRow]:
    """Yield a shot's rows of one table. A column that a row leaves out is empty."""
    if table == "fixes":
        yield from _fixes(report, shot)
    elif table == "comments":
        yield from _comments(shot)
    elif table in ("jury", "rubric"):
        yield from (row | {"Shot": shot.name} for row in (_jury if table == "jury" else _rubric)(shot))
    elif table == "shots":
        yield (_version(shot.latest) if shot.latest else {"State": shot.state}) | {
            "Shot": shot.name,
            "Versions": len(shot.versions),
            "Stop lines": " ".join(line.text for line in shot.stop_lines),
            "Spec changed after review": ", ".join(shot.spec_changed_after_review),
            **{
                title: getattr(shot, name)
                for title, name in zip((*_DETAILS, _CUT_ORDER), DetailsReport.model_fields, strict=True)
            },
        }
    else:
        for version in shot.versions[-1:] if report.heading.scope == "version" else shot.versions:
            for row in _OF_A_VERSION[table](version):
                yield row | {"Shot": shot.name, "Version": version.label}


def _version(version: VersionReport) -> SheetRow:
    audit = version.audit
    return {
        "Version": version.label,
        "File": version.file,
        "Maker": version.maker,
        "Added": version.added,
        "State": version.state,
        "Decision": version.decision,
        "Decided": version.decision_words,
        "Provisional": version.provisional,
        "Uncompared": version.uncompared,
        "Conformance": audit.conformance if audit else None,
        "Checked": audit.coverage.checked if audit else None,
        "Fields": audit.coverage.total if audit else None,
        "Settled by eye": audit.by_eye.settled if audit else None,
        "Left to check": audit.by_eye.left if audit else None,
        "Answered by": ", ".join(audit.by_eye.by) if audit else None,
        "Open fixes": len(version.open_fixes),
        "Judged by": "; ".join(map(judge_of, version.judges)),
        "Reasons": " ".join(version.reasons),
        "Rests on": version.rests_on.summary if version.rests_on else None,
        "Changes": "\n".join(filter(None, (_changes(version.changes, version), version.changes_doubt))),
        "Unasked changes": _changes(version.unasked_changes, version),
    }


def _changes(changes: Sequence[ChangeReport], version: VersionReport) -> str:
    return "\n".join(dotted(words_for(each.kind), place_of(each, version), each.figure) for each in changes)


def _fixes(report: Report, shot: ShotReport) -> Iterator[SheetRow]:
    """Yield the fixes, with the open ones first. A shot with none still has a row for its outcome."""
    version = shot.latest
    about: SheetRow = {"Shot": shot.name, "Outcome": shot.state}
    about |= {"Version": version.label, "Provisional": version.provisional} if version else {}
    stops = {line.target: line.text for line in shot.stop_lines}
    stopping = {fix_id: line.text for line in shot.stop_lines for fix_id in line.stopped}
    fixes = [*shot.to_fix, *(fix for fix in shot.fixes if fix.state != "open")]
    if not fixes:
        yield about
    for fix in fixes:
        row: SheetRow = {
            "Fix": fix.id,
            "State": fix.state,
            "Source": source_of(fix),
            "Target": fix.target,
            "Frame": fix.frame,
            "Comment": comment_of(fix),
            "Now": now_of(fix),
            "Wanted": fix.wanted,
            "Opened in": fix.history[0].label,
            "Regression": fix.regression,
            "Stop line": stopping.get(fix.id, None if fix.state == "open" else stops.get(fix.target)),
            "Recheck": fix.recheck.state if fix.recheck else None,
            "Frame now": fix.recheck.frame if fix.recheck else None,
            "Replies": "\n".join(f"{each.by} ({each.audience}): {each.text}" for each in fix.replies),
        }
        yield about | _moment(fix, version, report.start_timecode) | row | _seen_by(fix)


def _comments(shot: ShotReport) -> Iterator[SheetRow]:
    """Yield the replies to each fix, and then each comment with its replies."""
    threads: list[FixReport | CommentReport] = [*shot.fixes, *shot.comments]
    for thread in threads:
        place: SheetRow = {"Shot": shot.name, "Version": thread.label, "Frame": thread.frame}
        if isinstance(thread, CommentReport):
            yield place | _said(thread)
        yield from (place | _said(each) | {"Reply to": thread.id} for each in thread.replies)


def _said(remark: CommentReport | ReplyReport) -> SheetRow:
    words: SheetRow = {"Id": remark.id, "By": remark.by, "When": remark.at, "Comment": remark.text}
    return words | _seen_by(remark) | {"Edited": remark.edited}


def _seen_by(remark: FixReport | CommentReport | ReplyReport) -> SheetRow:
    return {"Audience": remark.audience, "Attachments": ", ".join(each.name for each in remark.attachments)}


def _moment(fix: FixReport, version: VersionReport | None, start: str | None) -> SheetRow:
    """Return a fix's timecode and its length in frames. A fix on the whole film is at its first frame."""
    if not (version and version.rate):
        return {}
    start = start or version.start_timecode or "00:00:00:00"
    return {
        "Timecode In": add_frames(start, round((fix.times_now[0] or 0) * version.rate), version.rate),
        "Duration": max(1, round((fix.times_now[1] or 0) * version.rate)),
    }


def _verdicts(version: VersionReport) -> Iterator[SheetRow]:
    judged_by = "; ".join(judge_of(each) for each in version.judges if each.judge == "audit")
    for field in version.audit.fields if version.audit else ():
        yield _override(field.override) | {
            "Field": field.name,
            "Expected": field.expected,
            "Verdict": field.verdict,
            "Seen": field.observed,
            "Judged by": judged_by,
            "By eye": yes_or_no(field.by_eye.verdict) if field.by_eye else None,
            "Answered by": field.by_eye.by if field.by_eye else None,
            "Claims": "\n".join(f"{claim.verdict}: {claim.reading}" for claim in claims_of(field)),
            "Carried": carried_remark(field.by_eye.carried) if field.by_eye else "",
        }


def _scores(version: VersionReport) -> Iterator[SheetRow]:
    for score in version.scores or ():
        yield _override(score.override) | {
            "Axis": score.axis,
            "Score": score.score,
            "Given": score.given,
            "Provisional": version.provisional,
            "Evidence": score.evidence,
        }


def _override(word: Word | None) -> SheetRow:
    return {"Overridden by": word.by, "Reason": word.reason} if word else {}


def _approvals(version: VersionReport) -> Iterator[SheetRow]:
    for each in version.rulings:
        row: SheetRow = {"By": each.by, "Client": each.client, "When": each.at, "Reason": each.reason}
        if isinstance(each, RetakeReport):
            yield row | {"Kind": "retake", "Outdated": overruled_remark(version)}
        else:
            yield row | {
                "Kind": each.kind,
                "Outdated": " ".join(each.outdated),
                "Original": each.original or "",
                "Carried": carried_remark(each.carried),
            }


def _jury(shot: ShotReport) -> Iterator[SheetRow]:
    rounds: list[tuple[RoundReport, SheetRow]] = [
        (each, {"Outcome": each.outcome}) for each in shot.jury_rounds
    ]
    rounds += [
        (each.round, {"Match": match.title, "Round": each.number, "Outcome": each.outcome})
        for match in shot.matches
        for each in match.rounds
    ]
    for held, about in rounds:
        for each in held.attempts:
            yield about | {
                "When": held.at,
                "Target": held.target,
                "Attempt": each.name,
                "Rank": each.rank,
                "Total": round(each.total, 2),
                "Accuracy": round(each.accuracy, 2),
                "Style": round(each.style, 2),
                "Deduction": each.deduction,
                "Defects": "; ".join(each.defects),
                "Votes": each.votes,
                "Provisional": each.provisional,
                "Judged by": held.who_scored,
            }


def _rubric(shot: ShotReport) -> Iterator[SheetRow]:
    for play in shot.rubric_plays:
        for number, turn in enumerate(play.turns, 1):
            yield {
                "When": play.at,
                "Rubric": play.rubric,
                "Demand": play.demand,
                "Weights": ", ".join(f"{axis} {weight:.0%}" for axis, weight in play.weights.items()),
                "Turn": number,
                "Entry": turn.entry,
                "Sub-scores": ", ".join(f"{axis} {score:.2f}" for axis, score in turn.scores.items()),
                "Reaction": turn.reaction,
                "Delta": turn.delta,
                "Meter": turn.meter,
                "State": play.state,
                "Provisional": play.provisional,
                "Judged by": f"{turn.model} ({turn.standing})",
            }


_OF_A_VERSION: dict[TableName, Callable[[VersionReport], Iterator[SheetRow]]] = {
    "versions": lambda version: iter([_version(version)]),
    "verdicts": _verdicts,
    "scores": _scores,
    "approvals": _approvals,
}
