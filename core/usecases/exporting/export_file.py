"""Exports a version, a shot or the project to a file."""

from dataclasses import dataclass, replace
from pathlib import Path

from core.errors import BadInput
from core.files import written_whole
from core.project.shots.listing import list_shots
from core.project.storage.store import Project
from core.reports.model import Audience, Scope
from core.reports.registry import FORMATS
from core.reports.report import TableName
from core.task import Task
from core.usecases.exporting.read_report import read_report
from core.usecases.originals.protection import check_outputs


@dataclass(frozen=True)
class Export:
    format: str
    shot_id: str | None = None  # None exports the whole project.
    version_id: str | None = None  # One version of that shot. None exports them all.
    audience: Audience = "artist"
    table: TableName = "fixes"  # For a format that holds only one table.
    start_timecode: str | None = None


def export(
    project: Project, wanted: Export, output: Path, task: Task, *, most_shots: int | None = None
) -> list[str]:
    """Write the file and return notices for the user. `output` is replaced only once the export is whole.

    A preview stops after `most_shots`.
    """
    check_outputs(project, [output])
    format = FORMATS[wanted.format]
    if "table" in format.needs and wanted.table == "scores" and wanted.audience != "lead":
        raise BadInput("Only the lead's form holds scores. Choose that, or another table.")
    shots = list_shots(project, [wanted.shot_id] if wanted.shot_id else None)[:most_shots]
    if not shots:
        raise BadInput(f"{project.path.name} has no shot to export. Add a render first.")
    ordinal = next((each.ordinal for each in shots[0].versions if each.id == wanted.version_id), None)
    if wanted.version_id and not ordinal:
        raise BadInput(f"That version of {shots[0].name} has been removed. Choose another.")
    scope: Scope = "version" if ordinal else "shot" if wanted.shot_id else "project"
    report = read_report(project, shots, scope, wanted.audience, task, ordinal)
    with written_whole(output) as scratch:
        notices = format.write(
            replace(report, table=wanted.table, start_timecode=wanted.start_timecode), scratch
        )
        task.check()
    return notices
