"""Prints fixes, stop lines and approvals for the terminal and as JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.text import Text

from app.output import colour_of, out, plain, say_wrapped, state_text, table
from app.printing.conversation import conversation_json, marks_json
from core.ledger import Ask, Fix, Ledger, Step, StopLine, carried_remark, original_remark
from core.project import Shot
from core.reports import places_of, recheck_of
from core.usecases.ledger import LedgerGrid
from core.usecases.reviewing import Assessment, KeptApproval, grounds_of
from core.wording import doubt_of, now_of, opinion_in_words, recheck_in_words

_ROUND_WIDTH, _BESIDE_THE_ROUNDS = 12, 32  # In the terminal's columns.


def frames_cell(first: int | None, last: int | None) -> str:
    return "–".join(str(each) for each in (first, last) if each is not None)


def print_fixes(heading: str, fixes: Sequence[Fix], shot: Shot | None = None) -> None:
    """Print a table of fixes. Given their shot, it follows each one to the version that rechecked it."""
    if not fixes:
        return
    rows = []
    for fix in fixes:
        now = now_of(fix)
        words = ("regression" * fix.regression, "unchecked" * fix.unchecked, doubt_of(fix.minor, fix.kind))
        remarks = "".join(f"\n{word}" for word in (fix.severity, *words) if word)
        name = plain(f"{fix.id} {fix.target}".strip()) + plain(remarks, "yellow")
        what = f"{fix.text} ({fix.by})" if fix.source == "person" else fix.text
        what += f"\nRemains: {fix.remains}" if fix.remains else ""
        if shot and (said := fix.proposal):
            what += f"\nJudge, on {shot.name_of(said.round).label}: {opinion_in_words(said.mark, said.text)}"
        frames = _frames_now(fix, shot) if shot else frames_cell(fix.frame, fix.last_frame)
        rows.append((name, frames, what, now, fix.wanted))
    out.print(table((heading, "frame", "what", "now", "wanted"), rows))
    out.print()


def print_rechecks(fixes: Sequence[Fix], shot: Shot) -> None:
    """Print what became of the place of each fix that is still to be closed."""
    looked_at = [(fix, fix.recheck) for fix in fixes if fix.recheck and fix.state in ("open", "stopped")]
    for fix, recheck in looked_at:
        words = recheck_in_words(
            recheck.state, shot.name_of(recheck.since).label, recheck.frame, recheck.detail
        )
        say_wrapped(plain(f"{fix.id}  ", "bold") + plain(words, colour_of(recheck.state)))
    if looked_at:
        out.print()


def print_grid(grid: LedgerGrid) -> None:
    """Print as many of the last rounds as the terminal has room for."""
    across = max(1, (out.width - _BESIDE_THE_ROUNDS) // _ROUND_WIDTH)
    rows, columns = [], range(len(grid.rounds))[-across:]
    for row in grid.rows:
        fix = row.fix
        is_a_note = fix.source == "person"
        # A note's target may have been read from its words, so it does not stand in for them.
        asked = ": ".join(filter(None, (fix.target, fix.wanted)))
        what = f"{fix.text}\n{asked}".strip() if is_a_note or not fix.target else asked
        words = plain(what) + plain(f"\n{fix.by if is_a_note else fix.source}", "dim")
        rows.append((fix.id, words, *(_cell(row.cells.get(each)) for each in columns), state_text(fix.state)))
    headings = ("fix", "what", *(grid.rounds[each].label for each in columns), "state")
    out.print(table(headings, rows) if rows else plain("The ledger has no fixes.", "dim"))
    if rows and len(columns) < len(grid.rounds):
        say_wrapped(
            f"These are the last {len(columns)} of {len(grid.rounds)} rounds. --json gives them all.", "dim"
        )
    out.print()


def print_warnings(ledger: Ledger) -> None:
    for line in ledger.stop_lines:
        say_wrapped(plain("STOP  ", "bold yellow") + plain(line.text))
    for clash in ledger.clashes:
        say_wrapped(plain("CLASH  ", "bold red") + plain(clash.text))
    for fix in ledger.flagged:
        words = f"{fix.id} {fix.target} was dismissed, but has been raised in three rounds. It may be real."
        say_wrapped(plain("LOOK AGAIN  ", "bold yellow") + plain(words))


def print_grounds(found: Assessment, *, in_full: bool = False) -> None:
    """Print what the outcome rests on, if the version has one."""
    grounds = grounds_of(found)
    if grounds and in_full:
        out.print(table(("rests on", ""), grounds.details()))
    elif grounds:
        say_wrapped(grounds.summary, "dim")


def grounds_json(found: Assessment | None) -> dict[str, Any] | None:
    grounds = grounds_of(found) if found else None
    return grounds.model_dump(mode="json") if grounds else None


def print_approvals(label: str, approvals: Iterable[KeptApproval]) -> None:
    for kept in approvals:
        each = kept.approval
        who = f": {each.client}, recorded by {each.by}" if each.client else f" by {each.by}"
        words = f"{label} {each.kind}{who}" + (f" ({each.reason})." if each.reason else ".")
        words = f"{words} {carried_remark(each.carried)}".strip()
        if each.kind != "signed off":
            words += " This is not a pass."
        if each.changed_after_review:
            words += f" Spec changed after review: {', '.join(each.changed_after_review)}."
        cautions = filter(None, (original_remark(each.original), *kept.outdated))
        say_wrapped(plain(words) + plain("".join(f" {why}" for why in cautions), "yellow"))


def print_retakes(found: Assessment) -> None:
    stands = found.decision is not None and found.decision.kind == "retake"
    for each in found.retakes:
        who = f"the client, {each.client}" if each.client else each.by
        words = f"{found.version.label} sent back by {who}" + (f" ({each.reason})." if each.reason else ".")
        say_wrapped(words if stands else f"{words} It has been approved since.", colour_of("retake") * stands)


def ledger_json(ledger: Ledger, shot: Shot) -> dict[str, Any]:
    return {
        "rounds": [shot.name_of(each).whole for each in ledger.rounds],
        "round_labels": [shot.name_of(each).label for each in ledger.rounds],
        "fixes": [fix_json(fix, shot) for fix in ledger.fixes],
        "suggestions": [fix_json(fix, shot) for fix in ledger.suggestions],
        **warnings_json(ledger, shot),
        **conversation_json(ledger, shot),
        "lifted": [each.model_dump(mode="json", exclude={"kind", "key"}) for each in ledger.lifted],
    }


def fault_json(fault: Ask) -> dict[str, Any]:
    """Return a measured fault that is in no ledger."""
    return fault.model_dump(include={"target", "text", "frame", "last_frame", "region"}) | {
        "figure": fault.now,
        "rejects": not fault.minor,
        "places": [each.model_dump() for each in places_of(fault)],
    }


def fix_json(fix: Fix, shot: Shot) -> dict[str, Any]:
    named = "id source target state axis text now wanted estimated frame last_frame minor regression flagged"
    return {name: getattr(fix, name) for name in named.split()} | {
        "region": fix.region and fix.region.model_dump(),
        "places": [each.model_dump() for each in places_of(fix)],
        "axes": list(fix.axes),
        "severity": fix.severity,
        "remains": fix.remains,
        "from_comparison": fix.from_comparison,
        "recheck": fix.recheck
        and recheck_of(fix.recheck, lambda round: shot.name_of(round).label).model_dump(),
        "by": fix.by or None,
        "direction": fix.direction,
        "undoes": fix.undoes,
        "clash": fix.clash or None,
        "why": fix.why,
        **marks_json(fix),
        "history": [
            step.model_dump(mode="json", exclude={"review_id"}) | _round_json(step.round, shot)
            for step in fix.history
        ],
    }


def stop_line_json(line: StopLine, shot: Shot) -> dict[str, Any]:
    return {
        "target": line.target,
        "keep": line.keep or None,
        "who": line.who,
        "values": line.values,
        **_round_json(line.round, shot),
        "text": line.text,
        **line.model_dump(include={"frame", "last_frame", "region", "stopped"}),
        "spec": line.spec or None,
    }


def warnings_json(ledger: Ledger, shot: Shot) -> dict[str, Any]:
    stop_lines = [stop_line_json(line, shot) for line in ledger.stop_lines]
    return {"stop_lines": stop_lines, "clashes": clashes_json(ledger)}


def clashes_json(ledger: Ledger) -> list[dict[str, Any]]:
    return [clash.model_dump() | {"text": clash.text} for clash in ledger.clashes]


def approval_json(kept: KeptApproval) -> dict[str, Any]:
    each = kept.approval
    return each.model_dump(
        mode="json", include={"kind", "by", "reason", "at", "content", "outcome", "carried"}
    ) | {
        "client": each.client or None,
        "ledger_position": each.position,
        "spec_changed_after_review": each.changed_after_review,
        "original": each.original,
        "outdated": kept.outdated,
    }


def _frames_now(fix: Fix, shot: Shot) -> str:
    """Return where a fix is now. If that is not where it was asked for, the old frames go underneath."""
    asked, recheck = frames_cell(fix.frame, fix.last_frame), fix.recheck
    if not (asked and recheck):
        return asked
    now = "gone" if recheck.state == "gone" else frames_cell(recheck.frame, recheck.last_frame)
    return now if now == asked else f"{now}\n({asked} on {shot.name_of(fix.asked_in).label})".strip()


def _round_json(round: int, shot: Shot) -> dict[str, Any]:
    name = shot.name_of(round)
    return {"round": name.whole, "label": name.label}


def _cell(step: Step | None) -> Text:
    if step is None:
        return plain("")
    return plain(f"{state_text(step.mark)}?", "dim") if step.proposed else state_text(step.mark)
