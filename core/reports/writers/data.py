"""Writes a report as CSV or JSON."""

import csv
import json
from datetime import datetime
from pathlib import Path
from typing import Any

from core.reports.model import ReportFile
from core.reports.report import Report
from core.reports.tables import COLUMNS, SheetValue, rows_of
from core.reports.wording import writable

# A spreadsheet runs a cell that starts with one of these, even in its full-width form.
_FORMULA = tuple("=+-@＝＋－＠")


def write_csv(report: Report, path: Path) -> list[str]:
    columns = COLUMNS[report.table]
    # Without the byte-order mark, Excel misreads anything beyond ASCII.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        # Text is quoted, so that a spreadsheet that splits at semicolons does not split a sentence.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(columns)
        for shot in report.shots:
            writer.writerows(
                [_cell(row.get(name)) for name in columns] for row in rows_of(report.table, report, shot)
            )
    return []


def write_json(report: Report, path: Path) -> list[str]:
    with path.open("w", encoding="utf-8") as file:
        file.write(report.heading.model_dump_json().removesuffix("}") + ',"shots":[')
        for place, shot in enumerate(report.shots):
            file.write(f"{',' * bool(place)}\n{json.dumps(shot.model_dump(mode='json'))}")
        file.write("\n]}\n")
    return []


def json_schema() -> dict[str, Any]:
    """Return the schema that is published as docs/report.schema.json."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema: dict[str, Any] = dialect | ReportFile.model_json_schema(mode="serialization")
    for each in (schema, *schema["$defs"].values()):
        each.pop("additionalProperties", None)  # A later release may add keys.
    return schema


def _cell(value: SheetValue) -> str | float:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case datetime():
            return value.isoformat(timespec="seconds")
        case int() | float():
            return value
    return "'" * value.lstrip().startswith(_FORMULA) + writable(value)
