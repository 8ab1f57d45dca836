import re
from pathlib import Path

import pytest

from core.settings import default_project
from tests.support.film import FilmJudge, Round, asking, clean_film, fix, moving_frames, unfenced
from tests.support.judges import write_picture
from tests.support.media import finished, write_film

SHOT = ["show.stopline", "--shot", "spot"]


@pytest.fixture(scope="module")
def films(tmp_path_factory):
    folder = tmp_path_factory.mktemp("films")
    made = [clean_film(folder / f"spot_v{seed + 1:03}.mov", seed) for seed in range(5)]
    made.append(clean_film(folder / "silent.mov", 9, decibels=None))
    for path in made:
        finished(path)
    return made


@pytest.fixture
def judge(stopline, server, films):
    server.reply = FilmJudge()
    Path("brief.yaml").write_text("rate: 24 fps\n")

    def command(number, *flags, references=(3, 4)):
        compared = [part for each in references for part in ("--reference", films[each])]
        common = ["--project", "show.stopline", "--maker", "Ada", *server.flags]
        return stopline("judge", "brief.yaml", films[number], *compared, *common, *flags)

    return command


def test_85_40_85_from_a_script(stopline, server, judge):
    server.reply = FilmJudge(asking("title size", "85", "40", "85"))
    first = judge(0, "--json")
    assert (first.status, first.json["outcome"], first.json["uncompared"]) == (1, "reject", False)
    assert [(each["id"], each["wanted"]) for each in first.json["fixes"]] == [("F1", "85")]
    assert "score" not in first.out
    assert judge(1, "--json", "--lead").json["scores"]["type"] == 6
    third = judge(2)
    assert third.status == 3
    assert "Keep title size at 40: the judge varies (85, 40, 85)." in third.out and "score" not in third.out
    ledger = stopline("ledger", *SHOT, "--json").json
    assert [(each["id"], each["source"], each["target"], each["state"]) for each in ledger["fixes"]] == [
        ("F1", "film", "title size", "fixed"),
        ("F2", "film", "title size", "fixed"),
        ("F3", "film", "title size", "stopped"),
    ]
    assert (ledger["stop_lines"][0]["keep"], ledger["stop_lines"][0]["values"]) == ("40", ["85", "40", "85"])
    assert "v003" in stopline("ledger", *SHOT).out
    lifted = stopline("lift", *SHOT, "Title Size", "--by", "Lea", "--reason", "85 is final.", "--json").json
    assert (lifted["stop_lines"], lifted["fixes"][2]["state"]) == ([], "open")


def test_the_judge_sees_each_fix_before_and_after_and_cannot_close_an_unchanged_place(stopline, server):
    frames = moving_frames(count=48, size=(320, 180))
    for frame in frames[36:40]:
        frame[:] = 0
    retouched = [frame.copy() for frame in frames[6:]]
    for frame in retouched[:9]:
        frame[18:54, 32:96] = 255
    asked = [
        fix("sky tint", "blue", "colour", second=0.5, throughout=True, severity="polish"),
        fix("logo size", "90 px", second=0.5, region=[70, 70, 90, 90]),
        fix(
            "title spelling",
            "Bunny",
            second=0.5,
            region=[10, 10, 30, 30],
            severity="critical",
            other_axes=["hook"],
        ),
        fix("black gap", "removed", "pace", second=1.55),
    ]
    first = Round({"type": 5, "hook": 6, "colour": 7, "pace": 6}, asked)
    server.reply = FilmJudge([first, Round(marks={"F2": "cannot tell", "F4": "partly"}, remains="Add an n.")])
    Path("brief.yaml").write_text("rate: 24 fps\nsound: none\n")
    for name, film in (("spot_v001.mov", frames), ("spot_v002.mov", retouched)):
        finished(write_film(Path(name), film, options={"qp": "0"}))
        ran = stopline("judge", "brief.yaml", name, "--project", "show.stopline", *server.flags)
    assert ran.out.index("F4 title") < ran.out.index("F1 black") < ran.out.index("F2 sky")

    before, after = server.requests
    assert [each["target"] for each in unfenced(before.text, "checked_by_code")] == ["black frames"]
    shown = {each["target"]: each for each in unfenced(after.text, "open_fixes")}
    assert (shown["logo size"]["second"], shown["logo size"]["measured"]) == (0.25, "Its place is unchanged.")
    assert sorted(re.findall(r"Image \d+ is for (F\d)\.", after.text)) == ["F2", "F3", "F4"]
    # The critical fix is pictured first, and only its right half has the white patch.
    place = int(re.search(r"Image (\d+) is for F4", after.text)[1])
    grey = after.pictures[place - 1].convert("L")
    assert grey.getpixel((156, 118)) < 230 < grey.getpixel((788 + 156, 118))
    # A fix about the whole film is pictured where the judge saw it, which is a frame with the patch too.
    rows = after.pictures[int(re.search(r"Image (\d+) is for F2", after.text)[1]) - 1].convert("L")
    assert rows.getpixel((788 + 156, 118)) > 230

    fixes = {each["target"]: each for each in stopline("ledger", *SHOT, "--json").json["fixes"]}
    assert set(fixes) == {"black frames", "sky tint", "logo size", "title spelling"}
    assert {each["state"] for each in fixes.values()} == {"open"}
    title, logo, sky = (fixes[name] for name in ("title spelling", "logo size", "sky tint"))
    assert (title["axis"], title["axes"], title["remains"]) == ("type", ["type", "hook"], "Add an n.")
    assert [(each["history"][-1]["mark"], each["history"][-1]["proposed"]) for each in (logo, sky)] == [
        ("fixed", True),
        ("unchecked", False),
    ]


def test_the_table_shows_where_a_note_is_now_and_what_the_judge_thinks_of_it(stopline, server):
    frames, server.reply = moving_frames(size=(320, 180)), FilmJudge([Round(marks={"F1": "fixed"})])
    retouched = [frame.copy() for frame in frames[4:]]
    for frame in retouched:
        frame[18:54, 32:96] = 255
    Path("brief.yaml").write_text("rate: 24 fps\n")

    def judged(name, film):
        finished(write_film(Path(name), film))
        return stopline("judge", "brief.yaml", name, "--project", "show.stopline", *server.flags).out

    judged("spot_v001.mov", frames)
    stopline("note", *SHOT, "Paint this out", "--at", 12, "--region", "0.1,0.1,0.3,0.3")
    stopline("note", *SHOT, "A speck", "--at", 1)
    said = judged("spot_v002.mov", retouched)
    assert re.search(r" 8 +Paint this out.*\n.*\(12 on v001\) +Judge, on v002: Thinks that it is fixed", said)
    assert re.search(r" gone +A speck.*\n.*\(1 on v001\)", said)


def test_a_silent_film_is_offered_the_declaration_and_passes_with_it(judge):
    undeclared = judge(5, "--json", references=())
    assert "sound none" in undeclared.err
    assert (undeclared.status, undeclared.json["uncompared"], undeclared.json["exempt"]) == (3, True, [])
    Path("brief.yaml").write_text("rate: 24 fps\nsound: none\n")
    declared = judge(5, "--json", "--lead")
    assert (declared.status, declared.json["outcome"], declared.json["exempt"]) == (0, "pass", ["sound"])
    assert list(declared.json["scores"].values()) == [8] * 7


def test_a_failed_judge_leaves_no_outcome(server, judge):
    server.script.append("quota spent")
    ran = judge(0, "--json", "--lead", references=())
    assert (ran.status, ran.json["status"], ran.json["outcome"], ran.json["scores"]) == (
        4,
        "failed",
        None,
        {},
    )


def test_a_shot_keeps_its_judges_and_its_kind(stopline, server, judge, films):
    assert judge(0, "--judges", "measurement,audit", references=()).status == 0
    assert (judge(1, "--json", references=()).json["judges"], server.requests) == (
        ["measurement", "audit"],
        [],
    )
    assert len(stopline("library", *films[3:5], "--kind", "Spot", "--json").json["references"]) == 2
    assert judge(1, "--judges", "film", "--kind", "spot", references=()).status == 0
    stopline("library", "--kind", "spot", "--remove", films[3].name)
    assert judge(2, "--json", references=()).json["uncompared"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["still.png", "--reference", "FILM"], "is a still"),
        (["FILM", "--check", "flickr=off"], "No check is named"),
        (["absent.mov"], "absent.mov"),
        (["FILM", "--reference", "still.png"], "is a still"),
        (["FILM", "--judges", "jury"], "--judges"),
    ],
)
def test_bad_input_makes_no_project(stopline, films, arguments, cause):
    Path("brief.yaml").write_text("rate: 24 fps\n")
    finished(write_picture(Path("still.png")))
    ran = stopline(
        "judge", "brief.yaml", *(films[0] if each == "FILM" else each for each in arguments), "--json"
    )
    assert (ran.status, default_project().exists()) == (2, False)
    assert cause in ran.json["error"]


def test_signing_off(stopline, server, judge):
    server.reply = FilmJudge([Round(scores={"pace": 5}, fixes=[fix("hold", "1 s", "pace")])])
    judge(0, references=())
    for flags, cause in (
        (["--by", " ADA ", "--reason", "Mine."], "own work"),
        (["--by", "Lea"], "needs a reason"),
        (["--by", "Lea", "--version", "7"], "no version '7'"),
        (["--by", "Lea", "--shot", "spto"], "no shot named"),
    ):
        refused = stopline("signoff", *SHOT, *flags, "--json")
        assert refused.status == 2 and cause in refused.json["error"]
    assert "not a pass" in stopline("signoff", *SHOT, "--by", "Ada", "--self-checked").out
    assert stopline("signoff", *SHOT, "--by", "Ada", "--client", "Acme", "--json").json["state"] == "reject"
    signed = stopline(
        "signoff", *SHOT, "--by", "Lea", "--version", "v001", "--reason", "Airs tonight.", "--json"
    )
    assert (signed.status, signed.json["kind"], signed.json["outcome"]) == (0, "signed off", "reject")
    (shot,) = stopline("status", "show.stopline", "--json").json["shots"]
    assert (shot["state"], shot["open_fixes"]) == ("signed off", 1)


def test_a_clients_back_and_forth(stopline, judge):
    for number in range(3):
        judge(number, "--judges", "measurement", references=())
    Path("mail.txt").write_text("0:00.5 Bigger! Title size -> 85\n\n1:30 [b]Too long", encoding="utf-8-sig")
    pasted = stopline("feedback", *SHOT, "mail.txt", "--by", "Cleo", "--version", 1, "--json")
    assert (pasted.status, [each["frame"] for each in pasted.json["fixes"]]) == (3, [12, None])
    note = ["note", *SHOT, "Again.", "--by", "Cleo", "--at", "3-9", "--region", "0,0,0.5,0.5"]
    stopline(*note, "--version", 2, "--target", "headline", "--wanted", "40")
    assert stopline(*note, "--target", "title size", "--wanted", "85", "--json").json["stop_lines"] == []
    assert stopline("fix", *SHOT, "f3", "fixed", "--json").json["fix"]["state"] == "fixed"
    assert (
        "Keep Title size at 40: Cleo varies" in stopline("merge-targets", *SHOT, "headline", "title size").out
    )
    assert stopline("fix", *SHOT, "F2", "dismiss").status == 2
    assert "F2 is now dismissed" in stopline("fix", *SHOT, "F2", "dismiss", "--reason", "Wrong cut.").out
    assert "[b]Too long" in stopline("ledger", *SHOT).out


def test_a_client_cannot_talk_a_film_past_its_spec(stopline, judge):
    Path("brief.yaml").write_text("duration: 10 s\n")
    for number, wanted in enumerate(["8 s", "12 s", "8 s"]):
        judged = judge(number, "--judges", "audit,measurement", "--json", references=())
        noted = stopline("note", *SHOT, "Longer.", "--by", "Cleo", "--target", "length", "--wanted", wanted)
    assert (judged.json["outcome"], judged.json["clashes"][0]["wanted"]) == ("reject", "12 s")
    assert "CLASH" in noted.out and "STOP" not in noted.out
    ledger = stopline("ledger", *SHOT, "--json").json
    assert [(each["field"], each["expect"], each["wanted"]) for each in ledger["clashes"]] == [
        ("duration", "10 s", "8 s")
    ]
    assert (ledger["stop_lines"], ledger["fixes"][0]["state"]) == ([], "open")
    assert "needs a reason" in stopline("signoff", *SHOT, "--by", "Lea").err
    stopline("export", *SHOT, "--output", "report.html")
    assert "asks for duration at 8 s" in Path("report.html").read_text(encoding="utf-8")


def test_directions_and_spellings_from_the_command_line(stopline, judge):
    for number, (target, wanted) in enumerate(
        [("the title size", "10% bigger"), ("Size of titles", "10% smaller"), ("title size", "10% bigger")]
    ):
        judge(number, "--judges", "measurement", references=())
        said = ["note", *SHOT, "Please.", "--by", "Cleo", "--json"]
        stopline(*said, "--target", f"shot {('1.1', '11')[number % 2]}", "--wanted", wanted)
        lines = stopline(*said, "--target", target, "--wanted", wanted).json["stop_lines"]
    assert [(line["target"], line["keep"], line["stopped"]) for line in lines] == [
        ("the title size", None, ["F4", "F6"])
    ]
