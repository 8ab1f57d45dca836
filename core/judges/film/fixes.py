"""How the film judge's marks and requests become ledger entries: known fixes, new ones and refusals."""

from collections.abc import Mapping, Sequence

from core.judges.film.record import FilmRecord, FixMark, NewFix
from core.judges.interface import LedgerRound
from core.ledger.admission import beside, new_key, standing_fix
from core.ledger.comparing.names import target_key
from core.ledger.entries import Ask, Checked, Entry, JudgeFindings, Raised
from core.ledger.model import Fix, Ledger
from core.ledger.replay import ledger_before
from core.ledger.values import goes_against, same_value, undoes


def film_findings(
    marks: Sequence[FixMark], requests: Sequence[NewFix], round: LedgerRound, record: FilmRecord | None = None
) -> JudgeFindings:
    """Apply the marks first, then admit the requests. A mark for an unknown id is ignored.

    `record` says what the model was shown. Without it, that is taken to be the ledger as it now stands.
    """
    ledger = ledger_before(round.entries, round.number)
    shown = _as_shown(ledger, record)
    checked = tuple(
        _checked(fix, mark, round.provisional)
        for mark in marks
        if (fix := shown.get(mark.id)) and fix.source in ("film", "person") and fix.state == "open"
    )
    gone = {each.key for each in checked if each.mark == "stale" and not each.proposed}
    own = [each for each in round.entries if isinstance(each, JudgeFindings) and each.source == "film"]
    tried = [raised for entry in own if entry.round == round.number for raised in entry.raised]
    # What once repeated an earlier round's fix may no longer do so, now that a version has come between.
    earlier = {fix.key for fix in (*ledger.fixes, *ledger.offered)}
    tried = [each for each in tried if each.key not in earlier]
    raised: dict[str, Raised] = {}
    for request in requests:
        ask = request.ask(round.rate, record.first_frame if record else None)
        # A change that is asked for twice in one round, even by two reviews, is one fix.
        here = (
            each for each in raised.values() if (each.ask.frame, each.ask.region) == (ask.frame, ask.region)
        )
        untaken = (each for each in tried if each.key not in raised)
        twins = (each.key for each in (*here, *untaken) if each.ask == ask or _same(ledger, each.ask, ask))
        key, named = next(twins, None) or new_key(), shown.get(request.undoes or "")
        repeated = shown.get(request.same_as or "")
        if repeated and repeated.source == "film" and not (round.provisional and repeated.state == "fixed"):
            new = Raised(key=repeated.key, ask=ask)
        else:
            new = _admitted(beside(ledger, ask, request.follows), request, ask, key, named, round, gone)
        raised.setdefault(new.key, new.model_copy(update={"follows": request.follows}))
    newer = (entry for entry in own if entry.round > round.number and not entry.late)
    return JudgeFindings(
        round=round.number,
        source="film",
        provisional=round.provisional,
        late=any(not _is_withdrawn(round.entries, entry) for entry in newer),
        outdated=record is not None and _is_outdated(ledger, record, shown, marks, requests),
        checked=checked,
        raised=tuple(raised.values()),
    )


def _checked(fix: Fix, mark: FixMark, provisional: bool) -> Checked:
    return Checked(
        key=fix.key,
        mark="unchecked" if mark.mark == "cannot tell" else mark.mark,
        # The ledger itself takes all of a provisional judge's marks as proposals.
        proposed=fix.source == "person" or (mark.proposed and not provisional),
        **mark.model_dump(include={"evidence", "now", "remains"}),
    )


def _as_shown(ledger: Ledger, record: FilmRecord | None) -> dict[str, Fix]:
    """Return the fixes by the ids that the model knew, which a version that arrived late may have changed."""
    if record is None or record.shown is None:
        return {fix.id: fix for fix in ledger.fixes}
    by_key = {fix.key: fix for fix in ledger.fixes}
    return {name: by_key[key] for name, key in record.shown.items() if key in by_key}


def _is_outdated(
    ledger: Ledger,
    record: FilmRecord,
    shown: Mapping[str, Fix],
    marks: Sequence[FixMark],
    requests: Sequence[NewFix],
) -> bool:
    """Return whether the judge's own earlier fixes have changed in a way that bears on what it said."""
    names = {fix.key: name for name, fix in shown.items()}
    not_done = {mark.id for mark in marks if mark.mark in ("still", "partly")}
    asked_about = {fix.key for request in requests for fix in ledger.fixes_on(request.target)}

    def bears(fix: Fix) -> bool:
        name = names.get(fix.key)
        if fix.state == "open":
            return name not in record.open_fixes
        if name is None:
            return fix.key in asked_about
        # The model found it not done, though an earlier version that it did not know of has closed it.
        return name in not_done and fix.state in ("fixed", "stale") and not fix.history[-1].by

    lost = any(request.undoes and request.undoes not in shown for request in requests)
    return lost or any(bears(fix) for fix in ledger.fixes if fix.source == "film" and fix.state != "refused")


def _admitted(
    ledger: Ledger, request: NewFix, ask: Ask, key: str, named: Fix | None, round: LedgerRound, gone: set[str]
) -> Raised:
    """Decide whether a request repeats a known fix, opens a new one, or is refused for undoing one.

    `named` is the fix that the request says it undoes.
    """
    if known := _raised_before(ledger, ask, round.number, round.provisional):
        return Raised(key=known.key, ask=ask)
    if round.provisional or ask.from_comparison:
        return Raised(key=key, ask=ask)
    earlier = standing_fix(ledger, ask, round.number)
    if earlier and earlier.key in gone:
        earlier = None
    undone = earlier if earlier and _reverses(earlier, ask) else named
    if undone and undone.from_comparison:
        undone = None
    why = request.why.strip()
    if undone and not (named and named.key == undone.key and why):
        return Raised(key=key, ask=ask, undoes=undone.key, refused=True)
    replaces = earlier.key if earlier and earlier.source == "film" else None
    return Raised(key=key, ask=ask, undoes=undone.key if undone else None, why=why, replaces=replaces)


def _raised_before(ledger: Ledger, ask: Ask, round: int, provisional: bool) -> Fix | None:
    """Return the judge's own fix or suggestion that this request repeats."""
    own = [fix for fix in ledger.fixes_on(ask.target) if fix.source == "film"]
    standing = standing_fix(ledger, ask, round)
    if standing in own and same_value(standing, ask) and not (provisional and standing.state == "fixed"):
        return standing
    for fix in reversed(own):
        # A dismissed fix stays dismissed when it is reworded, unless its number now goes the other way.
        if fix.state == "dismissed" and not goes_against(fix, ask):
            return fix
        if provisional and fix in ledger.offered and same_value(fix, ask):
            return fix
    return None


def _reverses(earlier: Fix, ask: Ask) -> bool:
    # A spec and a judge can word the same thing differently, so only an opposite number counts there.
    return undoes(earlier, ask) if not earlier.rechecked_by_code else goes_against(earlier, ask)


def _same(ledger: Ledger, first: Ask, second: Ask) -> bool:
    one, other = (target_key(ledger.target_named(ask.target)) for ask in (first, second))
    return bool(one) and (one, first.axis) == (other, second.axis) and same_value(first, second)


def _is_withdrawn(entries: Sequence[Entry], report: JudgeFindings) -> bool:
    return any(entry.kind == "withdrawn" and entry.round == report.round for entry in entries)
