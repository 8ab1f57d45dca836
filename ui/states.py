"""How each state looks. Colour never stands alone: it comes with an icon and a word."""

from dataclasses import dataclass

from PySide6.QtGui import QIcon

from core.audit.findings import Verdict
from core.audit.rules import Recommendation
from core.project.records import ReviewStatus, Shot, Version
from ui.theme import colours, icon


@dataclass(frozen=True)
class State:
    word: str
    icon_name: str
    colour: str = colours.MUTED

    @property
    def icon(self) -> QIcon:
        return icon(self.icon_name, self.colour)


VERDICTS: dict[Verdict, State] = {
    "match": State("Match", "check-circle", colours.GOOD),
    "mismatch": State("Mismatch", "close-circle", colours.BAD),
    "unverifiable": State("Unverifiable", "help-circle", colours.WARN),
}
RECOMMENDATIONS: dict[Recommendation, State] = {
    "accept": State("Accept", "check-circle", colours.GOOD),
    "review": State("Review", "help-circle", colours.WARN),
    "regenerate": State("Regenerate", "close-circle", colours.BAD),
}

NO_SPEC = State("No spec", "text-box-outline", colours.FAINT)
NOT_REVIEWED = State("Not reviewed", "circle-outline", colours.FAINT)
UNFINISHED: dict[ReviewStatus, State] = {
    "queued": State("Queued", "clock-outline"),
    "running": State("Reviewing", "progress-clock", colours.ACCENT),
    "failed": State("Failed", "alert", colours.WARN),
    "cancelled": State("Cancelled", "cancel", colours.FAINT),
    "interrupted": State("Interrupted", "pause-circle-outline", colours.WARN),
}
SPEC_CHANGED = State("Spec changed after review", "file-document-edit-outline", colours.WARN)
WARNING = State("Warning", "alert", colours.WARN)
NOTE = State("Note", "information-outline")


def state_of(shot: Shot, version: Version) -> State:
    """The newest review's, except that cancelling one leaves the verdict before it standing."""
    status = version.reviews[0].status if version.reviews else None
    if status and status != "done" and not (status == "cancelled" and version.review):
        return UNFINISHED[status]
    if version.review and version.review.summary:
        return recommended(version.review.summary.recommendation, version.review.provisional)
    return NOT_REVIEWED if shot.revision_id else NO_SPEC


def recommended(recommendation: Recommendation, provisional: bool) -> State:
    state = RECOMMENDATIONS[recommendation]
    # Alone, a provisional result neither passes nor rejects.
    return (
        State(f"Provisional: {state.word.lower()}", "help-circle-outline", colours.WARN)
        if provisional
        else state
    )
