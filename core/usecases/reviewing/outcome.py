"""One outcome for a version, from all of its judges, with the reasons."""

from collections.abc import Iterator, Sequence
from typing import Literal

from core.frozen import Frozen
from core.judges.film.inputs import KnownFix
from core.judges.film.rules import PROVISIONAL_NOTICE, FilmVerdict, listed, uncompared_notice

ReasonKind = Literal[
    "audit fix",
    "measured fix",
    "axis",
    "provisional",
    "uncompared",
    "stopped axis",
    "dismissed axis",
    "audit",
    "note",
    "unfinished",
]
_MOST_NAMED = 4


class Reason(Frozen):
    """Its text holds no score, so the artist can be shown it."""

    kind: ReasonKind
    outcome: Literal["reject", "review"]
    text: str
    fixes: tuple[str, ...] = ()


class Outcome(Frozen):
    outcome: Literal["reject", "review", "pass"]
    reasons: tuple[Reason, ...]  # those for rejecting come first; a pass has none


def decide(
    verdict: FilmVerdict | None,
    fixes: Sequence[KnownFix],
    audit_asks_review: bool = False,
    unfinished: Sequence[str] = (),
) -> Outcome:
    """`fixes` is the ledger after this round. `verdict` is None where the shot has no film judge.

    `unfinished` names the shot's judges that have no finished review of this version.
    """
    reasons = [*_from_open_fixes(fixes), *(_from_verdict(verdict, fixes) if verdict else ())]
    if audit_asks_review:
        reasons.append(Reason(kind="audit", outcome="review", text="The audit asks for a person to look."))
    if unfinished:
        text = f"Not yet reviewed by: {listed(unfinished)}."
        reasons.append(Reason(kind="unfinished", outcome="review", text=text))
    reasons.sort(key=lambda reason: reason.outcome != "reject")
    return Outcome(outcome=reasons[0].outcome if reasons else "pass", reasons=tuple(reasons))


def _from_open_fixes(fixes: Sequence[KnownFix]) -> Iterator[Reason]:
    still_open = [fix for fix in fixes if fix.state == "open"]
    if found := [fix for fix in still_open if fix.source == "audit" and not fix.minor]:
        yield _reason("audit fix", "reject", "Off the brief", found)
    if found := [fix for fix in still_open if fix.source == "measurement"]:
        yield _reason("measured fix", "reject", "Measured faults", found)
    if found := [fix for fix in still_open if fix.source == "person"]:
        yield _reason("note", "review", "Open notes", found)


def _from_verdict(verdict: FilmVerdict, fixes: Sequence[KnownFix]) -> Iterator[Reason]:
    if verdict.uncompared:
        yield Reason(kind="uncompared", outcome="review", text=uncompared_notice(verdict.uncompared_dials))
    if verdict.provisional:
        yield Reason(kind="provisional", outcome="review", text=PROVISIONAL_NOTICE)
        return
    for axis in verdict.under:
        own = [fix for fix in fixes if fix.source == "film" and fix.axis == axis]
        still_open, stopped, dismissed = (
            [fix for fix in own if fix.state == state] for state in ("open", "stopped", "dismissed")
        )
        short = "The finish" if axis == "expensive" else f"The {axis}"
        if still_open or not (stopped or dismissed):
            yield _reason("axis", "reject", f"{short} {_need(axis)} work", still_open)
        elif stopped:
            yield _reason(
                "stopped axis", "review", f"Only stopped fixes are left for {short.lower()}", stopped
            )
        else:
            lead = f"Only dismissed fixes are left for {short.lower()}"
            yield _reason("dismissed axis", "review", lead, dismissed)


def _need(axis: str) -> str:
    return "need" if axis == "scenes" else "needs"


def _reason(
    kind: ReasonKind, outcome: Literal["reject", "review"], lead: str, fixes: Sequence[KnownFix]
) -> Reason:
    names = [f"{fix.target} ({fix.id})" if fix.target else fix.id for fix in fixes[:_MOST_NAMED]]
    if len(fixes) > _MOST_NAMED:
        names.append(f"{len(fixes) - _MOST_NAMED} more")
    text = f"{lead}: {listed(names)}." if names else f"{lead}."
    return Reason(kind=kind, outcome=outcome, text=text, fixes=tuple(fix.id for fix in fixes))
