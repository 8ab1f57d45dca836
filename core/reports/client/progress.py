"""Telling a client what was done about a note. The words are fixed, so no reason or name gets through."""

from core.ledger.model import Fix
from core.reports.client.model import NoteProgress, NoteTone

_LEFT = "We have left this as it is. If you would still like it changed, please tell us."
_BY_STATE: dict[str, tuple[NoteTone, str, str]] = {
    "stopped": ("question", "On hold", "We would like to check with you before we change this."),
    "stale": ("closed", "No longer applies", "We have closed this. If it still matters, please tell us."),
    "dismissed": ("closed", "Not being done", _LEFT),
    "refused": ("closed", "Not being done", _LEFT),
    "intended": ("closed", "As intended", _LEFT),
}
_BY_RECHECK = {
    "changed": "The shot has changed here, but we have not yet marked this as done.",
    "unchanged": "This has not been changed yet.",
    "gone": "That moment is no longer in the shot.",
}


def progress_of(fix: Fix, shown: int, label: str) -> NoteProgress:
    """Return how a note stands in the version that the page shows, whose round is `shown`."""
    tone, title, detail = _BY_STATE.get(fix.state) or _done_or_open(fix, shown, label)
    return NoteProgress(tone=tone, title=title, detail=detail)


def _done_or_open(fix: Fix, shown: int, label: str) -> tuple[NoteTone, str, str]:
    decided = [step for step in fix.history if not step.proposed]
    seen = fix.recheck.state if fix.recheck else ""
    if fix.state != "fixed":
        if fix.asked_in >= shown:
            return "open", "Still in hand", "We have this note. There is no new version for it yet."
        if decided and decided[-1].mark == "partly":
            return "open", "Still in hand", "Part of this has been done, and the rest is still to come."
        return "open", "Still in hand", _BY_RECHECK.get(seen, "We have not yet marked this as done.")
    closed_in = max((step.round for step in decided if step.mark == "fixed"), default=shown)
    if closed_in > shown or fix.asked_in >= shown:
        return "open", "Marked as done", f"We have marked this as done, but {label} may not show it yet."
    if seen == "unchanged":
        return (
            "open",
            "Marked as done",
            "We have marked this as done, but it looks much the same. Please check.",
        )
    return "done", "Done", f"Please have a look at it in {label}."
