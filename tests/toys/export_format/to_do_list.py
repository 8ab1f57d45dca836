"""A whole export format in one module: each shot's open fixes as a Markdown to-do list."""

from pathlib import Path
from typing import TYPE_CHECKING

from core.reports.registry import FORMATS, ExportFormat

if TYPE_CHECKING:
    from core.reports.report import Report


def write_to_do_list(report: "Report", path: Path) -> list[str]:
    lines = [f"- [ ] {shot.name} {fix.id} {fix.target}\n" for shot in report.shots for fix in shot.to_fix]
    path.write_text("".join(lines), encoding="utf-8")
    return [] if lines else ["There is nothing to fix, so the list is empty."]


FORMATS.add(
    ExportFormat(
        name="todo",
        suffix=".md",
        label="To-do list",
        description="The open fixes, with a box to tick for each.",
        write=write_to_do_list,
    )
)
