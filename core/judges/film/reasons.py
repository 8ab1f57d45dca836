"""Why the film judge's verdict keeps a film from passing."""

from collections.abc import Iterator, Sequence

from core.judges.film.rules import PROVISIONAL_NOTICE, FilmVerdict, uncompared_notice
from core.judges.reasons import Reason, reason_for
from core.ledger.model import Fix


def verdict_reasons(verdict: FilmVerdict, fixes: Sequence[Fix]) -> Iterator[Reason]:
    if verdict.uncompared:
        yield Reason(kind="uncompared", outcome="review", text=uncompared_notice(verdict.uncompared_dials))
    if verdict.provisional:
        yield Reason(kind="provisional", outcome="review", text=PROVISIONAL_NOTICE)
        return
    for axis in verdict.under:
        named = verdict.held_back_by.get(axis, ())
        own = [fix for fix in fixes if fix.key in named or (fix.source == "film" and axis in fix.axes)]
        still_open, stopped, dismissed = (
            [fix for fix in own if fix.state in states]
            for states in (("open",), ("stopped",), ("dismissed", "intended"))
        )
        short = "The finish" if axis == "expensive" else f"The {axis}"
        need = "need" if axis == "scenes" else "needs"
        if still_open or not (stopped or dismissed):
            yield reason_for("axis", "reject", f"{short} {need} work", still_open)
        elif stopped:
            yield reason_for(
                "stopped axis", "review", f"Only stopped fixes are left for {short.lower()}", stopped
            )
        else:
            lead = f"Only dismissed fixes are left for {short.lower()}"
            yield reason_for("dismissed axis", "review", lead, dismissed)
