"""stopline details: a shot's sequence, task, assignee, due date and cut."""

from typing import Annotated, Any

import typer

from app.options import ByOption, NamedShot, ProjectArgument, opened_shot, shot_named
from app.output import JsonFlag, print_result


def _option(help: str, metavar: str = "NAME") -> Any:
    return typer.Option(help=help, metavar=metavar)


def details(
    project: ProjectArgument,
    shot: NamedShot,
    episode: Annotated[str | None, _option("Its episode.")] = None,
    sequence: Annotated[str | None, _option("Its sequence.")] = None,
    task: Annotated[str | None, _option("Its task, such as anim or comp.")] = None,
    assignee: Annotated[str | None, _option("Who has it.")] = None,
    due: Annotated[str | None, _option("When it is due, as 2027-03-25.", "DATE")] = None,
    cut_in: Annotated[str | None, _option("Its first frame or timecode in the cut.", "FRAME")] = None,
    cut_out: Annotated[str | None, _option("Its last frame or timecode in the cut.", "FRAME")] = None,
    duration: Annotated[str | None, _option("Its length in the cut.", "FRAMES")] = None,
    cut_order: Annotated[str | None, _option("Its place in its sequence's cut.", "N")] = None,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Print a shot's details, after setting any that are given. An empty value clears one."""
    from core.usecases.shots import save_details, typed_details

    given = {"episode": episode, "sequence": sequence, "task": task, "assignee": assignee, "due": due}
    given |= {"cut_in": cut_in, "cut_out": cut_out, "duration": duration, "cut_order": cut_order}
    with opened_shot(project, shot) as (workspace, found):
        typed = {name: text for name, text in given.items() if text is not None}
        save_details(workspace, found, typed_details(found, typed), by)
        now = shot_named(workspace.project, shot).details
    message = f"{found.name}: {now.summary}" if now.summary else f"{found.name} has no details."
    print_result(as_json, {"shot": found.name, **now.as_json()}, message)
