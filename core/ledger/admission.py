"""How a new request relates to the fixes that are already on its target."""

import uuid
from collections.abc import Collection, Mapping

from core.ledger.comparing.places import has_a_moment, same_place
from core.ledger.entries import Ask, Raised
from core.ledger.model import Fix, Ledger
from core.ledger.signoff import same_person
from core.ledger.values import contradicts, undoes


def from_a_person(
    ledger: Ledger, round: int, key: str, ask: Ask, by: str = "", moved: Mapping[str, Ask] | None = None
) -> Raised:
    """Turn a person's request into a fix. If it undoes an earlier one it is linked, but never refused.

    It replaces an earlier request that it contradicts, unless that is a note by someone other than `by`.
    `moved` has, by key, the earlier requests that lie at other frames in this round's version.
    """
    moved = moved or {}
    on_target = (fix.key for fix in ledger.fixes_on(ask.target) if fix.key in moved)
    follows = tuple(each for each in on_target if has_a_moment(ask) and same_place(moved[each], ask))
    if moved:
        fixes = tuple(_placed_as(fix, moved.get(fix.key, fix)) for fix in ledger.fixes)
        ledger = ledger.model_copy(update={"fixes": fixes})
    standing = [fix for fix in _standing_fixes(ledger, ask, round) if not fix.rechecked_by_code]
    undone = standing[0].key if standing and undoes(standing[0], ask) else None
    replaceable = [
        fix
        for fix in standing
        if fix.state != "fixed" and (fix.kind != "note" or same_person(fix.by, by)) and contradicts(fix, ask)
    ]
    # A request that names no place cannot be told to mean one of several.
    is_clear = replaceable and all(same_place(replaceable[0], fix) for fix in replaceable)
    replaced = replaceable[0].key if is_clear else None
    return Raised(
        key=key, ask=ask, replaces=replaced, undoes=undone, why=ask.text if undone else "", follows=follows
    )


def standing_fix(ledger: Ledger, ask: Ask, round: int) -> Fix | None:
    """Return the latest fix from an earlier round that still wants a value for this target at this place."""
    return next(iter(_standing_fixes(ledger, ask, round)), None)


def beside(ledger: Ledger, ask: Ask, keys: Collection[str]) -> Ledger:
    """Return the ledger with these fixes at a request's place, to which their pictures have moved."""
    fixes = tuple(_placed_as(fix, ask if fix.key in keys else fix) for fix in ledger.fixes)
    return ledger.model_copy(update={"fixes": fixes}) if keys else ledger


def new_key() -> str:
    return str(uuid.uuid4())


def _placed_as(fix: Fix, other: Ask) -> Fix:
    names = ("frame", "last_frame", "region", "rate", "first_frame")
    return fix if other is fix else fix.model_copy(update={name: getattr(other, name) for name in names})


def _standing_fixes(ledger: Ledger, ask: Ask, round: int) -> list[Fix]:
    """Return every fix that `standing_fix` could choose, with the latest first."""
    holding = [
        fix
        for fix in ledger.fixes_on(ask.target)
        if fix.state in ("open", "stopped", "fixed") and not fix.refused and fix.asked_in < round
        if (fix.wanted.strip() or fix.direction) and (ask.wanted.strip() or ask.direction)
        if (fix.rechecked_by_code or same_place(fix, ask)) and fix in ledger.fixes
    ]
    return sorted(holding, key=lambda fix: fix.asked_in)[::-1]
