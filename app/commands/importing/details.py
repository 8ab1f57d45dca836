"""stopline details: a shot's sequence, task, assignee, due date and cut."""

from typing import Annotated, Any

import typer

from app.options import ByOption, NamedShot, ProjectArgument, shot_named
from app.output import JsonFlag, print_result


def _option(help: str, metavar: str = "NAME") -> Any:
    return typer.Option(help=help, metavar=metavar)


def details(
    project: ProjectArgument,
    shot: NamedShot,
    also: Annotated[list[str] | None, _option("Another shot to set as well. Repeat it for more.")] = None,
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
    from core.usecases.reviewing import Workspace
    from core.usecases.shots import edit_details, typed_details

    given = {"episode": episode, "sequence": sequence, "task": task, "assignee": assignee, "due": due}
    given |= {"cut_in": cut_in, "cut_out": cut_out, "duration": duration, "cut_order": cut_order}
    typed = {name: text for name, text in given.items() if text is not None}
    with Workspace(project) as workspace:
        named = (shot_named(workspace.project, name) for name in (shot, *(also or ())))
        shots = {each.id: each for each in named}
        wanted: dict[str, str] = {}
        for each in shots.values():
            wanted |= typed_details(each, typed)
        edit_details(workspace.project, shots, wanted, workspace.person if by is None else by)
        now = {each.name: shot_named(workspace.project, each.name).details for each in shots.values()}
    documents = [{"shot": name, **each.as_json()} for name, each in now.items()]
    lines = [
        f"{name}: {each.summary}" if each.summary else f"{name} has no details." for name, each in now.items()
    ]
    print_result(as_json, documents[0] | {"also": documents[1:]}, "\n".join(lines))
