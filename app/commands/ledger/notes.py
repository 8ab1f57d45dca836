"""stopline note and retarget: people's notes, one at a time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from app.options import (
    ByOption,
    NamedShot,
    ProjectArgument,
    VersionOption,
    opened_shot,
    version_of,
)
from app.output import JsonFlag, print_json, progress, warn
from core.errors import BadInput

if TYPE_CHECKING:
    from core.ledger import Fix
    from core.media import Box
    from core.project import Project, Version

_Target = Annotated[str | None, typer.Option(help="What it changes, such as 'title size'.", metavar="NAME")]
_Direction = Annotated[str | None, typer.Option(help="Which way, such as 'bigger'.", metavar="WAY")]
_Now = Annotated[str | None, typer.Option(help="The target's value now.", metavar="VALUE")]
_Wanted = Annotated[str | None, typer.Option(help="The value wanted for the target.", metavar="VALUE")]


def note(
    project: ProjectArgument,
    text: Annotated[str, typer.Argument(help="What should change.")],
    shot: NamedShot,
    version: VersionOption = None,
    at: Annotated[
        str | None, typer.Option(help="Such as 48, 48-72, 2.5s, 0:03-0:05 or 01:00:02:00.", metavar="MOMENT")
    ] = None,
    region: Annotated[
        str | None, typer.Option(help="As fractions of the picture: 0.1,0.2,0.5,0.6.", metavar="L,T,R,B")
    ] = None,
    target: _Target = None,
    direction: _Direction = None,
    now: _Now = None,
    wanted: _Wanted = None,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Add a note to a version. It becomes a fix that a person must close."""
    from core.ledger import Ask, read_moment
    from core.usecases.ledger import add_note
    from core.usecases.originals import media_info

    with opened_shot(project, shot) as (workspace, found):
        kept, chosen = workspace.project, version_of(found, version)
        first, last = (None, None) if at is None else read_moment(at, media_info(kept, chosen.media))
        given = _given(target=target, direction=direction, now=now, wanted=wanted)
        ask = Ask(text=text, frame=first, last_frame=last, region=_box(region)).model_copy(update=given)
        person = workspace.person if by is None else by
        with progress() as task:
            added = add_note(kept, chosen.id, ask, person, task, as_given=target is not None)
        report_notes(kept, chosen, [added], as_json)


def retarget(
    project: ProjectArgument,
    fix_id: Annotated[str, typer.Argument(help="A note, such as F7.", metavar="ID")],
    shot: NamedShot,
    target: _Target = None,
    direction: _Direction = None,
    now: _Now = None,
    wanted: _Wanted = None,
    clear: Annotated[bool, typer.Option("--clear", help="Drop whatever is not given here.")] = False,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Set, correct or clear a note's target, direction and value. Stop lines are worked out again."""
    from core.usecases.ledger import retarget_note

    given = _given(target=target, direction=direction, now=now, wanted=wanted)
    if not (given or clear):
        raise BadInput("Say what to change, with --target, --direction, --now, --wanted or --clear.")
    with opened_shot(project, shot) as (workspace, found):
        person = workspace.person if by is None else by
        fix = retarget_note(workspace.project, found.id, fix_id, given, person, clear=clear)
        version = next((each for each in found.versions if each.ordinal == fix.asked_in), found.versions[-1])
        report_notes(workspace.project, version, [fix], as_json)


def _given(**options: str | None) -> dict[str, str]:
    return {name: value for name, value in options.items() if value is not None}


def report_notes(
    project: "Project",
    version: "Version",
    fixes: "Sequence[Fix]",
    as_json: bool,
    notices: Sequence[str] = (),
    left_out: Sequence[dict[str, str]] = (),
) -> None:
    from app.printing.changes import compared
    from app.printing.ledger import (
        clashes_json,
        fix_json,
        print_fixes,
        print_rechecks,
        print_warnings,
        stop_line_json,
    )
    from core.project import list_shots, read_ledger
    from core.usecases.changes import rechecked_ledger

    (shot,) = list_shots(project, [version.shot_id])
    if version.id != shot.versions[-1].id:
        compared(project, shot)
    ledger = rechecked_ledger(project, shot, read_ledger(project, version.shot_id))
    by_key = {fix.key: fix for fix in ledger.fixes}
    fixes = [by_key[fix.key] for fix in fixes]
    warn(*notices)
    if as_json:
        stop_lines = [stop_line_json(line, shot) for line in ledger.stop_lines]
        told = {"clashes": clashes_json(ledger), "notices": notices, "left_out": left_out}
        print_json({"fixes": [fix_json(fix, shot) for fix in fixes], "stop_lines": stop_lines, **told})
    else:
        print_fixes(f"on {version.label}", fixes)
        print_rechecks(fixes, shot)
        print_warnings(ledger)


def _box(written: str | None) -> "Box | None":
    from core.media import Box

    if written is None:
        return None
    try:
        left, top, right, bottom = map(float, written.replace(",", " ").split())
    except ValueError:
        raise BadInput(
            f"--region cannot take '{written}'. Write four fractions, as 0.1,0.2,0.5,0.6."
        ) from None
    return Box(left=left, top=top, right=right, bottom=bottom)
