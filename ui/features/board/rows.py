"""The board's columns. Each row describes a shot by its newest version."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from core.project import natural_order
from core.usecases.ledger import BoardRow
from core.usecases.reviewing import audit_summary
from core.wording import for_people, words_for
from ui.shared.notes.looks import name_of
from ui.state.looks import OUTCOMES, SPEC_CHANGED, STOP, decision_look
from ui.state.wording import coverage
from ui.widgets.looks import StateLook
from ui.widgets.theme import colours
from ui.widgets.wording import counted, dotted, when

OVERDUE = StateLook("Overdue", "calendar-alert", colours.WARN)
# Sorting by state brings what needs a lead to the top.
_URGENCY = ("failed", "reject", "review", "pass", "reviewing", "not reviewed", "signed off")


@dataclass(frozen=True)
class BoardCell:
    text: str = ""
    order: Any = ""
    state: StateLook | None = None
    about: str = ""


def _shot(row: BoardRow) -> BoardCell:
    return BoardCell(row.shot.name, natural_order(row.shot.name))


def _state(row: BoardRow) -> BoardCell:
    outcome = row.latest.outcome if row.latest else None
    reasons = "\n".join(for_people(reason.text) for reason in outcome.reasons) if outcome else ""
    return BoardCell(OUTCOMES[row.state].word, _URGENCY.index(row.state), OUTCOMES[row.state], reasons)


def _decision(row: BoardRow) -> BoardCell:
    decision = row.decision
    if decision is None:
        return BoardCell(order=(1, False))
    look, who = decision_look(decision), decision.client or decision.by
    about = dotted(f"{look.word}: {who}", when(decision.at) if decision.at else "", decision.reason)
    text = f"{look.word} (client)" if decision.client else look.word
    return BoardCell(text, (0 if decision.kind == "retake" else 2, bool(decision.client)), look, about)


def _version(row: BoardRow) -> BoardCell:
    version = row.latest.version if row.latest else None
    return (
        BoardCell(version.label, 1 + version.name.whole) if version and version.name else BoardCell(order=0)
    )


def _maker(row: BoardRow) -> BoardCell:
    maker = row.latest.version.maker if row.latest else ""
    return BoardCell(maker, maker.casefold())


def _detail(text: str) -> BoardCell:
    return BoardCell(text, (not text, natural_order(text)))  # Shots without it come last.


def _due(row: BoardRow) -> BoardCell:
    details = row.shot.details
    order = (details.due_date or date.max, not details.due, details.due)
    return BoardCell(details.due_words, order, OVERDUE if row.overdue else None, "Overdue" * row.overdue)


def _cut(row: BoardRow) -> BoardCell:
    details = row.shot.details
    short = replace(details, duration="").cut or details.cut
    return replace(_detail(short), about=details.cut)


def _rounds(row: BoardRow) -> BoardCell:
    return BoardCell(str(len(row.ledger.rounds)), len(row.ledger.rounds))


def _open_fixes(row: BoardRow) -> BoardCell:
    fixes = row.ledger.open
    back = sum(fix.regression for fix in fixes)
    about = "\n".join(f"{fix.id} {name_of(fix)}" for fix in fixes)
    return BoardCell(f"{len(fixes)} ({back} came back)" if back else str(len(fixes)), len(fixes), about=about)


def _coverage(row: BoardRow) -> BoardCell:
    summary = audit_summary(row.latest) if row.latest else None
    if summary is None:
        return BoardCell(order=-1)
    about = f"The audit checked {summary.checked} of {counted(summary.total, 'field')}."
    return BoardCell(coverage(summary), summary.checked / summary.total, about=about)


def _by_eye(row: BoardRow) -> BoardCell:
    summary = audit_summary(row.latest) if row.latest else None
    if summary is None:
        return BoardCell(order=(-1, 0))
    counts = {"done": summary.by_eye, "left": summary.left}
    text = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
    about = f"Answered by {', '.join(summary.answered_by)}." if summary.answered_by else ""
    return BoardCell(text, (summary.left, summary.by_eye), about=about)


def _stop_lines(row: BoardRow) -> BoardCell:
    lines = row.ledger.stop_lines
    about = "\n".join(line.text for line in lines)
    return BoardCell(", ".join(line.target for line in lines), len(lines), STOP if lines else None, about)


def _added(row: BoardRow) -> BoardCell:
    at = row.latest.version.at if row.latest else None
    return BoardCell(when(at), at.timestamp()) if at else BoardCell(order=0)


def _remarks(row: BoardRow) -> BoardCell:
    found = row.latest
    said = [SPEC_CHANGED.word.lower()] if row.shot.changed_after_review else []
    said += ["overdue"] if row.overdue else []
    said += ["look again"] if row.ledger.flagged else []
    said += ["no spec"] if row.shot.revision_id is None else []
    if found:
        said += ["provisional"] if found.provisional else []
        audit = audit_summary(found)
        said += ["models disagree with an answer"] if audit and audit.contested else []
        said += [words_for("uncompared").lower()] if found.film and found.film.uncompared else []
        holding = [each.approval for each in found.approvals if not each.outdated]
        said += [f"{each.kind} by {each.by}" if each.kind == "signed off" else each.kind for each in holding]
    text = ", ".join(dict.fromkeys(said))
    return BoardCell(text, text, SPEC_CHANGED if row.shot.changed_after_review else None)


COLUMNS: dict[str, Callable[[BoardRow], BoardCell]] = {
    "Shot": _shot,
    "Version": _version,
    "State": _state,
    "Decision": _decision,
    "Sequence": lambda row: _detail(row.shot.details.place),
    "Task": lambda row: _detail(row.shot.details.task),
    "Assignee": lambda row: _detail(row.shot.details.assignee),
    "Due": _due,
    "Cut": _cut,
    "Maker": _maker,
    "Rounds": _rounds,
    "Open fixes": _open_fixes,
    "Coverage": _coverage,
    "By eye": _by_eye,
    "Stop lines": _stop_lines,
    "Added": _added,
    "Remarks": _remarks,
}
TITLES = tuple(COLUMNS)
# The detail that each of these columns edits.
DETAIL_COLUMNS = {"Sequence": "sequence", "Task": "task", "Assignee": "assignee", "Due": "due"}
# These are edited in place, and the board can be grouped by any of them.
EDITABLE = (*DETAIL_COLUMNS, "Decision")


def people_in(assignee: str) -> list[str]:
    return [name for each in assignee.split(",") if (name := each.strip())]
