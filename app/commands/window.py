"""stopline open and stopline demo: the only commands that import Qt."""

from pathlib import Path
from typing import Annotated

import typer

from app.output import JsonFlag, tell
from core.errors import BadInput


def open_window(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="A project, or media and briefs.", metavar="[PROJECT | MEDIA...]"),
    ] = None,
) -> None:
    """Open the window. The word 'open' can be left out."""
    from core.media import is_sequence
    from core.project import SUFFIX

    projects = [path for path in paths or () if path.suffix.lower() == SUFFIX]
    media = [path for path in paths or () if path not in projects]
    if len(projects) > 1:
        raise BadInput("A window holds one project. Name only one.")
    for path in paths or ():
        if not is_sequence(path) and not path.exists():
            raise BadInput(f"There is no file or command named {path}. 'stopline --help' lists the commands.")
    if reason := why_there_is_no_window():
        raise BadInput(f"{reason} 'stopline audit' needs no window.")
    from ui.shell.start import run_window

    raise typer.Exit(run_window(projects[0] if projects else None, media))


def demo(as_json: JsonFlag = False) -> None:
    """Review the sample with the embedded models: in the window, or here where there is no display."""
    reason = None if as_json else why_there_is_no_window()
    if not as_json and reason is None:
        from ui.shell.start import run_window

        raise typer.Exit(run_window(demo=True))

    from app.printing.demo import run_demo

    if reason:
        tell(f"{reason} The sample's reviews are printed here instead.", "yellow")
    raise typer.Exit(run_demo(as_json))


def why_there_is_no_window() -> str | None:
    try:
        from ui.shell.start import why_no_window
    except ImportError as error:
        return f"There is no window, because Qt cannot be loaded ({error}). Install what it names."
    return why_no_window()
