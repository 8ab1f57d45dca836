"""stopline note, feedback and retarget: people's notes, one at a time or as a client wrote them."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.options import (
    BaseUrlOption,
    ByOption,
    ModelOption,
    NamedShot,
    ProjectArgument,
    VersionOption,
    opened_shot,
    version_of,
)
from app.output import ExitStatus, JsonFlag, out, print_json, progress, say, table, warn
from core.errors import BadInput

if TYPE_CHECKING:
    from core.ledger import Feedback, Fix, Piece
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
        _report(kept, chosen, [added], as_json)


def feedback(
    project: ProjectArgument,
    file: Annotated[Path, typer.Argument(help="A message, a comment table or a marker list.")],
    shot: NamedShot,
    by: Annotated[str, typer.Option(help="Whose feedback it is.", metavar="NAME")],
    version: VersionOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the notes, and add none.")] = False,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Split a client's feedback into notes, and read what each one asks for."""
    from core.usecases.ledger import add_feedback, feedback_reader, read_again_by_model, read_feedback

    with opened_shot(project, shot) as (workspace, found):
        kept, chosen = workspace.project, version_of(found, version)
        reader = feedback_reader(workspace, model, base_url)
        read = read_feedback(kept, chosen.id, file)
        if reader:
            with progress() as task:
                read = read_again_by_model(workspace, chosen.id, read, reader, task, agreed=model is not None)
        problems = [f"{each.problem} Its note is kept with no frame." for each in read.asked if each.problem]
        notices = [*read.notices, *problems]
        if dry_run:
            _preview(read, chosen, notices, as_json)
        else:
            with progress() as task:
                added = add_feedback(kept, chosen.id, read.asked, by, task)
            _report(kept, chosen, added, as_json, notices, read.pieces)
    raise typer.Exit(ExitStatus.NEEDS_A_LOOK if problems else ExitStatus.PASS)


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
        _report(workspace.project, version, [fix], as_json)


def _given(**options: str | None) -> dict[str, str]:
    return {name: value for name, value in options.items() if value is not None}


def _report(
    project: "Project",
    version: "Version",
    fixes: "Sequence[Fix]",
    as_json: bool,
    notices: Sequence[str] = (),
    pieces: "Sequence[Piece]" = (),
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
        told = {"clashes": clashes_json(ledger), "notices": notices, "left_out": _left_out(pieces)}
        print_json({"fixes": [fix_json(fix, shot) for fix in fixes], "stop_lines": stop_lines, **told})
    else:
        print_fixes(f"on {version.label}", fixes)
        print_rechecks(fixes, shot)
        print_warnings(ledger)


def _preview(read: "Feedback", version: "Version", notices: Sequence[str], as_json: bool) -> None:
    from app.printing.ledger import frames_cell

    warn(*notices)
    if as_json:
        shown = {"text", "frame", "last_frame", "target", "direction", "now", "wanted"}
        notes = [each.ask.model_dump(include=shown) | {"by": each.commenter or None} for each in read.asked]
        print_json({"notes": notes, "notices": notices, "left_out": _left_out(read.pieces)})
        return
    asks = (each.ask for each in read.asked)
    rows = [(ask.text, frames_cell(ask.frame, ask.last_frame), *ask.change.values()) for ask in asks]
    out.print(table((f"on {version.label}", "frame", "target", "direction", "now", "wanted"), rows))
    if left_out := [(each["text"], each["reason"]) for each in _left_out(read.pieces)]:
        out.print()
        out.print(table(("left out", "why"), left_out))
    say("Nothing was added.", "dim")


def _left_out(pieces: "Sequence[Piece]") -> list[dict[str, str]]:
    return [{"text": each.ask.text, "reason": each.left_out} for each in pieces if each.left_out]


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
