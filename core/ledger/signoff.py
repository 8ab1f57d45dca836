"""The rules for signing off: nobody passes their own work. Names are declared, not authenticated."""

import unicodedata
from collections.abc import Collection
from datetime import datetime
from typing import Literal

from pydantic import Field

from core.errors import BadInput
from core.frozen import Frozen
from core.ledger.rechecks.carried import CarriedFrom

ApprovalKind = Literal["signed off", "self-checked", "client approved"]
# What the file on disk was when a version was approved. An original that is missing is unchecked.
OriginalFound = Literal["same", "replaced", "unchecked"]

_ORIGINAL_REMARKS = {
    "replaced": "The original had been replaced, so this is for the version as it was judged.",
    "unchecked": "The original could not be found, so it was not checked.",
}


class OriginalReplaced(BadInput):
    """The file on disk is not the one that was judged, and whoever signs off has not accepted that."""


class OwnWork(BadInput):
    """Whoever signs off made the version, or has added this very file."""


class Approval(Frozen):
    """A person's approval of a version, tied to what they saw. Only a sign-off counts as a pass."""

    kind: ApprovalKind
    by: str
    client: str = ""  # whose approval `by` recorded
    reason: str = ""
    at: datetime | None = None
    version_id: str
    content: str
    revision_id: str | None
    position: int  # of the ledger
    outcome: Literal["reject", "review", "pass"] | None  # None where no judge had finished
    open_fixes: tuple[str, ...] = ()  # keys
    reworded: dict[str, str] = Field(default_factory=dict)  # By key, the words of those that had been edited.
    changed_after_review: tuple[str, ...] = ()
    original: OriginalFound | None = None  # None before format 3
    carried: CarriedFrom | None = None  # Then `by` is the person who carried it over.


def original_remark(original: OriginalFound | None) -> str:
    """Return what an approval must be shown with, or "" if its original was as it had been judged."""
    return _ORIGINAL_REMARKS.get(original or "", "")


def same_person(first: str, second: str) -> bool:
    return person_key(first) == person_key(second)


def check_sign_off(approval: Approval, label: str, maker: str, other_makers: Collection[str] = ()) -> None:
    """Raise BadInput if this sign-off is not allowed. `other_makers` have added this exact file too."""
    if not person_key(maker):
        raise BadInput(
            f"Nobody is recorded as the maker of {label}, so it cannot be signed off. "
            "Name its maker in the window, or add it again with --maker."
        )
    if any(same_person(approval.by, each) for each in (maker, *other_makers)):
        raise OwnWork(
            f"{approval.by} made {label}, and nobody passes their own work. "
            "Ask someone else to sign it off, or mark it as self-checked."
        )
    if not approval.reason and (approval.outcome == "reject" or approval.open_fixes):
        state = "is rejected" if approval.outcome == "reject" else "has open fixes"
        raise BadInput(f"{label} {state}, so signing it off needs a reason. Give one.")


def person_key(name: str) -> str:
    """Return the form in which names are compared, without their case or any invisible characters."""
    visible = (each for each in unicodedata.normalize("NFKC", name) if unicodedata.category(each) != "Cf")
    return " ".join("".join(visible).casefold().split())
