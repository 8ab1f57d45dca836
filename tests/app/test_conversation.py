"""Comments, replies and corrections from the command line, and where they are then shown."""

import csv
import shutil
from pathlib import Path

import pytest
from PIL import Image
from rich.text import Text

from tests.support.media import flat, write_film

SHOT = ("show.stopline", "--shot", "spot")


@pytest.fixture
def run(stopline):
    Path("cuts").mkdir()
    for number, name in enumerate(("spot_v001", "spot_v002", "sh020_v001"), 1):
        write_film(Path("cuts", f"{name}.mov"), [flat((number * 50, 9, 0))] * 6)
    assert stopline("import", "show.stopline", "cuts", "--maker", "Ada").status == 0
    Image.new("RGB", (64, 48), "blue").save("mood.png")

    def command(name, *arguments, project="show.stopline", by="Lea"):
        ran = stopline(name, project, *arguments, *SHOT[1:], *("--by", by) * (name != "ledger"), "--json")
        assert ran.status == 0, ran.err
        return ran.json

    return command


def test_thanks_leave_a_sign_off_standing_unless_they_are_made_a_fix(run):
    run("signoff")
    thanks = run("note", "Lovely, thanks all", "--from-client", by="Acme")
    assert thanks["fixes"] == [] and thanks["stop_lines"] == []
    assert [(each["id"], each["audience"]) for each in thanks["comments"]] == [("C1", "client")]
    assert run("note", "The logo flickers", "--comment")["comments"][0]["id"] == "C2"
    assert run("ledger")["versions"][-1]["state"] == "signed off"
    assert run("edit", "C2", "--fix")["note"]["id"] == "F1"
    assert run("ledger")["versions"][-1]["state"] != "signed off"
    assert run("withdraw", "F1")["kind"] == "withdrawn"
    assert run("ledger")["versions"][-1]["state"] == "signed off"
    assert run("fix", "F1", "restore")["fix"]["state"] == "open"
    assert run("note", "Perfect", "--fix")["fixes"][0]["id"] == "F2"


def test_a_thread_is_shown_in_the_ledger_and_in_reports(run, stopline):
    run("note", "Make the logo bigger", "--at", "2", "--attach", "mood.png")
    assert "F1 is internal" in run("reply", "F1", "<b>On it</b>", "--share", by="Ada")["notices"][0]
    run("share", "F1")
    run("edit", "F1", "Make the title bigger", by="Max")
    run("note", "Nice work")
    run("reply", "C1", "Glad to hear it", "--attach", "mood.png", by="Ada")
    run("note", "A slip of the pen")
    run("withdraw", "F2", "--reason", "Wrong project")
    (fix,) = run("ledger")["fixes"]
    assert (fix["audience"], fix["edited_by"], fix["target"]) == ("shared", "Max", "title size")
    assert [(each["id"], each["by"]) for each in fix["replies"]] == [("F1.1", "Ada")]

    printed = stopline("ledger", *SHOT).out
    assert "F2 was withdrawn by Lea. Wrong project" in printed
    for format in ("html", "json", "pdf"):
        assert stopline("export", *SHOT, "--format", format, "--output", f"report.{format}").status == 0
    page, data = (Path(f"report.{each}").read_text("utf-8") for each in ("html", "json"))
    for shown in (printed, page, data):
        assert all(each in shown for each in ("On it", "Nice work", "Glad to hear it", "mood.png", "Max"))
        assert "slip of the pen" not in shown
    assert "<b>On it" not in page and ">F1 Make the title bigger</h3>" in page

    def sheet(table, *columns):
        assert stopline("export", *SHOT, "--table", table, "--output", "sheet.csv").status == 0
        rows = csv.DictReader(Path("sheet.csv").read_text("utf-8-sig").splitlines())
        return [tuple(row[each] for each in columns) for row in rows]

    assert sheet("fixes", "Audience", "Replies") == [("shared", "Ada (shared): <b>On it</b>")]
    assert sheet("comments", "Id", "Reply to", "By", "Comment", "Audience", "Attachments") == [
        ("F1.1", "F1", "Ada", "<b>On it</b>", "shared", ""),
        ("C1", "", "Lea", "Nice work", "internal", ""),
        ("C1.1", "C1", "Ada", "Glad to hear it", "internal", "mood.png"),
    ]
    assert run("attach", "F1", "mood.png", "--undo")["note"]["attachments"] == []


def test_a_move_keeps_what_it_is_not_given_and_never_guesses_another_shots_frame(run, stopline):
    run("note", "Soft here", "--at", "1-2", "--region", "0.1,0.1,0.5,0.5")
    moved = run("move", "F1", "--to-version", "1", "--at", "4")["note"]
    assert (moved["frame"], moved["last_frame"], moved["region"]["right"]) == (4, None, 0.5)
    assert run("move", "F1", "--at", "3")["note"]["history"][0]["label"] == "v001"
    for arguments, said in (
        (("move", "F1", "--to-shot", "sh020"), "with --at"),
        (("move", "F1"), "Say where to"),
        (("move", "F1", "--at", "40"), "40"),
        (("edit", "F1"), "Give the new words"),
        (("edit", "F1", " "), "empty"),
        (("reply", "F9", "Hm"), "no 'F9'"),
        (("note", "Hm", "--fix", "--comment"), "only one"),
        (("note", "Hm", "--attach", "absent.png"), "absent.png"),
    ):
        refused = stopline(arguments[0], SHOT[0], *arguments[1:], *SHOT[1:], "--by", "Lea")
        assert refused.status == 2 and said in refused.err
    assert len(run("ledger")["fixes"]) == 1
    gone = run("move", "F1", "--to-shot", "sh020", "--clear")
    assert (gone["shot"], gone["note"]["frame"], run("ledger")["fixes"]) == ("sh020", None, [])


def test_a_merges_preview_lists_what_it_closes_reopens_and_says(run, stopline):
    for text in ("Make the logo bigger", "Warmer", "Lose the flare", "Louder"):
        run("note", text)
    run("fix", "F2", "fixed")
    shutil.copy("show.stopline", "theirs.stopline")
    for arguments in (
        ("fix", "F1", "fixed"),
        ("fix", "F2", "reopen"),
        ("withdraw", "F3"),
        ("edit", "F4", "Quieter"),
        ("reply", "F2", "Still cold"),
        ("note", "Nice work"),
        ("retake", "--reason", "One more go"),
    ):
        run(*arguments, project="theirs.stopline", by="Max")
    merge = ("merge", "show.stopline", "theirs.stopline", "--dry-run")
    assert [line.strip() for line in stopline(*merge).out.splitlines()[1:]] == [
        "spot: 1 fix closed, 1 fix reopened, 1 note withdrawn, 1 note changed, 1 comment, 1 reply, 1 retake",
        "F1 is closed by Max (fixed): “Make the logo bigger”",
        "F2 is opened again by Max: “Warmer”",
        "F3 is withdrawn by Max: “Lose the flare”",
        "F4 is edited: “Quieter”",
        "Max comments: “Nice work”",
        "Max replies to F2: “Still cold”",
        "v002 is sent back by Max: “One more go”",
    ]
    (shot,) = stopline(*merge, "--json").json["merged"][0]["shots"]
    assert (shot["fixes"], len(shot["news"]["closed"])) == (0, 1)

    stopline(*merge[:-1])
    for arguments in (("retake", "--undo"), ("move", "F4", "--to-version", "1"), ("edit", "C1", "--fix")):
        run(*arguments, project="theirs.stopline", by="Max")
    assert [line.strip() for line in stopline(*merge).out.splitlines()[1:]] == [
        "spot: 2 notes changed, 1 decision undone",
        "F4 is moved: “Quieter”",
        "C1 is made a fix: “Nice work”",
        "v002 is no longer sent back by Max.",
        "C1 here is now F5 (“Nice work”).",
    ]


def test_nothing_is_said_unseen_under_a_withdrawn_note(run, stopline):
    run("note", "Warmer")
    run("reply", "F1", "How much?")
    assert "The reply is empty" in stopline("reply", SHOT[0], "F1", " ", *SHOT[1:], "--by", "Lea").err
    run("withdraw", "F1")
    refused = stopline("reply", SHOT[0], "F1.1", "A little", *SHOT[1:], "--by", "Lea")
    assert refused.status == 2 and "F1 was withdrawn" in refused.err
    assert run("share", "F1.1")["notices"] == ["Nobody will see F1.1 while F1 is withdrawn."]


def test_a_terminal_is_given_whole_words_and_a_pipe_whole_lines(run, stopline, monkeypatch):
    reason = " ".join(["The cape goes through his arm"] * 4)
    run("retake", "--reason", reason)
    monkeypatch.setenv("COLUMNS", "60")
    commands = (("ledger", *SHOT), ("status", SHOT[0]), ("dailies", *SHOT))
    assert all(reason in stopline(*each).out for each in commands)
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    for each in commands:
        shown = Text.from_ansi(stopline(*each).out).plain
        assert max(map(len, shown.splitlines())) <= 60 and reason in " ".join(shown.split())
