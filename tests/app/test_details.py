"""A shot's details on the command line, in exports and through a merge."""

import csv
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.support.sheets import write_lines


@pytest.fixture
def details(stopline, tmp_path):
    listed = write_lines(tmp_path / "a.csv", "Seq,Shot,Assignee,Due,Cut in", "Q1,sh1,=Bo<b>,2001-02-03,-4")
    (step,) = stopline("import", "p.stopline", listed, "--json").json["files"]
    assert (step["sequence"], step["due"], step["cut_in"], step["task"]) == ("Q1", "2001-02-03", -4, None)
    return lambda *options, project="p.stopline": stopline("details", project, "--shot", "sh1", *options)


def test_details_are_set_cleared_and_listed(stopline, details):
    assert "overdue" in stopline("status", "p.stopline").out
    refused = details("--due", "03/04/2099", "--task", "fx")
    assert refused.status == 2 and "3 April or 4 March" in refused.err
    assert details("--due", "4 Mar 2099", "--assignee", "").out == "sh1: Q1 · due 4 Mar 2099 · cut -4–\n"
    (shot,) = stopline("status", "p.stopline", "--json").json["shots"]
    assert [shot[key] for key in ("due", "assignee", "task", "overdue")] == ["2099-03-04", None, None, False]


def test_exports_hold_the_details_as_text(stopline, details):
    for name, *options in (["r.csv", "--table", "shots"], ["r.xlsx"], ["r.html"], ["r.json"]):
        assert stopline("export", "p.stopline", "--format", name[2:], "--output", name, *options).status == 0
    (row,) = csv.DictReader(Path("r.csv").read_text("utf-8-sig").splitlines())
    assert (row["Assignee"], row["Due"], row["Cut in"]) == ("'=Bo<b>", "2001-02-03", "-4")
    assert [cell.data_type for cell in load_workbook("r.xlsx")["Shots"][2] if cell.value == "=Bo<b>"] == ["s"]
    assert "assigned to =Bo&lt;b&gt;" in Path("r.html").read_text("utf-8")
    assert "overdue since 3 Feb 2001" in Path("r.html").read_text("utf-8")
    assert '"sequence": "Q1"' in Path("r.json").read_text("utf-8")


def test_a_merge_combines_different_details_and_disputes_the_same_one(stopline, details):
    shutil.copy("p.stopline", "q.stopline")
    details("--task", "fx", "--assignee", "Cy")
    details("--cut-out", "9", "--assignee", "Di", project="q.stopline")
    stopline("merge", "p.stopline", "q.stopline")
    listed = stopline("conflicts", "p.stopline").out
    assert "sh1: Assignee" in listed and "Cy" in listed and "Task" not in listed
    assert stopline("conflicts", "p.stopline", "--keep", "1a", "--by", "Lea").status == 0
    now = details("--json").json
    assert (now["task"], now["cut_out"], now["assignee"]) == ("fx", 9, "Cy")


def test_several_shots_are_set_together_or_not_at_all(stopline, details, tmp_path):
    stopline("import", "p.stopline", write_lines(tmp_path / "b.csv", "Shot,Task", "sh2,fx"))
    assert details("--also", "sh9", "--task", "comp").status == 2
    assert details("--json").json["task"] is None
    first = details("--also", "sh2", "--task", "fx", "--assignee", "Cy", "--json").json
    assert [(each["shot"], each["task"], each["assignee"]) for each in (first, *first["also"])] == [
        ("sh1", "fx", "Cy"),
        ("sh2", "fx", "Cy"),
    ]


def test_the_last_shot_that_is_given_wins_as_in_every_other_command(stopline, details, tmp_path):
    stopline("import", "p.stopline", write_lines(tmp_path / "b.csv", "Shot,Task", "sh2,fx"))
    assert details("--shot", "sh2", "--task", "comp", "--json").json["shot"] == "sh2"
    assert details("--json").json["task"] is None
    ran = stopline("export", "p.stopline", "--shot", "sh1", "--shot", "sh2", "--output", "a.csv", "--json")
    assert (ran.status, ran.json["shots"]) == (0, 1) and "Only sh2 is exported" in ran.err
