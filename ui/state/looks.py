"""The icon and colour of each state that a version, a review or a model can be in."""

from core.judges.audit.findings import Verdict
from core.judges.audit.rules import Recommendation
from core.models.standing import ModelStanding
from core.project.records import ReviewStatus
from core.usecases.reviewing.assessment import Assessment
from core.usecases.reviewing.assessment import VersionState as Standing
from ui.widgets.looks import StateLook
from ui.widgets.theme import colours

VERDICTS: dict[Verdict, StateLook] = {
    "match": StateLook("Match", "check-circle", colours.GOOD),
    "mismatch": StateLook("Mismatch", "close-circle", colours.BAD),
    "unverifiable": StateLook("Unverifiable", "help-circle", colours.WARN),
}
RECOMMENDATIONS: dict[Recommendation, StateLook] = {
    "accept": StateLook("Accept", "check-circle", colours.GOOD),
    "review": StateLook("Review", "help-circle", colours.WARN),
    "regenerate": StateLook("Regenerate", "close-circle", colours.BAD),
}

NO_SPEC = StateLook("No spec", "text-box-outline", colours.FAINT)
NOT_REVIEWED = StateLook("Not reviewed", "circle-outline", colours.FAINT)
UNFINISHED: dict[ReviewStatus, StateLook] = {
    "queued": StateLook("Queued", "clock-outline"),
    "running": StateLook("Reviewing", "progress-clock", colours.ACCENT),
    "failed": StateLook("Failed", "alert", colours.WARN),
    "cancelled": StateLook("Cancelled", "cancel", colours.FAINT),
    "interrupted": StateLook("Interrupted", "pause-circle-outline", colours.WARN),
}
SPEC_CHANGED = StateLook("Spec changed after review", "file-document-edit-outline", colours.WARN)
PROVISIONAL = StateLook("Provisional", "flask-outline", colours.WARN)
MODEL_STANDINGS: dict[ModelStanding, StateLook] = {
    "holds": StateLook("Holds", "check-circle", colours.GOOD),
    "failed": StateLook("Failed", "close-circle", colours.BAD),
    "not proved": StateLook("Not proved yet", "progress-question", colours.WARN),
    "out of date": StateLook("Out of date", "clock-alert-outline", colours.WARN),
    "not calibrated": StateLook("Not calibrated", "circle-outline", colours.FAINT),
}
STOP = StateLook("Stop line", "hand-back-right", colours.WARN)
BY_EYE = StateLook("By eye", "eye-outline")
OUTCOMES: dict[Standing, StateLook] = {
    "reject": StateLook("Reject", "close-circle", colours.BAD),
    "review": RECOMMENDATIONS["review"],
    "pass": StateLook("Pass", "check-circle", colours.GOOD),
    "signed off": StateLook("Signed off", "check-decagram", colours.GOOD),
    "reviewing": UNFINISHED["running"],
    "failed": UNFINISHED["failed"],
    "not reviewed": NOT_REVIEWED,
}


def state_of(found: Assessment) -> StateLook:
    """An unfinished review's, except that cancelling one leaves the result before it standing."""
    version = found.version
    if found.state == "signed off":
        return OUTCOMES["signed off"]
    statuses = {
        review.status
        for judge in found.judges
        if (review := version.newest(judge))
        and not (review.status == "cancelled" and version.in_force(judge))
    }
    for status in ("running", "queued", "failed", "interrupted", "cancelled"):
        if status in statuses:
            return UNFINISHED[status]
    if found.outcome is None:
        return NOT_REVIEWED if found.shot.revision_id or found.judges != ("audit",) else NO_SPEC
    # Where the audit has the only say, its own words stand, as they do over its verdicts.
    by_people = any(
        fix.source == "person" or fix.state in ("dismissed", "stopped") for fix in found.ledger.fixes
    )
    if found.judges == ("audit",) and not by_people and version.review and version.review.summary:
        return recommended(version.review.summary.recommendation, version.review.provisional)
    return OUTCOMES[found.outcome.outcome]


def recommended(recommendation: Recommendation, provisional: bool) -> StateLook:
    state = RECOMMENDATIONS[recommendation]
    # Alone, a provisional result neither passes nor rejects.
    return (
        StateLook(f"Provisional: {state.word.lower()}", "help-circle-outline", colours.WARN)
        if provisional
        else state
    )
