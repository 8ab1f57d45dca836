"""stopline feedback, given files as tools save them."""

from datetime import time
from pathlib import Path

import pytest
from openpyxl import Workbook

from core.project import Project, list_shots
from tests.support.media import flat, write_film
from tests.support.replies import reply_text, said_of

SHOT = ("show.stopline", "--shot", "sh010")


@pytest.fixture
def give(stopline):
    Path("cuts").mkdir()
    for name in ("sh005_v001.mov", "sh010_v001.mov"):
        write_film(Path("cuts", name), [flat((len(name), int(name[3:5]) * 9, 0))] * 110)
    assert stopline("import", "show.stopline", "cuts", "--maker", "Ada").status == 0

    def run(file):
        ran = stopline("feedback", *SHOT, file, "--by", "Acme", "--json")
        assert ran.status == 0, ran.err
        return [(each["frame"], each["text"], each["by"]) for each in ran.json["fixes"]]

    return run


def test_premieres_utf_16_and_a_workbook_give_the_same_notes(give):
    rows = [("Timecode", "Reviewer", "Note"), ("0:02", "Zoë", "Café sign"), ("0:04", "", "More rain")]
    Path("markers.csv").write_text("".join("\t".join(row) + "\r\n" for row in rows), encoding="utf-16")
    book = Workbook()
    for row in [("Round two",), (), *rows]:
        book.active.append(row)
    # A spreadsheet takes a typed 0:02 for two minutes past midnight.
    book.active["A4"], book.active["A4"].number_format = time(0, 2), "h:mm"
    book.save("notes.xlsx")
    expected = [(48, "Café sign", "Zoë (Acme)"), (96, "More rain", "Acme")]
    assert give("markers.csv") == give("notes.xlsx") == expected


def test_stoplines_own_exports_are_read_back(give, stopline):
    for text, at in (("Roof flickers", "12"), ("+1 stop", "12"), ("More rain", "30-40")):
        stopline("note", *SHOT, text, "--at", at, "--by", "Acme")
    stopline("note", "show.stopline", "--shot", "sh005", "Elsewhere", "--at", "3", "--by", "Acme")
    expected = [(12, "+1 stop", "Acme"), (12, "Roof flickers", "Acme"), (30, "More rain", "Acme")]
    for kind, name in (("edl", "a.edl"), ("avid", "a.txt")):
        assert stopline("export", *SHOT, "--format", kind, "--output", name).status == 0
        assert sorted(give(name)) == expected, kind
    for kind, name in (("csv", "a.csv"), ("xlsx", "a.xlsx"), ("otio", "a.otio"), ("fcpxml", "a.xml")):
        assert stopline("export", "show.stopline", "--format", kind, "--output", name).status == 0
        assert sorted(set(give(name))) == expected, kind
        routed = stopline("feedback", "show.stopline", name, "--dry-run", "--json").json["notes"]
        placed = {(each["shot"], each["frame"]) for each in routed}
        assert placed == {("sh005", 3), ("sh010", 12), ("sh010", 30)}, kind


def test_a_file_past_the_limit_is_refused_as_feedback(give, stopline):
    Path("mail.txt").write_text("0:01 rain\n" * 50_000)
    refused = stopline("feedback", *SHOT, "mail.txt", "--by", "Acme")
    assert refused.status == 2 and "Feedback can be up to 100,000 characters" in refused.err


MAIL = "Hi all,\n\nThe music is loud.\n\nsh005: 0:02 the logo is too small\nsh010 looks great, thanks.\n"


def test_one_mail_goes_to_the_shots_that_it_names(give, stopline):
    Path("mail.txt").write_text(MAIL + "In sh010 the sky is too dark.")
    preview = stopline("feedback", "show.stopline", "mail.txt", "--dry-run", "--json")
    assert [
        (each["shot"], each["kind"], each["target"]) for each in preview.json["notes"] if each["target"]
    ] == [
        ("sh005", "fix", "logo size"),
        ("sh010", "fix", "sky brightness"),
    ]
    for _ in range(2):
        ran = stopline("feedback", "show.stopline", "mail.txt", "--by", "Acme", "--json")
        added = [(each["shot"], each["id"], each["frame"], each["audience"]) for each in ran.json["fixes"]]
        assert (ran.status, added) == (3, [("sh005", "F1", 48, "client"), ("sh010", "F1", None, "client")])
        assert ran.json["not_placed"] == [
            {"text": "The music is loud.", "at": None, "reason": "no shot is named for it"}
        ]
    printed = stopline("feedback", "show.stopline", "mail.txt", "--by", "Acme").out
    assert all(
        each in printed for each in ("sh005\non v001", "no shot is named for it", "on the client's page")
    )


def test_with_a_shot_every_note_goes_to_it_and_other_names_get_a_notice(give, stopline):
    Path("mail.txt").write_text(MAIL)
    ran = stopline("feedback", *SHOT, "mail.txt", "--by", "Acme", "--json")
    music, logo = ran.json["fixes"]
    assert (ran.status, music["text"], "logo" in logo["text"]) == (0, "The music is loud.", True)
    assert "Check that every note is about sh010: the feedback also names sh005." in ran.json["notices"]


@pytest.mark.parametrize("options", [("--by", "ada"), ("--by", "Acme", "--internal")])
def test_the_studios_own_feedback_is_internal(give, stopline, options):
    Path("mail.txt").write_text("sh010: hide the seam")
    ran = stopline("feedback", "show.stopline", "mail.txt", *options, "--json")
    assert ran.json["audience"] == ran.json["fixes"][0]["audience"] == "internal"


def test_a_reply_to_an_older_version_is_open_on_the_newest(give, stopline):
    with Project(Path("show.stopline")) as project:
        seen = list_shots(project)[1].versions[0]
    write_film(Path("cuts", "sh010_v002.mov"), [flat((9, 9, 90))] * 110)
    stopline("import", "show.stopline", "cuts", "--maker", "Ada")
    Path("a (1).txt").write_text(reply_text(said_of(seen, {"id": "n", "text": "Too dark", "frame": 7})))
    assert "Nothing was added" in stopline("feedback", "show.stopline", "a (1).txt", "--dry-run").out
    ran = stopline("import", "show.stopline", "a (1).txt", "--json")
    (fix,) = ran.json["fixes"]
    assert (ran.status, fix["shot"], fix["frame"], fix["state"], fix["by"]) == (0, "sh010", 7, "open", "Lin")
    assert fix["recheck"] and "v002 has come since" in ran.err
    assert "From Lin: nothing new." in stopline("feedback", "show.stopline", "a (1).txt").out
