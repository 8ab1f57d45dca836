"""stopline export: write reports, data, markers and the client's page."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.options import ProjectArgument, VersionOption, shot_named, version_of
from app.output import JsonFlag, print_result, progress, warn
from core.errors import BadInput
from core.reports import FORMATS

if TYPE_CHECKING:
    from core.project import Project
    from core.usecases.exporting import ClientPageChoice

_CLIENT = "client"


def _for_the_client(help: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel="The client's page")


def _format_names() -> str:
    *others, last = FORMATS
    return f"{', '.join(others)} or {last}"


def _table_formats() -> str:
    return " or ".join(each.label for each in FORMATS.values() if "table" in each.needs)


def export(
    project: ProjectArgument,
    output: Annotated[Path, typer.Option(help="The file to write.", metavar="FILE")],
    format: Annotated[
        str | None,
        typer.Option(
            help=f"{_format_names()}. Default: by the file's suffix. "
            f"Give {_CLIENT} for a page that a client can play and answer.",
            metavar="NAME",
        ),
    ] = None,
    shot: Annotated[
        list[str] | None,
        typer.Option(help="Export only this shot. Repeat it for the client's page.", metavar="NAME"),
    ] = None,
    version: VersionOption = None,
    lead: Annotated[bool, typer.Option("--lead", help="Include the scores, for a lead.")] = False,
    table: Annotated[
        str | None,
        typer.Option(
            help=f"For {_table_formats()}: fixes (the default), shots, versions, verdicts, scores, "
            "approvals, comments, jury or rubric.",
            metavar="NAME",
        ),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(help="The timecode at which the editor's timeline starts.", metavar="TIMECODE"),
    ] = None,
    sequence: Annotated[str | None, _for_the_client("Show only this sequence.", metavar="NAME")] = None,
    edit: Annotated[
        Path | None, _for_the_client("Show the shots as this OTIO or EDL file cuts them.", metavar="FILE")
    ] = None,
    approved: Annotated[bool, _for_the_client("Show only the approved shots.", "--approved")] = False,
    title: Annotated[str, _for_the_client("The page's heading.", metavar="TEXT")] = "",
    message: Annotated[str, _for_the_client("A few words to the client.", metavar="TEXT")] = "",
    as_json: JsonFlag = False,
) -> None:
    """Write a report, a sheet, markers for an editor, or the client's page."""
    from core.project import Project, list_shots
    from core.reports import TABLES
    from core.usecases.changes import compare_in_shot
    from core.usecases.exporting import ClientPageChoice, export_file

    by_ending = (name for name, each in FORMATS.items() if each.suffix == output.suffix.lower())
    chosen = format.strip().lower() if format else next(by_ending, "")
    if chosen == _CLIENT or (not chosen and output.suffix.lower() == ".zip"):
        if lead or version is not None or table or start:
            raise BadInput(
                "The client's page shows only the newest versions, and no scores. "
                "Leave out --version, --lead, --table and --start."
            )
        with Project(project) as opened:
            shot_ids = tuple(shot_named(opened, each).id for each in shot or ())
            choice = ClientPageChoice(shot_ids, sequence, edit, approved, title, message)
            _export_client_page(opened, choice, output, as_json)
        return
    if chosen not in FORMATS:
        raise BadInput(
            f"'{format or output.name}' names no format. Give --format {_format_names()}. "
            f"For the client's page, give --format {_CLIENT}."
        )
    if sequence is not None or edit or approved or title or message:
        raise BadInput(
            "--sequence, --edit, --approved, --title and --message are for the client's page. "
            f"Give --format {_CLIENT}, or leave them out."
        )
    rows = next((each for each in TABLES if each == (table or "fixes").strip().lower()), None)
    if rows is None or (table and "table" not in FORMATS[chosen].needs):
        raise BadInput(f"--table is for {_table_formats()}, and takes one of: {', '.join(TABLES)}.")
    with Project(project) as opened, progress() as task:
        shots = [shot_named(opened, shot[-1])] if shot else list_shots(opened)
        if version is not None and len(shots) != 1:
            raise BadInput("--version is of one shot. Name it with --shot.")
        last = None if version is None else version_of(shots[0], version)
        for each in shots:
            shown = [one for one in each.versions if last is None or one.ordinal <= last.ordinal]
            compare_in_shot(opened, each, shown if chosen == "json" else shown[-1:], task)
        wanted = export_file.Export(
            format=chosen,
            shot_id=shots[0].id if shot or version is not None else None,
            version_id=last.id if last else None,
            audience="lead" if lead else "artist",
            table=rows,
            start_timecode=start,
        )
        notices = export_file.export(opened, wanted, output, task)
    if len(set(shot or ())) > 1:
        notices = [*notices, f"Only {shots[0].name} is exported. Several shots are for the client's page."]
    warn(*notices)
    document = {"output": str(output), "format": chosen, "shots": len(shots), "notices": notices}
    print_result(as_json, document, f"Wrote {output}")


def _export_client_page(project: "Project", choice: "ClientPageChoice", output: Path, as_json: bool) -> None:
    from core.usecases.exporting import write_client_page

    with progress() as task:
        page = write_client_page(project, choice, output, task)
    warn(*page.notices)
    document = {
        "output": str(page.path),
        "format": _CLIENT,
        "shots": len(page.plan.shots),
        "notices": list(page.notices),
        "form": page.form,
        "bytes": page.size,
        "notes_shown": page.plan.shown,
        "notes_internal": page.plan.internal,
    }
    print_result(as_json, document, f"Wrote {page.path} ({page.size_in_words}). {page.plan.notes_in_words}")
