"""stopline diff: what changed from one render to another."""

from pathlib import Path
from typing import Annotated

import typer

from app.options import DecodeOption, decode_options, opened_shot, version_of
from app.output import ExitStatus, JsonFlag, print_json, progress
from core.errors import BadInput


def diff(
    old: Annotated[str, typer.Argument(help="The older still, film or sequence, or a version such as v002.")],
    new: Annotated[str, typer.Argument(help="The newer one.")],
    project: Annotated[
        Path | None, typer.Option(help="Compare two versions of a shot in this project.", metavar="FILE")
    ] = None,
    shot: Annotated[str | None, typer.Option(help="That shot.", metavar="NAME")] = None,
    decode: DecodeOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Say which frames and regions changed, telling trims, retimes and grades from new pixels."""
    from app.printing.changes import difference_json, print_difference
    from core.usecases.changes import compare_files, compare_two_versions

    if project and shot is not None and not decode:
        with opened_shot(project, shot) as (workspace, found), progress() as task:
            before, after = version_of(found, old), version_of(found, new)
            compared = compare_two_versions(workspace.project, found, before, after, task)
    elif project or shot is not None:
        raise BadInput("Two versions need both --project and --shot, and are decoded as the project says.")
    else:
        with progress() as task:
            compared = compare_files(Path(old), Path(new), decode_options(decode), task)
    if as_json:
        print_json({"old": old, "new": new, **difference_json(compared)})
    else:
        print_difference(compared)
    unsure = compared.difference.doubt and not compared.difference.changes
    raise typer.Exit(ExitStatus.NEEDS_A_LOOK if unsure else ExitStatus.PASS)
