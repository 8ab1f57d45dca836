"""stopline backup and stopline restore."""

from pathlib import Path
from typing import Annotated

import typer

from app.options import ProjectArgument
from app.output import JsonFlag, out, plain, print_json


def backup(
    project: ProjectArgument,
    output: Annotated[
        Path | None, typer.Option(help="The copy. Without it, a dated one in NAME.backups.", metavar="FILE")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Copy a project as it is at one moment, even while it is in use."""
    from core.project.storage.store import Project
    from core.usecases.setup.backups import back_up

    with Project(project) as opened:
        path = back_up(opened, output)
    if as_json:
        print_json({"backup": str(path)})
    else:
        out.print(plain(f"Backed up to {path}"), soft_wrap=True)


def restore(
    project: ProjectArgument,
    backup: Annotated[Path, typer.Argument(help="The backup to put in its place.")],
    as_json: JsonFlag = False,
) -> None:
    """Put a backup in a project's place. The project as it was is kept beside its backups."""
    from core.usecases.setup import backups

    kept = backups.restore(backup, project)
    if as_json:
        print_json({"project": str(project), "kept": kept and str(kept)})
    else:
        out.print(
            plain(f"Restored {project}." + (f" As it was, it is kept as {kept}" if kept else "")),
            soft_wrap=True,
        )
