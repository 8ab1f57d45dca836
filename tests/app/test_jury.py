import csv
import json
import sqlite3

import pytest
from pypdf import PdfReader

from core.project.shots.candidates import delete_candidates, list_candidates
from core.project.shots.naming import find_shot
from core.project.storage.store import Project
from core.usecases.reviewing.model_pool import ModelPool
from tests.support.judges import write_picture
from tests.support.jurors import ColourMatcher, ballot, judge_server, likeness, sound_reply
from tests.support.media import finished


@pytest.fixture
def pictures(tmp_path):
    named = {"approved_frame": "green", "take_alpha": "red", "take_bravo": "green"}
    return [
        finished(write_picture(tmp_path / f"{name}.png", colour, shade=4 * shade))
        for shade, (name, colour) in enumerate(named.items())
    ]


@pytest.fixture
def juror():
    with judge_server() as server:
        yield server


def test_each_vote_holds_the_target_and_one_attempt_and_no_name(stopline, juror, pictures):
    ran = stopline("jury", *pictures, *juror.flags, "--json", "--maker", "Ana Maker")
    assert ran.status == 0 and ran.json["winner"] == "take_bravo.png"
    keys = ("accuracy", "style", "total", "votes", "provisional")
    assert [[each[key] for key in keys] for each in ran.json["attempts"]] == [
        [14, 14, 14, 3, False],
        [94, 94, 94, 3, False],
    ]
    assert sorted(likeness(*request.pictures) for request in juror.requests) == [14] * 3 + [94] * 3
    for request in juror.requests:
        assert len(request.pictures) == 2 and request.pictures[0].getpixel((9, 9))[1] in range(198, 203)
        assert not any(word in json.dumps(request.body) for word in ("approved_frame", "take_", "Ana Maker"))


def test_a_bad_attempt_does_not_stop_the_rest(stopline, juror, pictures):
    ran = stopline("jury", pictures[0], "gone.png", pictures[2], *juror.flags, "--votes", 1, "--json")
    assert ran.status == 2
    assert [(each["status"], each["total"]) for each in ran.json["attempts"]] == [
        ("failed", None),
        ("done", 94),
    ]


@pytest.mark.parametrize("votes", [0, 10])
def test_votes_out_of_range_are_refused(stopline, juror, pictures, votes):
    assert stopline("jury", *pictures, *juror.flags, "--votes", votes).status == 2 and not juror.requests


def test_stand_in_scores_ask_for_a_person(stopline, pictures, monkeypatch):
    monkeypatch.setattr(ModelPool, "embedded_for", lambda *_: ColourMatcher())
    ran = stopline("jury", *pictures)
    assert ran.status == 3 and "Provisional" in ran.out and "take_bravo.png is closest" in ran.out


def test_a_second_juror_and_a_fallback_by_flag(stopline, juror, pictures):
    with judge_server("anthropic") as other:
        named = f"{other.model.label}={other.base_url}"
        mixed = stopline("jury", *pictures, *juror.flags, "--juror", named, "--pairwise", "--json").json
        juror.script.extend(["bad key"] * 6)
        fallen = stopline("jury", *pictures, *juror.flags, "--fallback", named, "--json").json
    assert mixed["attempts"][0]["votes"] == 6 and "agree: take_bravo.png" in mixed["pairwise"]
    assert (fallen["scored_by"], fallen["jurors"]) == ("fallback jury", [other.model.label])


def test_a_round_reaches_reports_through_a_merge_after_its_candidates_are_gone(
    stopline, juror, pictures, tmp_path
):
    juror.reply = lambda *_: ballot(70, 2, ["=cmd() <b>seam</b>"], "A <i>warm</i> take.")
    stopline("jury", *pictures, *juror.flags, "--project", "a.stopline", "--shot", "sh1")
    with Project(tmp_path / "a.stopline") as project:
        delete_candidates(project, list_candidates(project, find_shot(project, "sh1")), "Ana")
    Project(tmp_path / "b.stopline", create=True).close()
    assert stopline("merge", "b.stopline", "a.stopline").status == 0
    assert sqlite3.connect("b.stopline").execute("select count(*) from calls").fetchone() == (6,)
    for kind in ("html", "pdf", "json", "xlsx"):
        assert stopline("export", "b.stopline", "--format", kind, "--output", f"r.{kind}").status == 0
    stopline("export", "b.stopline", "--format", "csv", "--table", "jury", "--output", "r.csv")
    page = (tmp_path / "r.html").read_text()
    assert page.count("<img") == 3 and "Too close to call" in page and "&lt;b&gt;seam" in page
    assert "A <i>warm</i> take." in "".join(each.extract_text() for each in PdfReader("r.pdf").pages)
    assert json.loads((tmp_path / "r.json").read_text())["shots"][0]["jury_rounds"][0]["too_close"]
    row = next(csv.DictReader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines()))
    assert (row["Total"], row["Deduction"], row["Defects"]) == ("53.2", "24", "'=cmd() <b>seam</b>")


@pytest.mark.parametrize(
    ("lines", "status", "levels"),
    [(["1.0", "1.0", "1.0"], 0, [52, 104]), (["0.5", "0.0", "1.7"], 1, [12, -16, 36]), (["0.5"], 3, [12])],
)
def test_a_rubric_play(stopline, juror, lines, status, levels):
    ran = stopline("rubric", "pitch-line", "A tagline", *lines, *juror.flags, "--json")
    assert (ran.status, [turn["meter"] for turn in ran.json["turns"]]) == (status, levels)
    assert len(juror.requests) == len(levels) and sum(ran.json["weights"].values()) == pytest.approx(1)


def test_a_failed_call_is_no_turn(stopline, juror):
    juror.script.extend([None, "bad key"])
    ran = stopline("rubric", "pitch line", "A tagline", "0.5", "0.5", *juror.flags, "--json")
    assert (ran.status, len(ran.json["turns"]), ran.json["state"]) == (4, 1, "open")


def test_a_teams_own_picture_rubric_is_kept_merged_and_reported(stopline, juror, pictures, tmp_path):
    juror.reply = sound_reply
    (tmp_path / "ours.yaml").write_text(
        stopline("rubrics", "--show", "key-art").out.replace("Key art", "Poster")
    )
    stopline("rubrics", "--project", "a.stopline", "--add", "ours.yaml")
    ran = stopline("rubric", "poster", "A heist", pictures[0], "--project", "a.stopline", *juror.flags)
    assert (
        "+12" in ran.out and len(juror.requests[0].pictures) == 1 and "approved" not in juror.requests[0].text
    )
    Project(tmp_path / "b.stopline", create=True).close()
    stopline("merge", "b.stopline", "a.stopline")
    assert "Poster" in stopline("rubrics", "--project", "b.stopline").out
    stopline("export", "b.stopline", "--format", "html", "--output", "r.html")
    page = (tmp_path / "r.html").read_text()
    assert "Poster: A heist" in page and "impact 30%" in page and page.count("<img") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("nothing", "d", "x"), "Choose from Key art, Pitch line"),
        (("pitch-line", " ", "x"), "demand is empty"),
        (("pitch-line", "d", "x", "y" * 2001), "2,001 characters"),
        (("pitch-line", "d", *"abcd"), "allows 3 turns"),
        (("key-art", "d", "gone.png"), "gone.png"),
    ],
)
def test_a_bad_play_spends_nothing(stopline, juror, arguments, cause):
    ran = stopline("rubric", *arguments, *juror.flags)
    assert ran.status == 2 and cause in ran.err and not juror.requests
