import csv
import json
import os
import shlex
import sys
import threading

import pytest

from app.main import run
from core.settings import load_settings
from core.usecases.reviewing.workspace import Workspace
from tests.support.checklist import checked_still
from tests.support.judges import scripted_judges


@pytest.fixture
def show(tmp_path):
    with Workspace(tmp_path / "my show.stopline", create=True, audit_panel=scripted_judges()) as workspace:
        checked_still(workspace, tmp_path, scene="a green vase; [bold]in a field")
    return workspace.project.path


@pytest.fixture
def check(stopline, show):
    return lambda *arguments: stopline("check", show, "--shot", "vase", *arguments)


def test_it_lists_what_is_left_with_each_claim(check):
    ran = check()
    assert ran.status == 3 and "4 fields are left" in ran.out and "subject" not in ran.out
    rows = [" ".join(line.split()) for line in ran.out.splitlines()]
    assert {
        "· match · a green vase a green vase",
        "· unverifiable · [bold]in a field nothing on this",
    } <= set(rows)
    assert check("--json").json["left"] == ["mood", "light", "grain", "scene"]


def test_answers_give_the_usual_statuses_and_stay_apart_from_coverage(check, stopline, show):
    assert check("--by", "Ada", "--yes", " LIGHT", "--yes", "mood").status == 0
    ran = check("--by", "Lea", "--no", "scene", "--json")
    assert (ran.status, ran.json["reinforce"], ran.json["coverage"]) == (
        1,
        "scene",
        {"checked": 1, "total": 5},
    )
    assert ran.json["by_eye"] == {"settled": 3, "left": 1, "by": ["Ada", "Lea"]}
    said = ran.json["fields"][-1]["by_eye"]
    assert (said["verdict"], said["by"], said["judged"]) == ("mismatch", "Lea", "unverifiable")
    assert "coverage 1/5, 3 by eye" in stopline("status", show).out
    assert check("--clear", "scene", "--clear", "light", "--clear", "grain").status == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--yes", "mood", "--no", "Mood"), "two different answers"),
        (("--yes", "mood", "--no", "moo"), "Choose from: subject, mood"),
        (("--no", "subject"), "override"),
        (("--yes", "mood", "--version", "2"), "no version"),
    ],
)
def test_bad_input_changes_nothing(check, show, arguments, cause):
    before = show.read_bytes()
    ran = check(*arguments, "--json")
    assert ran.status == 2 and cause in ran.json["error"] and show.read_bytes() == before


def test_an_audit_gives_the_command_that_checks_the_rest(stopline, show, tmp_path, monkeypatch):
    monkeypatch.setattr(Workspace, "audit_panel", lambda *_: scripted_judges())
    ran = stopline("audit", show, tmp_path / "vase_v001.png")
    _, *command = shlex.split(ran.out.split("4 fields are left to check by eye: ")[1].splitlines()[0])
    assert stopline(*command, "--by", "Ada", "--no", "mood").status == 1
    ran = stopline("audit", show, tmp_path / "vase_v001.png")
    assert ran.status == 1 and "By eye: no, by Ada" in ran.out


def test_every_export_tells_answers_from_coverage_and_gives_each_claim(check, stopline, show, tmp_path):
    check("--by", "Ada", "--no", "mood", "--yes", "light")

    def exported(name, *options):
        assert stopline("export", show, "--output", name, *options).status == 0
        return (tmp_path / name).read_text("utf-8-sig")

    audit = json.loads(exported("out.json"))["shots"][0]["versions"][0]["audit"]
    assert (audit["coverage"]["checked"], audit["by_eye"]) == (1, {"settled": 2, "left": 2, "by": ["Ada"]})
    assert [claim["verdict"] for claim in audit["fields"][-1]["claims"]] == ["match", "unverifiable"]
    page = exported("out.html")
    assert all(each in page for each in ("coverage 1/5, 2 by eye", "Ada said no", "· [bold]in a field"))
    (shot,) = csv.DictReader(exported("out.csv", "--table", "shots").splitlines())
    assert (shot["Checked"], shot["Settled by eye"], shot["Answered by"]) == ("1", "2", "Ada")
    fields = list(csv.DictReader(exported("out.csv", "--table", "verdicts").splitlines(keepends=True)))
    assert [row["By eye"] for row in fields] == ["", "no", "yes", "", ""]
    assert fields[-1]["Claims"] == "match: a green vase\nunverifiable: [bold]in a field"
    assert "No, by eye (Ada)" in exported("out.csv")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_on_a_terminal_it_asks_one_key_a_field(check, show, monkeypatch):
    keyboard, terminal = os.openpty()

    def type_when_asked():
        shown = b""
        # In one burst: yes, yes, take back, no, a stray key, F4, skip by the arrow, and yes in capitals.
        for prompt, keys in ((b"Your name", b"Ada\n"), (b"1 of 4", b"yyunx\x1bOS\x1b[BY"), (b"is left", b"")):
            while prompt not in shown:
                shown += os.read(keyboard, 4096)
            os.write(keyboard, keys)

    typist = threading.Thread(target=type_when_asked, daemon=True)
    with (
        os.fdopen(terminal) as typed,
        os.fdopen(os.dup(terminal), "w") as screen,
        monkeypatch.context() as patch,
    ):
        patch.setattr(sys, "stdin", typed)
        patch.setattr(sys, "stdout", screen)
        typist.start()
        assert run(["check", str(show), "--shot", "vase"]) == 1
    typist.join()
    os.close(keyboard)
    said = {each["name"]: each["by_eye"] for each in check("--json").json["fields"] if each["by_eye"]}
    assert {name: each["verdict"] for name, each in said.items()} == {
        "mood": "match",
        "light": "mismatch",
        "scene": "match",
    }
    assert said["mood"]["by"] == load_settings().name == "Ada"
