"""Prints a film's outcome for the terminal and as JSON. Only a lead is shown scores."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from app.output import ExitStatus, colour_of, out, plain, print_json, say, state_text, table, warn
from app.printing.carrying import carry_json, print_carry_offer
from app.printing.changes import changes_json, compared, print_changes
from app.printing.ledger import (
    clashes_json,
    fix_json,
    grounds_json,
    print_fixes,
    print_grounds,
    print_rechecks,
    print_warnings,
    stop_line_json,
)
from core.judges.film import FilmVerdict
from core.project import Project, project_usage
from core.reports import caveats
from core.usecases.importing import late_arrivals
from core.usecases.ledger import ArtistView, artist_view
from core.usecases.reviewing import Assessment, assess
from core.wording import for_people, words_for


def report(
    project: Project,
    version_id: str,
    errors: Sequence[Exception],
    notices: Sequence[str],
    *,
    lead: bool,
    as_json: bool,
) -> ExitStatus:
    """Print a film's results and return the status. If a judge failed, there are findings but no outcome."""
    before = assess(project, version_id)
    compared(project, before.shot, before.version)
    found, view = assess(project, version_id), artist_view(project, version_id)
    causes = list(dict.fromkeys(map(str, errors)))
    late = late_arrivals(project, [found.version])
    warn(*late)
    warn(*causes, style="red")
    if as_json:
        about = {"project": str(project.path), "usage": asdict(project_usage(project))}
        about |= carry_json(project, found.version)
        print_json(outcome_json(found, view, causes, [*notices, *late], lead=lead) | about)
    else:
        print_outcome(found, view, failed=bool(errors), lead=lead)
        print_carry_offer(project, found.shot, found.version)
        say(f"Kept in {project.path}", "dim")
    if errors:
        return max(map(ExitStatus.of_error, errors))
    return ExitStatus.of_state(view.outcome.outcome if view.outcome else "not reviewed")


def print_outcome(found: Assessment, view: ArtistView, *, failed: bool = False, lead: bool = False) -> None:
    out.print(
        plain(f"{found.shot.name} {view.version.label}", "bold") + plain(f"  {view.version.media.name}")
    )
    if failed:
        out.print(plain("NO OUTCOME: a judge failed. Run the same command again to carry on.", "bold red"))
    elif view.outcome is None:
        say("NO OUTCOME: no fault was measured, but a still also needs an audit to pass.", "bold yellow")
    else:
        code, film = view.outcome.outcome, found.film
        labels = "".join(f"  {each}" for each in caveats(film.provisional, film.uncompared)) if film else ""
        out.print(plain(words_for(code).upper(), f"bold {colour_of(code)}") + plain(labels, "yellow"))
        for reason in view.outcome.reasons:
            say(f"  {for_people(reason.text)}")
        if code == "pass":
            print_grounds(found)
    out.print()
    print_changes(view.changes)
    print_fixes("to fix", view.to_fix, found.shot)
    print_rechecks((*view.to_fix, *view.leave_alone), found.shot)
    print_fixes("suggested", view.suggestions)
    if view.just_fixed:
        named = ", ".join(f"{fix.id} {fix.target}".strip() for fix in view.just_fixed)
        say(plain("FIXED  ", "bold green") + plain(named))
    print_warnings(found.ledger)
    if lead and found.film:
        _print_scores(found.film)
    for notice in view.notices:
        say(for_people(notice), "dim")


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
        "version": view.version.number,
        "label": view.version.label,
        "judges": found.judges,
        "outcome": outcome and outcome.outcome,
        "reasons": [reason.model_dump() for reason in outcome.reasons] if outcome else [],
        "rests_on": grounds_json(found) if outcome else None,
        "provisional": view.provisional,
        "standing": film and film.standing,
        "model": film and film.model,
        "uncompared": bool(film and film.uncompared),
        "exempt": film.exempt if film else [],
        **changes_json(view.changes),
        "fixes": [fix_json(fix, found.shot) for fix in (*view.to_fix, *stopped)],
        "fixed": [fix_json(fix, found.shot) for fix in view.just_fixed],
        "suggestions": [fix_json(fix, found.shot) for fix in view.suggestions],
        "stop_lines": [stop_line_json(line, found.shot) for line in view.stop_lines],
        "clashes": clashes_json(found.ledger),
        "tricks": [trick.model_dump() for trick in film.tricks] if film else [],
        "spec_changed_after_review": found.shot.changed_after_review,
        "notices": [*notices, *view.notices],
    }
    return document | (_lead_json(None if "film" in found.failures else film) if lead else {})


def _lead_json(film: FilmVerdict | None) -> dict[str, Any]:
    if film is None:
        return {"scores": {}, "axes": [], "comparisons": []}
    comparisons = [each.model_dump(exclude={"fixes", "content"}) for each in film.comparisons]
    return {
        "scores": film.scores,
        "axes": [each.model_dump() for each in film.axes],
        "comparisons": comparisons,
    }


def _print_scores(film: FilmVerdict) -> None:
    rows = []
    for each in film.axes:
        why = "overridden" if each.override else "capped"
        changed = f" ({why}; given {each.given})" if each.given not in (None, each.score) else ""
        rows.append(
            (each.axis, f"{each.score}{changed}", "" if each.frame is None else each.frame, each.evidence)
        )
    out.print()
    out.print(table(("axis", "score", "frame", "evidence"), rows))
    for lost in (each for each in film.comparisons if each.is_loss):
        say(f"{lost.dial}: {state_text(lost.result)} against {lost.reference}. {lost.evidence}")
    for trick in film.tricks:
        say(f"{trick.kind} at frame {trick.frame}: {trick.evidence}", "yellow")
