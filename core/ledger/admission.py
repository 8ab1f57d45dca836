"""What becomes of the film judge's marks and requests: known fixes, new ones, and refused reversals."""

import uuid
from collections.abc import Sequence
from typing import Literal

from core.frozen import Frozen
from core.ledger.entries import Ask, Checked, Entry, JudgeFindings, Raised
from core.ledger.model import Fix, Ledger
from core.ledger.replay import ledger_before
from core.ledger.values import goes_against, same_value, target_key, undoes


class JudgeMark(Frozen):
    id: str  # as the judge was shown it
    mark: Literal["fixed", "partly", "still", "stale"]
    evidence: str = ""
    now: str = ""


class JudgeRequest(Frozen):
    ask: Ask
    undoes: str | None = None  # an id, as the judge was shown it
    why: str = ""


def film_report(
    entries: Sequence[Entry],
    round: int,
    marks: Sequence[JudgeMark],
    requests: Sequence[JudgeRequest],
    *,
    provisional: bool = False,
) -> JudgeFindings:
    """The marks are applied before any request is looked at. Those for unknown ids are ignored."""
    ledger = ledger_before(entries, round)
    known = {fix.id: fix for fix in ledger.fixes if fix.source in ("film", "person")}
    checked = tuple(
        Checked(key=fix.key, proposed=fix.source == "person", **mark.model_dump(exclude={"id"}))
        for mark in marks
        if (fix := known.get(mark.id))
    )
    gone = {each.key for each in checked if each.mark == "stale" and not each.proposed}
    reports = [each for each in entries if isinstance(each, JudgeFindings) and each.source == "film"]
    tried = [raised for report in reports if report.round == round for raised in report.raised]
    raised: dict[str, Raised] = {}
    for request in requests:
        # Asked for twice in this round, by this review or an earlier one, it is one fix.
        twins = (each.key for each in (*raised.values(), *tried) if _same(ledger, each.ask, request.ask))
        new = _admitted(ledger, request, next(twins, None) or new_key(), round, gone, provisional)
        raised.setdefault(new.key, new)
    return JudgeFindings(
        round=round,
        source="film",
        provisional=provisional,
        late=any(
            report.round > round and not report.late for report in reports if not _gone(entries, report)
        ),
        checked=checked,
        raised=tuple(raised.values()),
    )


def from_a_person(ledger: Ledger, round: int, key: str, ask: Ask) -> Raised:
    """People are never refused: a note that undoes a fix is linked to it, and its own words say why."""
    earlier = standing_fix(ledger, ask, round)
    if earlier is None or same_value(earlier, ask) or earlier.source not in ("film", "person"):
        return Raised(key=key, ask=ask)
    if undoes(earlier, ask):
        return Raised(key=key, ask=ask, replaces=earlier.key, undoes=earlier.key, why=ask.text)
    return Raised(key=key, ask=ask, replaces=earlier.key)


def standing_fix(ledger: Ledger, ask: Ask, round: int) -> Fix | None:
    """The last value that an earlier round asked for this target, and that still holds."""
    holding = [
        fix
        for fix in _on_target(ledger, ask)
        if fix.state in ("open", "stopped", "fixed") and not fix.refused and fix.asked_in < round
        if fix in ledger.fixes and fix.wanted.strip() and ask.wanted.strip()
    ]
    return max(reversed(holding), key=lambda fix: fix.asked_in, default=None)


def new_key() -> str:
    return str(uuid.uuid4())


def _admitted(
    ledger: Ledger, request: JudgeRequest, key: str, round: int, gone: set[str], provisional: bool
) -> Raised:
    ask = request.ask
    if known := _raised_before(ledger, ask, round, provisional):
        return Raised(key=known.key, ask=ask)
    if provisional:
        return Raised(key=key, ask=ask)
    earlier = standing_fix(ledger, ask, round)
    if earlier and earlier.key in gone:
        earlier = None
    named = next((fix for fix in ledger.fixes if fix.id == request.undoes), None)
    undone = earlier if earlier and _reverses(earlier, ask) else named
    why = request.why.strip()
    if undone and not (undone is named and why):
        return Raised(key=key, ask=ask, undoes=undone.key, refused=True)
    replaces = earlier.key if earlier and earlier.source == "film" else None
    return Raised(key=key, ask=ask, undoes=undone.key if undone else None, why=why, replaces=replaces)


def _raised_before(ledger: Ledger, ask: Ask, round: int, provisional: bool) -> Fix | None:
    """The fix or suggestion of the judge's own that this request repeats."""
    own = [fix for fix in _on_target(ledger, ask) if fix.source == "film"]
    standing = standing_fix(ledger, ask, round)
    if standing in own and same_value(standing, ask) and not (provisional and standing.state == "fixed"):
        return standing
    for fix in reversed(own):
        # A dismissed defect is the same one in other words, unless its number now goes the other way.
        if fix.state == "dismissed" and not goes_against(fix, ask):
            return fix
        if provisional and fix in ledger.offered and same_value(fix, ask):
            return fix
    return None


def _reverses(earlier: Fix, ask: Ask) -> bool:
    # A spec's statement and a judge's words for the same thing differ without disagreeing.
    return undoes(earlier, ask) if earlier.source in ("film", "person") else goes_against(earlier, ask)


def _on_target(ledger: Ledger, ask: Ask) -> list[Fix]:
    target = ledger.target_named(ask.target)
    return [fix for fix in (*ledger.fixes, *ledger.offered) if fix.target and fix.target == target]


def _same(ledger: Ledger, first: Ask, second: Ask) -> bool:
    one, other = (target_key(ledger.target_named(ask.target)) for ask in (first, second))
    return bool(one) and (one, first.axis) == (other, second.axis) and same_value(first, second)


def _gone(entries: Sequence[Entry], report: JudgeFindings) -> bool:
    return any(entry.kind == "withdrawn" and entry.round == report.round for entry in entries)
