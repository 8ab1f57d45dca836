"""A film's outcome as a person reads it in a terminal, and as JSON. Only the lead's holds scores."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from app.output import ExitStatus, out, plain, print_json, tell
from app.printing.ledger import COLOUR, fix_json, print_fixes, print_warnings, stop_line_json, table
from core.judges.film.rules import FilmVerdict
from core.project.reviews.journal import project_usage
from core.project.storage.store import Project
from core.usecases.ledger.artist_view import ArtistView, artist_view
from core.usecases.reviewing.assessment import Assessment, assess

_STATUS = {"pass": ExitStatus.ACCEPT, "reject": ExitStatus.REGENERATE, "review": ExitStatus.REVIEW}


def report(
    project: Project,
    version_id: str,
    errors: Sequence[Exception],
    notices: Sequence[str],
    *,
    lead: bool,
    as_json: bool,
) -> ExitStatus:
    """A judge that failed leaves no outcome, though what the others found is shown."""
    found, view = assess(project, version_id), artist_view(project, version_id)
    causes = list(dict.fromkeys(map(str, errors)))
    for cause in causes:
        tell(cause, "red")
    if as_json:
        about = {"project": str(project.path), "usage": asdict(project_usage(project))}
        print_json(outcome_json(found, view, causes, notices, lead=lead) | about)
    else:
        print_outcome(found, view, failed=bool(errors), lead=lead)
        out.print(plain(f"Kept in {project.path}", "dim"), soft_wrap=True)
    if errors:
        return max(map(ExitStatus.of_error, errors))
    assert view.outcome
    return _STATUS[view.outcome.outcome]


def print_outcome(found: Assessment, view: ArtistView, *, failed: bool = False, lead: bool = False) -> None:
    out.print(
        plain(f"{found.shot.name} {view.version.label}", "bold") + plain(f"  {view.version.media.name}")
    )
    if failed or view.outcome is None:
        out.print(plain("NO OUTCOME: a judge failed. Run the same command again to carry on.", "bold red"))
    else:
        word = view.outcome.outcome
        labels = [name for name in ("provisional", "uncompared") if found.film and getattr(found.film, name)]
        out.print(
            plain(word.upper(), f"bold {COLOUR[word]}")
            + plain("".join(f"  {each}" for each in labels), "yellow")
        )
        for reason in view.outcome.reasons:
            out.print(plain(f"  {reason.text}"), soft_wrap=True)
    out.print()
    print_fixes("to fix", view.to_fix)
    print_fixes("suggested", view.suggestions)
    if view.just_fixed:
        named = ", ".join(f"{fix.id} {fix.target}".strip() for fix in view.just_fixed)
        out.print(plain("FIXED  ", "bold green") + plain(named), soft_wrap=True)
    print_warnings(found.ledger)
    if lead and found.film:
        _print_scores(found.film)
    for notice in view.notices:
        out.print(plain(notice, "dim"), soft_wrap=True)


def outcome_json(
    found: Assessment,
    view: ArtistView,
    causes: Sequence[str] = (),
    notices: Sequence[str] = (),
    *,
    lead: bool = False,
) -> dict[str, Any]:
    outcome, film = None if causes else view.outcome, found.film
    stopped = [fix for fix in view.leave_alone if fix.state == "stopped"]
    document = {
        "status": "failed" if causes else "done",
        "error": " ".join(causes) or None,
        "shot": found.shot.name,
        "version": view.version.ordinal,
        "judges": found.judges,
        "outcome": outcome and outcome.outcome,
        "reasons": [reason.model_dump() for reason in outcome.reasons] if outcome else [],
        "provisional": view.provisional,
        "standing": film and film.standing,
        "model": film and film.model,
        "uncompared": bool(film and film.uncompared),
        "exempt": film.exempt if film else [],
        "fixes": [fix_json(fix) for fix in (*view.to_fix, *stopped)],
        "fixed": list(map(fix_json, view.just_fixed)),
        "suggestions": list(map(fix_json, view.suggestions)),
        "stop_lines": list(map(stop_line_json, view.stop_lines)),
        "tricks": [trick.model_dump() for trick in film.tricks] if film else [],
        "spec_changed_after_review": found.shot.changed_after_review,
        "notices": [*notices, *view.notices],
    }
    return document | (_lead_json(None if "film" in found.failures else film) if lead else {})


def _lead_json(film: FilmVerdict | None) -> dict[str, Any]:
    return {
        "scores": film.scores if film else {},
        "axes": [each.model_dump() for each in film.axes] if film else [],
        "comparisons": [each.model_dump(exclude={"fixes", "content"}) for each in film.comparisons]
        if film
        else [],
    }


def _print_scores(film: FilmVerdict) -> None:
    listing = table("axis", "score", "frame", "evidence")
    for each in film.axes:
        why = "overridden" if each.override else "capped"
        score = (
            f"{each.score} ({why}; given {each.given})"
            if each.given not in (None, each.score)
            else each.score
        )
        listing.add_row(
            *map(plain, (each.axis, score, "" if each.frame is None else each.frame, each.evidence))
        )
    out.print()
    out.print(listing)
    for lost in (each for each in film.comparisons if each.result != "won"):
        out.print(
            plain(f"{lost.dial}: {lost.result} against {lost.reference}. {lost.evidence}"), soft_wrap=True
        )
    for trick in film.tricks:
        out.print(plain(f"{trick.kind} at frame {trick.frame}: {trick.evidence}", "yellow"), soft_wrap=True)
