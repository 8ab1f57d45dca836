"""CSV, XLSX and JSON, read back by other libraries."""

import csv
import json
from pathlib import Path

import jsonschema
import pytest
from openpyxl import load_workbook

from core.errors import BadInput
from core.project.shots.listing import list_shots
from core.reports.writers.data import json_schema
from core.usecases.reviewing.workspace import Workspace
from tests.support.shows import FORMULA, SCRIPTS, note

SCHEMA = Path(__file__).parents[3] / "docs" / "report.schema.json"


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_csv_has_each_fix_at_its_timecode_and_no_formula(exported):
    rows = rows_of(exported("csv"))
    (held,) = (row for row in rows if "café sign" in row["Comment"])
    assert (held["Shot"], held["Timecode In"], held["Duration"], held["State"]) == (
        "spot",
        "00:00:01:12",
        "12",
        "open",
    )
    assert [(row["Comment"], row["Source"]) for row in rows if "HYPER" in row["Comment"]] == [
        (f"'{FORMULA}", "'@Acme")
    ]
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


def test_other_tables_can_be_chosen(exported):
    verdicts = rows_of(exported("csv", "vase", table="verdicts"))
    assert [row["Verdict"] for row in verdicts if row["Field"] == "subject"] == ["mismatch", "match"]
    shots = [(row["Shot"], row["State"], row["Checked"]) for row in rows_of(exported("csv", table="shots"))]
    assert shots == [("spot", "reject", ""), ("vase", "signed off", "3")]
    with pytest.raises(BadInput, match="lead's form"):
        exported("csv", table="scores")


def test_the_workbook_has_thumbnails_and_keeps_text_as_text(exported, show):
    with Workspace(show.path) as workspace:
        note(workspace, list_shots(show)[1].versions[-1], "<r><t>rich</t> & broken</r>")
    book = load_workbook(exported("xlsx"))
    assert book.sheetnames == ["Shots", "Versions", "Fixes", "Verdicts", "Approvals"]
    assert [len(book[name]._images) for name in ("Shots", "Versions")] == [2, 5]
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    texts = [cell.value.strip() for cell in cells if isinstance(cell.value, str)]
    assert {FORMULA, "<r><t>rich</t> & broken</r>"} <= set(texts) and any(SCRIPTS in each for each in texts)
    assert "Scores" in load_workbook(exported("xlsx", audience="lead")).sheetnames


@pytest.mark.parametrize(
    ("text", "lines"), [("short", 1), ("a\nb\nc", 3), ("wordy " * 30, 4), ("标" * 60, 3), ("a\n" * 99, 27.25)]
)
def test_a_row_of_the_workbook_is_as_tall_as_its_text(show, exported, text, lines):
    with Workspace(show.path) as workspace:
        note(workspace, list_shots(show)[1].versions[-1], text)
    sheet = load_workbook(exported("xlsx"))["Fixes"]
    row = next(cell.row for row in sheet.iter_rows() for cell in row if cell.value == text.strip())
    assert (sheet.row_dimensions[row].height or 15) == 15 * lines


def test_a_comment_ends_its_sentence_before_the_values(exported):
    comments = {row["Comment"] for row in rows_of(exported("csv"))}
    assert {"Hold the café sign", "title size: The title. Wanted: 40 px."} <= comments
    assert any(each.startswith("subject: The spec asks for: a green vase. Now: ") for each in comments)


@pytest.mark.parametrize("audience", ["artist", "lead"])
def test_the_json_keeps_to_the_published_schema(exported, audience):
    schema, report = (
        json.loads(SCHEMA.read_text(encoding="utf-8")),
        json.loads(exported("json", audience=audience).read_bytes()),
    )
    assert schema == json_schema(), "write json_schema() to docs/report.schema.json"
    jsonschema.validate(report, schema)
    spot, vase = report["shots"]
    assert spot["stop_lines"][0]["values"] == ["85 px", "40 px", "85 px"]
    assert vase["versions"][1]["audit"]["coverage"] == {"checked": 3, "total": 3}
    del vase["fixes"][0]["state"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(report, schema)
