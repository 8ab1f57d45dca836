import shutil

import pytest
from pypdf import PdfReader

from tests.support.judges import write_picture
from tests.support.media import finished, numbered_frame, write_film

SHOT = ("show.stopline", "--shot", "sh010")


@pytest.fixture
def add(stopline, tmp_path):
    def render(name, maker="Ada"):
        (tmp_path / name).mkdir()
        finished(write_picture(tmp_path / name / f"{name}.png", "green", shade=len(list(tmp_path.iterdir()))))
        assert stopline("import", "show.stopline", name, "--maker", maker).status == 0

    render("sh010_v001")
    return render


def shot(stopline, project="show.stopline"):
    return stopline("status", project, "--json").json["shots"][0]


def test_a_retake_is_apart_from_the_outcome_and_ends_with_a_new_version(stopline, add):
    before = shot(stopline)
    assert before["decision"] is None
    ran = stopline("retake", *SHOT, "--by", "Lea", "--reason", "The cape clips.", "--json")
    assert (ran.status, ran.json["decision"], ran.json["decided"]["by"]) == (0, "retake", "Lea")
    after = shot(stopline)
    assert (after["decision"], after["state"], after["open_fixes"]) == ("retake", before["state"], 0)
    assert "Sent back by Lea: The cape clips." in stopline("status", "show.stopline").out
    add("sh010_v002")
    assert shot(stopline)["decision"] is None
    assert [each["decision"] for each in shot(stopline)["versions"]] == ["retake", None]


SIGN, SEND = ("signoff", "--by", "Lea"), ("retake", "--by", "Lea")
CLIENT, SELF = ("signoff", "--by", "Lea", "--client", "Acme"), ("signoff", "--by", "Ada", "--self-checked")
UNDO = (*SEND, "--undo")


@pytest.mark.parametrize(
    ("steps", "decision", "signed_off"),
    [
        ([SIGN], "approved", True),
        ([SIGN, SEND], "retake", False),
        ([SEND, SIGN], "approved", True),
        ([SIGN, SEND, SIGN], "approved", True),
        ([SEND, SIGN, SEND], "retake", False),
        ([SELF], None, False),
        ([CLIENT], "approved", False),
        ([SEND, CLIENT], "retake", False),
        ([SEND, SELF], "retake", False),
        ([SIGN, SEND, UNDO], "approved", True),
        ([SEND, SEND, UNDO], None, False),
        ([SIGN, UNDO], None, False),
    ],
)
def test_the_decision_that_stands(stopline, add, steps, decision, signed_off):
    for command, *flags in steps:
        assert stopline(command, *SHOT, *flags).status == 0
    found = shot(stopline)
    assert (found["decision"], found["state"] == "signed off") == (decision, signed_off)


def test_a_new_note_ends_an_approval(stopline, add):
    stopline("signoff", *SHOT, "--by", "Lea")
    stopline("note", *SHOT, "Make the sky darker.")
    assert shot(stopline)["decision"] is None


def test_refusals_change_nothing(stopline, add):
    assert "nothing to undo" in stopline("retake", *SHOT, "--by", "Lea", "--undo").err
    assert stopline("retake", *SHOT, "--by", " ").status == 2
    assert stopline("retake", *SHOT, "--by", "Lea", "--reason", "x" * 10_001).status == 2
    assert shot(stopline)["decision"] is None
    stopline("retake", *SHOT, "--by", "Lea")
    assert "only they can undo" in stopline("retake", *SHOT, "--by", "Ada", "--undo").err
    assert shot(stopline)["decision"] == "retake"


@pytest.mark.parametrize(("side", "decision"), [("a", "approved"), ("b", "retake")])
def test_opposite_decisions_conflict_until_one_is_chosen(stopline, add, side, decision):
    shutil.copy("show.stopline", "other.stopline")
    stopline("signoff", *SHOT, "--by", "Lea")
    stopline("retake", "other.stopline", "--shot", "sh010", "--by", "Bo", "--reason", "Too dark.")
    stopline("merge", "show.stopline", "other.stopline")
    assert shot(stopline)["decision"] == "retake"
    listed = stopline("conflicts", "show.stopline").out
    assert "The decision on v001" in listed and "Send it back. Too dark." in listed
    assert stopline("conflicts", "show.stopline", "--keep", f"1{side}", "--by", "Ada").status == 0
    stopline("merge", "other.stopline", "show.stopline")
    for project in ("show.stopline", "other.stopline"):
        assert stopline("conflicts", project, "--json").json["conflicts"] == []
        found = shot(stopline, project)
        assert (found["decision"], found["decided"]["by"]) == (decision, {"a": "Lea", "b": "Bo"}[side])


def test_dailies_list_what_is_new_and_sum_up_for_each_artist(stopline, add):
    def new(*flags):
        return [
            each["shot"] for each in stopline("dailies", "show.stopline", "--json", *flags).json["playlist"]
        ]

    add("sh020_v001", "Bo")
    add("sh030_v001", "Bo")
    stopline("details", "show.stopline", "--shot", "sh030", "--assignee", "ADA")
    stopline("note", *SHOT, "Lift the shadows.", "--by", "Lea")
    stopline("retake", *SHOT, "--by", "Lea")
    assert new("--seen") == ["sh020", "sh030"]
    assert new() == []
    assert stopline("dailies", "show.stopline", "--all").out.partition("Dailies: All shots\n\n")[2] == (
        "Ada: 1 sent back, 1 undecided\n  sh010 v001: Sent back by Lea.\n    F1: Lift the shadows. (Lea)\n"
        "  sh030 v001: No decision.\n\nBo: 1 undecided\n  sh020 v001: No decision.\n"
    )
    add("sh020_v002")
    assert new() == ["sh020"]
    assert stopline("dailies", "show.stopline", "--all", "--shot", "sh010").status == 2


def test_the_record_is_in_order_and_says_which_retakes_stand(stopline, add, tmp_path):
    stopline("retake", *SHOT, "--by", "Max", "--reason", "The cape clips.")
    assert stopline("ledger", *SHOT, "--json").json["versions"][-1]["decided"]["by"] == "Max"
    stopline("export", *SHOT, "--output", "show.html")
    assert "<strong>Retake" in (tmp_path / "show.html").read_text("utf-8").split("</aside>")[0]
    stopline("signoff", *SHOT, "--by", "Lea")
    assert "sent back by Max (The cape clips.). It has been approved since." in stopline("ledger", *SHOT).out
    stopline("export", *SHOT, "--table", "approvals", "--output", "show.csv")
    _, first, second = (tmp_path / "show.csv").read_text("utf-8").splitlines()
    assert '"retake"' in first and "approved since" in first and '"signed off"' in second


def test_a_projects_report_shows_decisions_and_thumbnails_on_few_pages(stopline, add, tmp_path):
    for number in range(2, 7):
        add(f"sh0{number}0_v001")
    stopline("retake", *SHOT, "--by", "Lea", "--reason", "The cape clips.")
    for suffix in ("pdf", "csv"):
        stopline(
            "export", "show.stopline", "--output", f"show.{suffix}", *["--table", "shots"] * (suffix == "csv")
        )
    pages = PdfReader("show.pdf").pages
    assert len(pages[0].images) >= 6 and len(pages) < 7
    assert "Sent back by Lea: The cape clips." in "".join(page.extract_text() for page in pages)
    assert ',"retake",' in (tmp_path / "show.csv").read_text("utf-8")


def test_a_projects_report_says_once_what_its_shots_share(stopline, tmp_path):
    (tmp_path / "brief.md").write_text("length: under 5 seconds")
    for number in (1, 2, 3):
        film = write_film(tmp_path / f"sh0{number}0_v001.mp4", [numbered_frame(number)] * 6)
        flags = ["--check", "flicker=off"] * (number == 2)
        stopline("judge", "brief.md", film, "--project", "show.stopline", "--judges", "measurement", *flags)
    stopline("export", "show.stopline", "--output", "show.html")
    ending = (tmp_path / "show.html").read_text("utf-8").partition("What all these outcomes rest on")[2]
    assert ending.count("Measurements: in code") == 1
    assert "For all but sh020" in ending and "For sh020" in ending
