"""The notices about a shot's stop lines, and about a version's checklist and approvals."""

from core.ledger import Ledger, carried_remark, original_remark
from core.usecases.reviewing import Assessment, KeptApproval, left_to_check
from ui.features.ledger.fix_commands import FixCommands
from ui.features.ledger.looks import LOOK_AGAIN, title_of
from ui.state.looks import BY_EYE, OUTCOMES, SPEC_CHANGED, STOP
from ui.widgets.looks import NOTE, WARNING, StateLook
from ui.widgets.parts import Notice, Offer
from ui.widgets.wording import counted, listed, when

_MOST_BANNERS = 3


def stop_notices(ledger: Ledger, commands: FixCommands, show_all: Offer) -> list[Notice]:
    """Return the banners for stop lines, clashes and flagged fixes, shown under every version's picture."""
    lines = ledger.stop_lines
    shown = lines if len(lines) <= _MOST_BANNERS else lines[: _MOST_BANNERS - 1]
    notices = [Notice(STOP, f"STOP   {line.text}", (commands.lift_offer(line),)) for line in shown]
    if rest := [line.target for line in lines[len(shown) :]]:
        notices.append(Notice(STOP, f"STOP   Also on {listed(rest)}.", (show_all,)))
    notices += [Notice(WARNING, f"CLASH   {clash.text}") for clash in ledger.clashes[:_MOST_BANNERS]]
    for fix in ledger.flagged[:_MOST_BANNERS]:
        text = f"{title_of(fix)} was dismissed, but has been raised in three rounds. It may be real."
        notices.append(Notice(LOOK_AGAIN, text, tuple(commands.offers(fix, ledger))))
    return notices


def checklist_notices(found: Assessment, check: Offer) -> list[Notice]:
    left = left_to_check(found)
    return [Notice(BY_EYE, f"{counted(left, 'field')} left to check.", (check,))] if left else []


def approval_notices(found: Assessment) -> list[Notice]:
    return [Notice(_approval_state(kept), _approval_text(kept)) for kept in found.approvals]


def _approval_state(kept: KeptApproval) -> StateLook:
    if kept.outdated or kept.approval.original == "replaced":
        return WARNING
    return OUTCOMES["signed off"] if kept.approval.kind == "signed off" else NOTE


def _approval_text(kept: KeptApproval) -> str:
    each = kept.approval
    who = f": {each.client}, recorded by {each.by}" if each.client else f" by {each.by}"
    said = [f"{each.kind.capitalize()}{who}" + (f", {when(each.at)}." if each.at else ".")]
    said.append(carried_remark(each.carried))
    said += [f"“{each.reason}”"] if each.reason else []
    said += ["This is not a pass."] if each.kind != "signed off" else []
    if each.changed_after_review:
        said.append(f"{SPEC_CHANGED.word}: {', '.join(each.changed_after_review)}.")
    return " ".join(filter(None, [*said, original_remark(each.original), *kept.outdated]))
