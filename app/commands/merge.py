"""stopline send, merge and conflicts: teamwork without a server."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.options import ByOption, ProjectArgument
from app.output import (
    ExitStatus,
    JsonFlag,
    out,
    plain,
    print_json,
    print_result,
    progress,
    say,
    say_wrapped,
    warn,
)
from core.errors import BadInput
from core.wording import for_people

if TYPE_CHECKING:
    from core.usecases.teamwork import Dispute

ShotsOption = Annotated[
    list[str] | None, typer.Option(help="Only this shot. Repeat it for more.", metavar="NAME")
]


def send(
    project: ProjectArgument,
    output: Annotated[Path, typer.Option(help="The new project file.", metavar="FILE")],
    shot: ShotsOption = None,
    no_films: Annotated[bool, typer.Option("--no-films", help="Make no playable copies of films.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write some shots, or all, to a new project file for a colleague to merge."""
    from core.project import Project
    from core.usecases.teamwork import send_shots

    with Project(project) as opened, progress() as task:
        notices = send_shots(opened, output, task, shot or (), films=not no_films)
    warn(*notices)
    print_result(as_json, {"output": str(output), "notices": notices}, f"Wrote {output}")


def merge(
    project: Annotated[Path, typer.Argument(help="The project to merge into, created if need be.")],
    others: Annotated[list[Path], typer.Argument(help="The projects to bring in. They are not changed.")],
    shot: ShotsOption = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Bring a colleague's work into a project. Nothing is lost or doubled."""
    from core.project import Project, list_shots
    from core.usecases.changes import recheck_imported
    from core.usecases.importing import wait_for_queue
    from core.usecases.reviewing import Workspace, measure_again
    from core.usecases.teamwork import disputes, merge_project

    for other in others:
        Project(other).close()  # A bad file is refused before anything is made or merged.
    with Workspace(project, create=not dry_run) as workspace, progress() as task:
        opened = workspace.project
        merged = [
            (each, merge_project(opened, each, task, only=shot or (), rehearse=dry_run)) for each in others
        ]
        if not dry_run and measure_again(workspace):
            wait_for_queue(workspace, task)
        touched = {change.shot_id for _, changes in merged for change in changes if not dry_run}
        recheck_imported(
            opened, [one for each in list_shots(opened, touched) for one in each.versions[-1:]], task
        )
        found = disputes(opened)
    if as_json:
        sources = [{"project": str(path), "shots": list(map(asdict, changes))} for path, changes in merged]
        print_json({"dry_run": dry_run, "merged": sources, "conflicts": _disputes_json(found)})
    else:
        for path, changes in merged:
            said = "nothing new" if not changes else "would bring" if dry_run else "brought"
            say(f"{path}: {said}", "bold")
            for change in changes:
                say_wrapped(f"  {change.name}: {change.summary}")
                for line in change.news.lines:
                    say_wrapped(f"    {line}")
                for line in change.renumbered:
                    say_wrapped(f"    {line}", "yellow")
        _print_disputes(found)
    foreseen = any(change.conflicts for _, changes in merged for change in changes)
    raise typer.Exit(ExitStatus.NEEDS_A_LOOK if found or (dry_run and foreseen) else ExitStatus.PASS)


def conflicts(
    project: ProjectArgument,
    keep: Annotated[
        str | None, typer.Option(help="Resolve a conflict by keeping this side, such as 1b.", metavar="SIDE")
    ] = None,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List the conflicts that merging has left, or resolve one."""
    from core.usecases.reviewing import Workspace, measure_again
    from core.usecases.teamwork import disputes, resolve_dispute

    with Workspace(project) as workspace:
        found = disputes(workspace.project)
        if keep is not None:
            sides = {
                _side(n, place): (each, place)
                for n, each in enumerate(found)
                for place in range(len(each.sides))
            }
            if keep.strip().lower() not in sides:
                raise BadInput(
                    f"There is no side '{keep}'. Those to choose from: {', '.join(sides) or 'none'}."
                )
            resolve_dispute(
                workspace.project, *sides[keep.strip().lower()], workspace.person if by is None else by
            )
            measure_again(workspace)
            workspace.queue.wait()
            found = disputes(workspace.project)
    if as_json:
        print_json({"conflicts": _disputes_json(found)})
    elif found:
        _print_disputes(found)
    else:
        out.print("No conflicts.")
    raise typer.Exit(ExitStatus.NEEDS_A_LOOK if found else ExitStatus.PASS)


def _side(number: int, place: int) -> str:
    return f"{number + 1}{chr(ord('a') + place)}"


def _print_disputes(found: "Sequence[Dispute]") -> None:
    for number, each in enumerate(found):
        say_wrapped(plain("CONFLICT  ", "bold yellow") + plain(each.title))
        for place, side in enumerate(each.sides):
            said = for_people(side.said).replace("\n", "; ")
            say_wrapped(f"  {_side(number, place)}  {side.by}, {side.at.astimezone():%d %b %H:%M}: {said}")
    if found:
        out.print(plain("Resolve each with: stopline conflicts PROJECT --keep 1a", "dim"))


def _disputes_json(found: "Sequence[Dispute]") -> list[dict[str, Any]]:
    return [
        {
            "shot": each.shot or None,
            "topic": each.conflict.topic,
            "about": each.about,
            "sides": [
                {"side": _side(number, place), "by": side.by, "at": side.at.isoformat(), "said": side.said}
                for place, side in enumerate(each.sides)
            ],
        }
        for number, each in enumerate(found)
    ]
