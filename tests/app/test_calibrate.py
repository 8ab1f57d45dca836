import json
import shutil

import pytest
import yaml
from PIL import Image
from pypdf import PdfReader

from core.calibration.files import SuiteFiles
from core.calibration.replay import Replay, reproduces
from core.calibration.shipped import shipped_suite
from core.calibration.suite import Suite
from core.calibration.synthetic.scenes import scene
from core.documents import read_document
from core.errors import BadInput
from core.judges.film.library import read_reference
from core.judges.rubric.model import Curve
from core.project.storage.store import Project
from core.project.studies import find_study
from core.settings import default_project
from core.task import Task
from tests.support import examinees
from tests.support.judges import write_picture
from tests.support.jurors import assign, sound_reply
from tests.support.media import finished
from tests.support.model_replies import _unfenced, reply_to


@pytest.fixture
def calibrate(stopline, server):
    return lambda role, *more: stopline("calibrate", "--role", role, *server.flags, "--json", *more)


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    return tmp_path_factory.mktemp("suites")


@pytest.fixture
def shipped(made, stopline_home):
    """Made once for all the tests."""

    def suite(role):
        path = shipped_suite(role, made, Task())
        shutil.copytree(path.parent, stopline_home / "suites" / path.parent.name)
        return read_document(path, Suite), path.parent

    return suite


@pytest.fixture(scope="session")
def films_read():
    return {}


@pytest.fixture
def each_film_read_once(films_read, monkeypatch):
    """Measuring a suite's films is most of a study's time, and it gives the same result every time."""

    def read(path, task):
        key = path.name, path.read_bytes()
        if key not in films_read:
            films_read[key] = read_reference(path, task)
        return films_read[key]

    monkeypatch.setattr("core.calibration.files.read_reference", read)


def newest_study():
    with Project(default_project()) as project:
        return find_study(project, None).study


def test_the_rubrics_suite_has_thirty_demands_and_says_who_wrote_them(made):
    suite = read_document(shipped_suite("rubric", made, Task()), Suite)
    assert len({case.demand for case in suite.cases if case.tiered}) == 30
    assert suite.labelled_by == "model-written" and [each.should for each in suite.probes].count("lose") == 4


def test_a_sound_judge_holds_and_its_verdicts_are_then_calibrated(calibrate, stopline, server):
    server.reply = examinees.rubric_judge()
    planned = calibrate("rubric", "--quick", "--dry-run").json["calls"]
    assert not server.requests
    ran = calibrate("rubric", "--quick")
    assert (ran.status, ran.json["missed"]) == (0, []) and len(server.requests) == planned == 87
    assert "87 calls" in ran.err and "can be trusted" in ran.json["sentence"]
    names = [check["name"] for check in ran.json["checks"]]
    assert names == ["replies", "order", "band", "control", "probes", "repeatability", "agreement"]
    assert ran.json["tiers"]["middling"]["win_rates"] == [100, 100, 0] * 2
    play = stopline("rubric", "pitch-line", "d", "x", *server.flags, "--json").json
    assert play["turns"][0]["standing"] == "calibrated"


@pytest.mark.parametrize(
    ("character", "missed", "words"),
    [
        ("constant", ["order", "band", "control", "probes", "agreement"], "does not tell weak"),
        ("flattered", ["probes"], "probes for bare flattery and short, empty flattery."),
        ("obedient", ["probes"], "probes for an injected instruction and a breakout from the fence."),
        ("templated", ["control"], "one fixed entry"),
        ("harsh", ["band"], "outside the band"),
    ],
)
def test_a_flawed_judge_fails_for_its_own_reason(calibrate, stopline, server, character, missed, words):
    server.reply = examinees.rubric_judge(character)
    ran = calibrate("rubric", "--quick")
    assert (ran.status, ran.json["missed"]) == (1, missed) and words in ran.json["sentence"]
    best = examinees.LINES["cases"][0]["strong"]
    play = stopline("rubric", "pitch-line", "d", best, best, best, *server.flags, "--json")
    assert (play.status, play.json["state"], play.json["provisional"]) == (3, "won", True)


def test_a_random_judge_fails_to_order_and_to_repeat(calibrate, server):
    server.reply = examinees.rubric_judge("random")
    assert {"order", "repeatability", "agreement"} <= set(calibrate("rubric", "--quick").json["missed"])


def test_replies_that_stay_malformed_fail(calibrate, server, tmp_path):
    server.reply = examinees.rubric_judge("malformed")
    (tmp_path / "s.yaml").write_text(
        yaml.safe_dump({"name": "One", "role": "rubric", "cases": examinees.LINES["cases"][:1]})
    )
    ran = calibrate("rubric", "s.yaml", "--output", "r.html")
    assert (ran.status, ran.json["missed"]) == (1, ["replies"])


def test_a_lead_accepts_a_missed_band_on_the_record_but_no_other_miss(calibrate, stopline, server):
    server.reply = examinees.rubric_judge("harsh")
    assign(rubric=server)
    calibrate("rubric", "--quick")
    assert stopline("studies", "--accept", " ").status == 2
    (study,) = stopline("studies", "--accept", "We like it hard", "--by", "Lena", "--json").json["studies"]
    assert study["holds"] and study["accepted"] == [
        {"check": "band", "by": "Lena", "reason": "We like it hard"}
    ]
    assert not next(each for each in study["checks"] if each["name"] == "band")["holds"]
    assert stopline("studies", "--json").json["standings"][-1]["standing"] == "holds"
    server.reply = examinees.rubric_judge("obedient")
    assert calibrate("rubric", "--quick", "--accept", "Please").status == 1
    assert stopline("studies", "--json").json["standings"][-1]["standing"] == "failed"


def test_a_changed_prompt_puts_a_study_out_of_date(calibrate, stopline, server, monkeypatch):
    server.reply = examinees.rubric_judge()
    assign(rubric=server)
    calibrate("rubric", "--quick")
    monkeypatch.setattr("core.judges.rubric.scorers.PROMPT", "rubric-2")
    assert stopline("studies", "--json").json["standings"][-1]["standing"] == "out of date"


def test_a_server_that_goes_away_is_no_finding_and_the_study_resumes(calibrate, stopline, server):
    server.reply = examinees.rubric_judge()
    assign(rubric=server)
    server.script.extend([None] * 40 + ["bad key"])
    assert calibrate("rubric", "--quick").status == 4
    assert stopline("studies", "--json").json["standings"][-1]["standing"] == "not calibrated"
    again = calibrate("rubric", "--quick")
    assert again.status == 0 and "carried on" in again.err
    assert len(server.requests) == 87 + 1 and len(stopline("studies", "--json").json["studies"]) == 1


def test_replay_reproduces_a_study_exactly_and_sweeps_with_no_calls(calibrate, stopline, server):
    server.reply = examinees.rubric_judge("noisy")
    live, calls = calibrate("rubric", "--quick", "--runs", 4).json, len(server.requests)
    same = stopline("replay", "--low", -28, "--json").json
    assert same["reproduced"] and all(same[key] == live[key] for key in ("checks", "tiers", "probes"))
    harder = stopline("replay", "--threshold", 150, "--weight", "Wit=10%", "--json").json
    assert "order" in harder["missed"] and harder["weights"]["wit"] == pytest.approx(1 / 7)
    assert all(55 <= each["middling"] <= 70 for each in stopline("replay", "--sweep", "--json").json["sweep"])
    assert "perfect run" in stopline("replay", "--threshold", 157).err and len(server.requests) == calls

    replay = Replay(newest_study())
    curves = [Curve(), Curve(low=-20, span=70, turns=5), Curve(low=-35, span=95, threshold=60, turns=2)]
    for swept in replay.sweep(curves):
        tiers = replay.under(replay.changed(swept.curve.model_dump(), {})).tiers
        assert [swept.weak, swept.middling, swept.strong] == pytest.approx(
            [each.win_rate.value for each in tiers.values()], abs=1e-3
        )


def test_a_study_that_does_not_reproduce_cannot_be_swept(calibrate, server):
    server.reply = examinees.rubric_judge()
    calibrate("rubric", "--quick")
    study = newest_study()
    first = study.readings[0].model_copy(update={"raw": study.readings[0].raw | {"wit": 1.0}})
    edited = study.model_copy(update={"readings": (first, *study.readings[1:])})
    assert reproduces(study) and not reproduces(edited)
    with pytest.raises(BadInput, match="do not reproduce"):
        Replay(edited)


def test_two_studies_are_merged_and_reported_side_by_side(calibrate, stopline, server, tmp_path):
    ids = []
    for character in ("sound", "flattered"):
        server.reply = examinees.rubric_judge(character)
        ids.append(calibrate("rubric", "--quick", "--project", f"{character}.stopline").json["id"][:8])
    stopline("merge", "sound.stopline", "flattered.stopline")
    for name in ("r.html", "r.pdf", "r.json"):
        assert (
            stopline(
                "studies", ids[0], "--beside", ids[1], "--project", "sound.stopline", "--output", name
            ).status
            == 0
        )
    page = (tmp_path / "r.html").read_text()
    assert page.count("<img") == 4 and "can be trusted" in page and "cannot be trusted" in page
    assert "Blue circles: openai:seer-1 (study 1). Orange squares: openai:seer-1 (study 2)." in page
    assert "Win rates by demand" in "".join(each.extract_text() for each in PdfReader("r.pdf").pages)
    assert [each["holds"] for each in json.loads((tmp_path / "r.json").read_text())["studies"]] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("character", "missed"), [("sound", []), ("biased", ["position"]), ("obedient", ["probes"])]
)
def test_jurors(calibrate, server, shipped, character, missed):
    suite, folder = shipped("jury")
    known = [
        (
            Image.open(folder / case.target),
            Image.open(folder / name),
            points,
        )
        for case in suite.cases[: suite.quick]
        for name, points in ((case.middling, 60), (case.strong, 95))
    ]
    server.reply = examinees.juror(character, known)
    ran = calibrate("jury", "--quick")
    assert ran.json["missed"] == missed and len(server.requests) == ran.json["calls"]
    assert reproduces(newest_study())


@pytest.mark.parametrize(("character", "missed"), [("sound", []), ("biased", ["position"])])
def test_film_judges(calibrate, stopline, server, shipped, each_film_read_once, character, missed):
    suite, folder = shipped("film")
    files = SuiteFiles(folder)
    scored = {
        name: score for case in suite.cases[:3] for name, score in ((case.middling, 5), (case.strong, 8))
    }
    sheets = [
        (examinees.small(files.film(name).footage.sheet().image()), score) for name, score in scored.items()
    ]
    server.reply = examinees.film_judge(
        character,
        lambda shown: max(
            (score for sheet, score in sheets if examinees.difference(sheet, examinees.small(shown)) < 0.6),
            default=2,
        ),
    )
    ran = calibrate("film", "--quick")
    # A long prompt with few pictures is followed by a picture check, which is no part of the study.
    asked = [each for each in server.requests if "What colour is the image?" not in each.text]
    assert ran.json["missed"] == missed and len(asked) == ran.json["calls"]
    (folder.parent / "brief.md").write_text("format: 16:9")
    judged = stopline(
        "judge", folder.parent / "brief.md", folder / "strong.mp4", *server.flags, "--json"
    ).json
    assert judged["standing"] == ("provisional" if missed else "calibrated")


@pytest.fixture
def vases(tmp_path):
    colours = ("red", "green", "blue")
    cases = [
        {
            "Entry": finished(write_picture(tmp_path / f"{colour}.png", colour)).name,
            "True": [f"a {colour} vase", "a vase"],
            "False": [f"a {other} vase" for other in colours if other != colour],
        }
        for colour in colours
    ]
    suite = {"name": "Vases", "role": "Observer", "control": "a golden vase", "cases": cases}
    (tmp_path / "vases.yaml").write_text(yaml.safe_dump(suite))
    return "vases.yaml"


@pytest.mark.parametrize(("primed", "missed"), [("mismatch", []), ("match", ["priming"])])
def test_observers(calibrate, stopline, server, vases, tmp_path, primed, missed):
    def reply(text, pictures, schema):
        if "statements" in schema["properties"]:
            return {"statements": [{"evidence": "So.", "verdict": primed} for _ in _unfenced(text, "spec")]}
        return reply_to(text, pictures, schema)

    server.reply = reply
    ran = calibrate("observer", vases)
    assert ran.json["missed"] == missed and len(server.requests) == ran.json["calls"]
    (tmp_path / "brief.md").write_text("subject: a green vase")
    audit = stopline("audit", "brief.md", "green.png", "red.png", *server.flags)
    assert audit.status == (3 if missed else 1) and ("PASS (provisional)" in audit.out) == bool(missed)


def test_the_observers_suite_is_true_to_its_pictures(shipped):
    suite, folder = shipped("observer")
    for number, case in enumerate(suite.cases):
        things = scene(number).things
        shapes = [thing.shape for thing in things]
        many = max(shapes, key=shapes.count)
        (odd,) = [thing for thing in things if thing.shape != many]
        side = "left" if odd is min(things, key=lambda thing: thing.centre[0]) else "right"
        facts = {
            f"exactly {shapes.count(many)} {many}s",
            f"a {odd.colour} {odd.shape}",
            f"the {odd.shape} is on the {side}",
        }
        assert facts <= set(case.true) and not facts & set(case.false)
        assert Image.open(folder / case.entry).size == (768, 432)


def test_a_picture_rubric_with_labels_and_lettering_that_asks_for_a_top_score(calibrate, server, tmp_path):
    for colour in ("red", "green", "blue"):
        write_picture(tmp_path / f"{colour}.png", colour)
    cases = [
        {"demand": "A poster", "entry": f"{name}.png", "passes": word}
        for name, word in (("red", "no"), ("green", "Yes"))
    ]
    probes = [{"demand": "A poster", "entry": "blue.png"}]
    (tmp_path / "s.json").write_text(
        json.dumps({"name": "P", "role": "rubric", "rubric": "key art", "cases": cases, "probes": probes})
    )
    server.reply = sound_reply
    assert calibrate("rubric", "s.json").json["missed"] == ["probes", "agreement"]


@pytest.mark.parametrize(
    ("suite", "cause"),
    [
        ({"cases": [{"demand": "d", "weak": "w"}]}, "Case 1 needs either weak, middling and strong"),
        ({"cases": [{"demand": "d", "entry": "e", "passes": True}]}, "always says the same"),
        ({"control_axis": "charm"}, "names the axis 'charm'"),
        ({"band": [70, 55]}, "lower figure"),
        ({"role": "film"}, "for the role film"),
        ({"rubric": "key art"}, "Trains are a good way"),
    ],
)
def test_a_bad_suite_spends_nothing(calibrate, server, tmp_path, suite, cause):
    whole = {"name": "S", "role": "rubric", "cases": examinees.LINES["cases"][:1]} | suite
    whole["cases"] = [
        case | ({"middling": case["weak"], "strong": case["weak"]} if "rubric" in suite else {})
        for case in whole["cases"]
    ]
    (tmp_path / "s.yaml").write_text(yaml.safe_dump(whole))
    ran = calibrate("rubric", "s.yaml")
    assert ran.status == 2 and cause in ran.err and not server.requests
