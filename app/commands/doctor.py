"""stopline doctor: whether this machine can run Stopline."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from app.output import JsonFlag, out, plain, print_json, progress

_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


def doctor(
    project: Annotated[Path | None, typer.Argument(help="A project whose file to check too.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check the models, the GPU, the codecs and your endpoints. Exits 1 if anything is at fault."""
    from app.commands.window import why_there_is_no_window
    from app.printing.ledger import table
    from core.log import log_file
    from core.usecases.setup.doctor import HealthCheck, check_up

    with progress() as task:
        reason = why_there_is_no_window()
        found = [
            HealthCheck("machine", "window", "note" if reason else "ok", reason or "Qt loads."),
            *check_up(project, task),
        ]
    if as_json:
        print_json({"checks": list(map(asdict, found)), "log": str(log_file())})
    else:
        listing = table("area", "check", "", "")
        for each in found:
            listing.add_row(
                plain(each.area),
                plain(each.name),
                plain(each.health, _COLOURS[each.health]),
                plain(each.detail),
            )
        out.print(listing)
        out.print(plain(f"\nThe log is {log_file()}", "dim"), soft_wrap=True)
    raise typer.Exit(int(any(each.health == "fault" for each in found)))
