"""stopline export: write reports, data and markers."""

from pathlib import Path
from typing import Annotated

import typer

from app.options import ProjectArgument, VersionOption, shot_named, version_of
from app.output import JsonFlag, print_result, progress, warn
from core.errors import BadInput
from core.reports import FORMATS


def _format_names() -> str:
    *others, last = FORMATS
    return f"{', '.join(others)} or {last}"


def _table_formats() -> str:
    return " or ".join(each.label for each in FORMATS.values() if "table" in each.needs)


def export(
    project: ProjectArgument,
    output: Annotated[Path, typer.Option(help="The file to write.", metavar="FILE")],
    format: Annotated[
        str | None, typer.Option(help=f"{_format_names()}. Default: by the file's suffix.", metavar="NAME")
    ] = None,
    shot: Annotated[str | None, typer.Option(help="Export only this shot.", metavar="NAME")] = None,
    version: VersionOption = None,
    lead: Annotated[bool, typer.Option("--lead", help="Include the scores, for a lead.")] = False,
    table: Annotated[
        str | None,
        typer.Option(
            help=f"For {_table_formats()}: fixes (the default), shots, versions, verdicts, scores, "
            "approvals, jury or rubric.",
            metavar="NAME",
        ),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(help="The timecode at which the editor's timeline starts.", metavar="TIMECODE"),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a report, a sheet, or markers for an editor."""
    from core.project import Project, list_shots
    from core.reports import TABLES
    from core.usecases.changes import compare_in_shot
    from core.usecases.exporting import export_file

    by_ending = (name for name, each in FORMATS.items() if each.suffix == output.suffix.lower())
    chosen = format.strip().lower() if format else next(by_ending, "")
    if chosen not in FORMATS:
        raise BadInput(f"'{format or output.name}' names no format. Give --format {_format_names()}.")
    rows = next((each for each in TABLES if each == (table or "fixes").strip().lower()), None)
    if rows is None or (table and "table" not in FORMATS[chosen].needs):
        raise BadInput(f"--table is for {_table_formats()}, and takes one of: {', '.join(TABLES)}.")
    with Project(project) as opened, progress() as task:
        shots = [shot_named(opened, shot)] if shot is not None else list_shots(opened)
        if version is not None and len(shots) != 1:
            raise BadInput("--version is of one shot. Name it with --shot.")
        last = None if version is None else version_of(shots[0], version)
        for each in shots:
            shown = [one for one in each.versions if last is None or one.ordinal <= last.ordinal]
            compare_in_shot(opened, each, shown if chosen == "json" else shown[-1:], task)
        wanted = export_file.Export(
            format=chosen,
            shot_id=shots[0].id if shot is not None or version is not None else None,
            version_id=last.id if last else None,
            audience="lead" if lead else "artist",
            table=rows,
            start_timecode=start,
        )
        notices = export_file.export(opened, wanted, output, task)
    warn(*notices)
    document = {"output": str(output), "format": chosen, "shots": len(shots), "notices": notices}
    print_result(as_json, document, f"Wrote {output}")
