"""A reason why a version has not passed."""

from collections.abc import Sequence
from typing import Literal

from core.frozen import Frozen
from core.ledger.model import Fix
from core.wording import listed

_MOST_NAMED = 4


class Reason(Frozen):
    """One sentence of an outcome. It never holds a score, so the artist can be shown it."""

    kind: str  # A code for scripts, such as "measured fix" or "uncompared".
    outcome: Literal["reject", "review"]
    text: str
    fixes: tuple[str, ...] = ()


def reason_for(kind: str, outcome: Literal["reject", "review"], lead: str, fixes: Sequence[Fix]) -> Reason:
    """Write `lead` as a sentence that ends by naming the first few of these fixes."""
    names = [f"{fix.target} ({fix.id})" if fix.target else fix.id for fix in fixes[:_MOST_NAMED]]
    if len(fixes) > _MOST_NAMED:
        names.append(f"{len(fixes) - _MOST_NAMED} more")
    text = f"{lead}: {listed(names)}." if names else f"{lead}."
    return Reason(kind=kind, outcome=outcome, text=text, fixes=tuple(fix.id for fix in fixes))
