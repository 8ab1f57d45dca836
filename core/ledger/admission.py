"""What becomes of the film judge's marks and requests: known fixes, new ones, and refused reversals."""

import uuid

from core.ledger.entries import Ask, Raised
from core.ledger.model import Fix, Ledger
from core.ledger.values import same_value, undoes


def from_a_person(ledger: Ledger, round: int, key: str, ask: Ask) -> Raised:
    """People are never refused: a note that undoes a fix is linked to it, and its own words say why."""
    earlier = standing_fix(ledger, ask, round)
    if earlier is None or same_value(earlier, ask) or earlier.rechecked_by_code:
        return Raised(key=key, ask=ask)
    if undoes(earlier, ask):
        return Raised(key=key, ask=ask, replaces=earlier.key, undoes=earlier.key, why=ask.text)
    return Raised(key=key, ask=ask, replaces=earlier.key)


def standing_fix(ledger: Ledger, ask: Ask, round: int) -> Fix | None:
    """The last value that an earlier round asked for this target, and that still holds."""
    holding = [
        fix
        for fix in ledger.fixes_on(ask.target)
        if fix.state in ("open", "stopped", "fixed") and not fix.refused and fix.asked_in < round
        if fix in ledger.fixes and fix.wanted.strip() and ask.wanted.strip()
    ]
    return max(reversed(holding), key=lambda fix: fix.asked_in, default=None)


def new_key() -> str:
    return str(uuid.uuid4())
