"""stopline ledger, fix, lift and merge-targets: read a shot's ledger, and record decisions in it."""

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.options import ByOption, NamedShot, ProjectArgument, ReasonOption, opened_shot, opened_shot_as
from app.output import JsonFlag, out, plain, print_json, print_result, progress, say_wrapped, state_text

if TYPE_CHECKING:
    from core.ledger import Ledger
    from core.project import Project, Shot


class FixAction(StrEnum):
    FIXED = "fixed"
    STALE = "stale"
    KEEP = "keep"
    REOPEN = "reopen"
    TAKE = "take"
    DISMISS = "dismiss"
    INTENDED = "intended"
    RESTORE = "restore"


def ledger(project: ProjectArgument, shot: NamedShot, as_json: JsonFlag = False) -> None:
    """Print a shot's fixes round by round, with its stop lines, its sign-offs and what was checked."""
    with opened_shot(project, shot) as (workspace, found):
        if as_json:
            print_json(_whole_ledger_json(workspace.project, found))
        else:
            _print_ledger(workspace.project, found)


def fix(
    project: ProjectArgument,
    fix_id: Annotated[str, typer.Argument(help="A fix or a suggestion, such as F7 or S2.", metavar="ID")],
    action: Annotated[
        FixAction, typer.Argument(help="What to do. Use stale if it no longer applies.", case_sensitive=False)
    ],
    shot: NamedShot,
    by: ByOption = None,
    reason: ReasonOption = "",
    as_json: JsonFlag = False,
) -> None:
    """Close, keep, reopen or dismiss a fix, mark a measured fault as intended, or take a suggestion."""
    from app.printing.changes import compared
    from app.printing.ledger import fix_json
    from core.project import read_ledger
    from core.usecases.changes import rechecked_ledger
    from core.usecases.conversation import restore_note
    from core.usecases.ledger import fixes
    from core.usecases.reviewing import measure_again

    with opened_shot(project, shot) as (workspace, found):
        which, person = (workspace.project, found.id, fix_id), workspace.person if by is None else by
        acts: dict[FixAction, Callable[[], Ledger]] = {
            FixAction.FIXED: lambda: fixes.mark_fix(*which, "fixed", person, reason),
            FixAction.STALE: lambda: fixes.mark_fix(*which, "stale", person, reason),
            FixAction.KEEP: lambda: fixes.mark_fix(*which, "still", person, reason),
            FixAction.REOPEN: lambda: fixes.mark_fix(*which, "still", person, reason),
            FixAction.TAKE: lambda: fixes.take_suggestion(*which, person),
            FixAction.DISMISS: lambda: fixes.dismiss_fix(*which, person, reason),
            FixAction.INTENDED: lambda: fixes.mark_intended(*which, person, reason),
            FixAction.RESTORE: lambda: fixes.restore_fix(*which, person),
        }
        before = read_ledger(workspace.project, found.id)
        withdrawn_fixes = {each.id for each in before.withdrawn if each.id.removeprefix("F").isdecimal()}
        if action == FixAction.RESTORE and fix_id.strip().upper() in withdrawn_fixes:
            key, after = restore_note(*which, person).key, read_ledger(workspace.project, found.id)
        else:
            key, after = before.fix(fix_id).key, acts[action]()
        if as_json:
            compared(workspace.project, found)
        if action == FixAction.RESTORE and measure_again(workspace, found.id):
            workspace.queue.wait()
            after = read_ledger(workspace.project, found.id)
        after = rechecked_ledger(workspace.project, found, after)
    # The fix is found by its key, since a suggestion that is taken gets a new id.
    changed = next(each for each in (*after.fixes, *after.offered) if each.key == key)
    verb = "" if changed.state == "stale" else "is now "  # "No longer applies" has a verb of its own.
    verb = "stays " if action == FixAction.KEEP else verb
    print_result(
        as_json, {"fix": fix_json(changed, found)}, f"{changed.id} {verb}{state_text(changed.state)}."
    )


def lift(
    project: ProjectArgument,
    target: Annotated[
        str, typer.Argument(help="The target that is stopped, or a stopped fix for only its place.")
    ],
    shot: NamedShot,
    by: ByOption = None,
    reason: ReasonOption = "",
    as_json: JsonFlag = False,
) -> None:
    """Lift a stop line. The values asked for its target are counted from zero again."""
    from core.usecases.ledger import lift_stop_line

    with opened_shot_as(project, shot, by) as (kept, found, person):
        after = lift_stop_line(kept, found.id, target, person, reason)
        said = f"The stop line on {after.lifted[-1].target} is lifted."
        _report(kept, after, found, said, as_json)


def merge_targets(
    project: ProjectArgument,
    target: Annotated[str, typer.Argument(help="The target whose name is given up.")],
    into: Annotated[str, typer.Argument(help="The target whose name is kept.")],
    shot: NamedShot,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Make two targets one, so that what is asked of either counts towards one stop line."""
    from core.usecases.ledger import fixes

    with opened_shot_as(project, shot, by) as (kept, found, person):
        after = fixes.merge_targets(kept, found.id, target, into, person)
        _report(kept, after, found, f"{target} is now {after.target_named(into)}.", as_json)


def _report(project: "Project", after: "Ledger", shot: "Shot", said: str, as_json: bool) -> None:
    from app.printing.changes import changes_json, compared
    from app.printing.ledger import ledger_json, print_warnings
    from core.usecases.changes import rechecked_ledger

    if as_json:
        changes = changes_json(compared(project, shot))
        print_json(ledger_json(rechecked_ledger(project, shot, after), shot) | changes)
    else:
        out.print(plain(said))
        print_warnings(after)


def _whole_ledger_json(project: "Project", shot: "Shot") -> dict[str, Any]:
    from app.printing.carrying import carry_json
    from app.printing.changes import changes_json
    from app.printing.decisions import decision_json
    from app.printing.ledger import approval_json, grounds_json, ledger_json
    from core.project import read_ledger
    from core.usecases.changes import changes_by_version, compare_in_shot, rechecked_ledger
    from core.usecases.reviewing import assess_shot

    with progress() as task:
        compare_in_shot(project, shot, shot.versions, task)
    changes, newest = changes_by_version(project, shot, shot.versions), next(reversed(shot.versions), None)
    versions = [
        {
            "version": each.version.number,
            "label": each.version.label,
            "maker": each.version.maker or None,
            "state": each.state,
            "outcome": each.outcome and each.outcome.outcome,
            "provisional": each.provisional,
            "rests_on": grounds_json(each),
            "approvals": list(map(approval_json, each.approvals)),
            **decision_json(each.decision),
            **changes_json(changes.get(each.version.id)),
        }
        for each in assess_shot(project, shot.id).values()
    ]
    return {
        "shot": shot.name,
        **ledger_json(rechecked_ledger(project, shot, read_ledger(project, shot.id)), shot),
        **changes_json(changes.get(newest.id) if newest else None),
        "versions": versions,
        "spec_changed_after_review": shot.changed_after_review,
        **carry_json(project, newest),
    }


def _print_ledger(project: "Project", shot: "Shot") -> None:
    from app.printing.carrying import print_carry_offer
    from app.printing.changes import compared, print_changes
    from app.printing.conversation import print_conversation
    from app.printing.ledger import (
        print_approvals,
        print_fixes,
        print_grid,
        print_grounds,
        print_rechecks,
        print_retakes,
        print_warnings,
    )
    from core.usecases.ledger import ledger_grid
    from core.usecases.reviewing import assess_shot

    changes = compared(project, shot)
    grid, assessed = ledger_grid(project, shot.id), list(assess_shot(project, shot.id).values())
    states = (
        f"{each.version.label} {state_text(each.state)}{' (provisional)' * each.provisional}"
        for each in assessed
    )
    say_wrapped(plain(shot.name, "bold") + plain(f"  {', '.join(states)}\n"))
    print_changes(changes)
    print_grid(grid)
    print_rechecks(grid.ledger.fixes, shot)
    print_fixes("suggested", grid.ledger.suggestions)
    print_conversation(grid.ledger, shot)
    print_warnings(grid.ledger)
    if shot.changed_after_review:
        out.print(plain(f"Spec changed after review: {', '.join(shot.changed_after_review)}", "yellow"))
    for each in assessed:
        print_approvals(each.version.label, each.approvals)
        print_retakes(each)
    for newest in assessed[-1:]:
        print_carry_offer(project, shot, newest.version)
        print_grounds(newest, in_full=True)
