"""What the window says about a shot's ledger and a version's judges."""

from core.judges.film.exemptions import SILENCE_OFFER
from core.ledger.entries import JUDGE_NAMES
from core.ledger.model import Ledger
from core.usecases.reviewing.assessment import Assessment, KeptApproval
from core.usecases.reviewing.checklist import left_to_check
from ui.features.ledger.looks import LOOK_AGAIN, STOP, title_of
from ui.shell.commands import Commands
from ui.shell.notices import unfinished_notice
from ui.state.view import ShotProgress
from ui.state.work import Work
from ui.widgets import looks as states
from ui.widgets.looks import StateLook
from ui.widgets.parts import Notice, Offer
from ui.widgets.wording import counted, listed, when

_MOST_BANNERS = 3


def stop_notices(ledger: Ledger, do: Commands, show_all: Offer) -> list[Notice]:
    """They stand under the picture in every view, whichever version is on screen."""
    lines = ledger.stop_lines
    shown = lines if len(lines) <= _MOST_BANNERS else lines[: _MOST_BANNERS - 1]
    notices = [Notice(STOP, f"STOP   {line.text}", (do.fixes.lift_offer(line.target),)) for line in shown]
    if rest := [line.target for line in lines[len(shown) :]]:
        notices.append(Notice(STOP, f"STOP   Also on {listed(rest)}.", (show_all,)))
    for fix in ledger.flagged[:_MOST_BANNERS]:
        text = f"{title_of(fix)} was dismissed, but has been raised in three rounds. It may be real."
        notices.append(Notice(LOOK_AGAIN, text, tuple(do.fixes.offers(fix, ledger))))
    return notices


def judge_notices(progress: ShotProgress, work: Work, do: Commands) -> list[Notice]:
    """One for each judge that is at work, has failed, or waits for an answer."""
    found, notices = progress.assessment, []
    for judge in found.judges:
        review = found.version.newest(judge)
        if review and review.status != "done" and (review.status != "cancelled" or judge in found.unfinished):
            said = unfinished_notice(review, work, do)
            text = f"{JUDGE_NAMES[judge].capitalize()}: {said.state.word.lower()}. {said.text}"
            notices.append(Notice(said.state, text.strip(), said.offers[:1]))
    if not notices and progress.artist.offer_silence and "film" in found.unfinished:
        notices.append(Notice(states.NOTE, SILENCE_OFFER, (Offer("Choose…", do.reviews.offer_silence),)))
    return notices


def checklist_notices(found: Assessment, check: Offer) -> list[Notice]:
    left = left_to_check(found)
    return [Notice(states.BY_EYE, f"{counted(left, 'field')} left to check.", (check,))] if left else []


def approval_notices(found: Assessment) -> list[Notice]:
    return [Notice(_approval_state(kept), _approval_text(kept)) for kept in found.approvals]


def _approval_state(kept: KeptApproval) -> StateLook:
    if kept.outdated:
        return states.WARNING
    return states.OUTCOMES["signed off"] if kept.approval.kind == "signed off" else states.NOTE


def _approval_text(kept: KeptApproval) -> str:
    each = kept.approval
    who = f": {each.client}, recorded by {each.by}" if each.client else f" by {each.by}"
    said = [f"{each.kind.capitalize()}{who}" + (f", {when(each.at)}." if each.at else ".")]
    said += [f"“{each.reason}”"] if each.reason else []
    said += ["This is not a pass."] if each.kind != "signed off" else []
    if each.changed_after_review:
        said.append(f"{states.SPEC_CHANGED.word}: {', '.join(each.changed_after_review)}.")
    return " ".join([*said, *kept.outdated])
