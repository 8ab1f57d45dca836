"""What a person can do to a ledger. Each function returns the entry to append, or raises BadInput."""

from collections.abc import Mapping
from typing import Literal

from core.errors import BadInput
from core.ledger.admission import from_a_person, new_key
from core.ledger.comparing.names import target_key
from core.ledger.entries import Ask, Dismissed, Lifted, Marked, MarkedIntended, Merged, Noted, Restored, Taken
from core.ledger.model import Ledger

LONGEST_NOTE = 10_000


def note(ledger: Ledger, round: int, ask: Ask, by: str, moved: Mapping[str, Ask] | None = None) -> Noted:
    check_note(ask)
    return Noted(round=round, by=named(by), raised=from_a_person(ledger, round, new_key(), ask, by, moved))


def check_note(ask: Ask) -> None:
    if not (ask.text or ask.strokes or ask.wanted):
        raise BadInput("The note is empty. Write or draw what should change.")
    if max(len(ask.text), len(ask.target), len(ask.now), len(ask.wanted)) > LONGEST_NOTE:
        raise BadInput(f"A note holds at most {LONGEST_NOTE:,} characters. Split it into several.")
    if ask.wanted and not target_key(ask.target):
        raise BadInput("A wanted value needs a target. Say what it is for, such as 'title size'.")


def take(ledger: Ledger, suggestion_id: str, by: str) -> Taken:
    fix = ledger.fix(suggestion_id)
    if fix not in ledger.offered:
        raise BadInput(f"{fix.id} is already a fix. Choose a suggestion, such as S1.")
    if fix.state == "dismissed":
        raise BadInput(f"{fix.id} was dismissed. Restore it, then take it.")
    ask = Ask(**{name: getattr(fix, name) for name in Ask.model_fields})
    raised = from_a_person(ledger, fix.asked_in, fix.key, ask)
    return Taken(round=fix.asked_in, source=fix.source, by=named(by), raised=raised)


def mark(
    ledger: Ledger,
    round: int,
    fix_id: str,
    as_: Literal["fixed", "stale", "still"],
    by: str,
    reason: str = "",
) -> Marked:
    fix = ledger.fix(fix_id)
    if fix in ledger.offered:
        raise BadInput(f"{fix.id} is only a suggestion. Take it, or dismiss it.")
    if fix.rechecked_by_code:
        other = "answer or override its field" if fix.kind == "field" else "mark it as intended"
        raise BadInput(f"{fix.id} is rechecked in code on each version. Dismiss it, or {other}.")
    if fix.state == "dismissed" or fix.history[0].mark == "withdrawn":
        advice = "Restore it first" if fix.state == "dismissed" else "Add a note instead"
        raise BadInput(f"{fix.id} is {fix.state}. {advice}.")
    return Marked(round=max(round, fix.asked_in), key=fix.key, mark=as_, by=named(by), reason=reason.strip())


def take_back_mark(ledger: Ledger, round: int, fix_id: str, by: str) -> Marked:
    entry = mark(ledger, round, fix_id, "still", by)
    if not ledger.fix(fix_id).history[-1].can_be_taken_back(entry.by, entry.round):
        raise BadInput(f"Something else has happened to {fix_id} since, so there is nothing to undo.")
    return entry.model_copy(update={"takes_back": True})


def dismiss(ledger: Ledger, round: int, fix_id: str, by: str, reason: str) -> Dismissed:
    fix = ledger.fix(fix_id)
    if fix.state in ("fixed", "stale"):
        raise BadInput(f"{fix.id} is closed, so there is nothing to dismiss. Choose an open fix.")
    return Dismissed(round=round, key=fix.key, by=named(by), reason=explained(reason, "A dismissal"))


def intend(ledger: Ledger, fix_id: str, by: str, reason: str = "") -> MarkedIntended:
    fix = ledger.fix(fix_id)
    if fix.kind != "measured":
        raise BadInput(f"{fix.id} is not a measured fault, so it cannot be marked as intended. Dismiss it.")
    if fix.state not in ("open", "stopped"):
        raise BadInput(f"{fix.id} is not open. Choose an open fix.")
    return MarkedIntended(
        round=fix.asked_in, key=fix.key, by=named(by), reason=reason.strip(), spans=fix.spans
    )


def restore(ledger: Ledger, round: int, fix_id: str, by: str) -> Restored:
    fix = ledger.fix(fix_id)
    if fix.state != "dismissed" and not fix.intended:
        raise BadInput(f"{fix.id} is neither dismissed nor marked as intended. Choose one that is.")
    return Restored(round=round, key=fix.key, by=named(by))


def lift(ledger: Ledger, target: str, by: str, reason: str) -> Lifted:
    """Lift a target's stop lines. Given the id of a stopped fix instead, lift only the line at its place."""
    line, key, fix_id = ledger.stop_line_on(target), "", target.strip().upper()
    if line is None:
        ids = ((each, {*each.stopped, each.asked[-1].fix}) for each in ledger.stop_lines)
        line = next((each for each, stopped in ids if fix_id and fix_id in stopped), None)
        key = ledger.fix(line.asked[-1].fix or fix_id).key if line else ""
    if line is None:
        stopped = ", ".join(dict.fromkeys(each.target for each in ledger.stop_lines)) or "none"
        raise BadInput(f"There is no stop line on '{target}'. This shot's stop lines: {stopped}.")
    return Lifted(target=line.target, key=key, by=named(by), reason=explained(reason, "Lifting a stop line"))


def merge(ledger: Ledger, target: str, into: str, by: str) -> Merged:
    for each in (target, into):
        if target_key(each) not in ledger.names:
            known = ", ".join(ledger.targets) or "none"
            raise BadInput(f"'{each}' is not one of this shot's targets, which are: {known}.")
    if ledger.target_named(target) == ledger.target_named(into):
        raise BadInput(f"'{target}' and '{into}' are already one target. Choose two that differ.")
    return Merged(target=ledger.target_named(target), into=ledger.target_named(into), by=named(by))


def named(by: str) -> str:
    """Return the person's name without surrounding spaces, and refuse an empty one."""
    if not by.strip():
        raise BadInput("This goes on the record, so it needs a name. Say who you are.")
    return by.strip()


def explained(reason: str, what: str) -> str:
    """Return the reason without surrounding spaces, and refuse an empty one."""
    if not reason.strip():
        raise BadInput(f"{what} needs a reason. Give one.")
    return reason.strip()
