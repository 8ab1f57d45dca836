"""Exporting a version, a shot or the project: as a report, as data, or as an editor's markers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Literal

from core.errors import BadInput
from core.files import written_whole
from core.project.shots.listing import list_shots
from core.project.storage.identity import SUFFIX
from core.project.storage.store import Project
from core.reports.model import Audience, Report, Scope
from core.reports.tables import TableName
from core.task import Task
from core.usecases.exporting.read_report import read_report


@dataclass(frozen=True)
class Format:
    title: str
    suffix: str
    kind: Literal["report", "data", "markers"]
    writer: str  # a function in core.reports, which is imported only when it is needed


FORMATS = {
    "html": Format("HTML report", ".html", "report", "html.write_html"),
    "pdf": Format("PDF report", ".pdf", "report", "pdf.write_pdf"),
    "xlsx": Format("Excel workbook", ".xlsx", "data", "workbook.write_xlsx"),
    "csv": Format("CSV", ".csv", "data", "data.write_csv"),
    "json": Format("JSON", ".json", "data", "data.write_json"),
    "edl": Format("Resolve markers (EDL)", ".edl", "markers", "markers.write_edl"),
    "avid": Format("Avid markers", ".txt", "markers", "markers.write_avid"),
    "fcpxml": Format("Premiere markers (FCP7 XML)", ".xml", "markers", "timelines.write_fcp_xml"),
    "otio": Format("OpenTimelineIO", ".otio", "markers", "timelines.write_otio"),
}


@dataclass(frozen=True)
class Export:
    format: str
    shot_id: str | None = None  # None: the whole project
    ordinal: int | None = None  # of one version of that shot
    audience: Audience = "artist"
    table: TableName = "fixes"  # of a CSV file
    start_timecode: str | None = None


def export(
    project: Project, wanted: Export, output: Path, task: Task, *, most_shots: int | None = None
) -> list[str]:
    """`output` is replaced only once the export is whole. Gives what its reader should know.

    A preview stops after `most_shots`.
    """
    if output.suffix.lower() == SUFFIX or (output.exists() and output.samefile(project.path)):
        raise BadInput(f"An export would replace the project {output.name}. Choose another name.")
    if wanted.format == "csv" and wanted.table == "scores" and wanted.audience != "lead":
        raise BadInput("Only the lead's form holds scores. Choose that, or another table.")
    shots = list_shots(project, [wanted.shot_id] if wanted.shot_id else None)[:most_shots]
    if not shots:
        raise BadInput(f"{project.path.name} has no shot to export. Add a render first.")
    scope: Scope = "version" if wanted.ordinal else "shot" if wanted.shot_id else "project"
    report = read_report(
        project,
        shots,
        scope,
        wanted.audience,
        task,
        ordinal=wanted.ordinal,
        start_timecode=wanted.start_timecode,
    )
    with written_whole(output) as scratch:
        notices = _writer(wanted)(report, scratch)
        task.check()
    return notices


def _writer(wanted: Export) -> Callable[[Report, Path], list[str]]:
    module, name = FORMATS[wanted.format].writer.split(".")
    write: Callable[..., list[str]] = getattr(import_module(f"core.reports.{module}"), name)
    return partial(write, table=wanted.table) if wanted.format == "csv" else write
