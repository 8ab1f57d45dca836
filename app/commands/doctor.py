"""stopline doctor: whether this machine can run Stopline."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from app.output import JsonFlag, out, plain, print_json, progress, say, table

_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


def doctor(
    project: Annotated[Path | None, typer.Argument(help="A project file to check as well.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check the models, the GPU, the codecs and your endpoints. Exits with 1 if there is a fault."""
    from app.commands.window import why_there_is_no_window
    from core.log import log_file
    from core.usecases.setup import HealthCheck, check_up

    with progress() as task:
        reason = why_there_is_no_window()
        found = [
            HealthCheck("machine", "window", "note" if reason else "ok", reason or "Qt loads."),
            *check_up(project, task),
        ]
    if as_json:
        print_json({"checks": list(map(asdict, found)), "log": str(log_file())})
    else:
        rows = [
            (each.area, each.name, plain(each.health, _COLOURS[each.health]), each.detail) for each in found
        ]
        out.print(table(("area", "check", "", ""), rows))
        say(f"\nThe log is {log_file()}", "dim")
    raise typer.Exit(int(any(each.health == "fault" for each in found)))
