"""What people have decided about a version: approved, or sent back. The judges' outcome is no part of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from core.frozen import Frozen
from core.ledger.signoff import Approval, same_person

DecisionKind = Literal["approved", "retake"]


class Retake(Frozen):
    """A person sends a version back to be done again."""

    by: str
    client: str = ""  # Whose request for changes `by` recorded.
    reason: str = ""
    at: datetime | None = None
    version_id: str


# One thing that a person said of a version. A version's rulings are kept in the order in which they came.
VersionRuling = Approval | Retake


@dataclass(frozen=True)
class ShotDecision:
    kind: DecisionKind
    by: str
    client: str = ""  # The client whose decision it is, or "" for the studio's own.
    reason: str = ""
    at: datetime | None = None

    @property
    def sentence(self) -> str:
        """The decision in words, as in "Sent back by Lea: the cape goes through his arm"."""
        who = f"the client, {self.client}" if self.client else self.by
        said = f"{'Approved' if self.kind == 'approved' else 'Sent back'} by {who}"
        return f"{said}: {' '.join(self.reason.split())}" if self.reason else f"{said}."


def overrules(later: VersionRuling, earlier: VersionRuling) -> bool:
    """Return whether a ruling takes the place of an earlier one of the opposite kind.

    A retake overrules any approval, and a sign-off any retake. A client's approval overrules only their
    own request for changes, because the studio or a colleague may know of a fault that they have missed.
    """
    if isinstance(later, Retake):
        return isinstance(earlier, Approval)
    if isinstance(earlier, Approval):
        return False
    is_their_own = bool(earlier.client) and same_person(earlier.client, later.client)
    return later.kind == "signed off" or (later.kind == "client approved" and is_their_own)


def overruled_by(rulings: Sequence[VersionRuling], place: int) -> VersionRuling | None:
    """Return the first ruling that overrules the one at this place."""
    return next((each for each in rulings[place + 1 :] if overrules(each, rulings[place])), None)


def decision_of(rulings: Sequence[VersionRuling], holding: Sequence[Approval]) -> ShotDecision | None:
    """Return a version's decision, given those of its approvals that nothing has outdated."""
    retakes = [
        each
        for place, each in enumerate(rulings)
        if isinstance(each, Retake) and not overruled_by(rulings, place)
    ]
    approvals = [each for each in holding if each.kind != "self-checked"]
    standing: Sequence[VersionRuling] = retakes or approvals
    if not standing:
        return None
    last = standing[-1]
    return ShotDecision("retake" if retakes else "approved", last.by, last.client, last.reason, last.at)
