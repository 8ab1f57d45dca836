"""How a new request relates to the fixes that are already on its target."""

import uuid

from core.ledger.entries import Ask, Raised
from core.ledger.model import Fix, Ledger
from core.ledger.values import same_value, undoes


def from_a_person(ledger: Ledger, round: int, key: str, ask: Ask) -> Raised:
    """Turn a person's request into a fix. If it undoes an earlier one it is linked, but never refused."""
    earlier = standing_fix(ledger, ask, round)
    if earlier is None or same_value(earlier, ask) or earlier.rechecked_by_code:
        return Raised(key=key, ask=ask)
    if undoes(earlier, ask):
        return Raised(key=key, ask=ask, replaces=earlier.key, undoes=earlier.key, why=ask.text)
    return Raised(key=key, ask=ask, replaces=earlier.key)


def standing_fix(ledger: Ledger, ask: Ask, round: int) -> Fix | None:
    """Return the latest fix from an earlier round that wants a value for this target and still holds."""
    holding = [
        fix
        for fix in ledger.fixes_on(ask.target)
        if fix.state in ("open", "stopped", "fixed") and not fix.refused and fix.asked_in < round
        if fix in ledger.fixes and fix.wanted.strip() and ask.wanted.strip()
    ]
    return max(reversed(holding), key=lambda fix: fix.asked_in, default=None)


def new_key() -> str:
    return str(uuid.uuid4())
