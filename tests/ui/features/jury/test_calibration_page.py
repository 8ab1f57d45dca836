import yaml

from core.judges.audit.rules import Override
from core.usecases.contests.rubrics import own_rubrics
from core.usecases.reviewing.by_eye import add_override
from tests.support import examinees
from tests.support.waiting import eventually, reading
from ui.features.calibration.study_form import StudyForm
from ui.features.calibration.study_view import StudyView
from ui.features.models.dialog import ModelsDialog


def start(desk, juror, character):
    juror.reply = examinees.rubric_judge(character)
    desk.do("study")
    form = desk.dialog(StudyForm)
    form.role.setCurrentText("Rubric judge")
    desk.wait_for("87 calls", form)
    desk.click("Start the study", form)


@reading
def shown(desk):
    return next(each for each in desk.window.findChildren(StudyView) if each.isVisible())


def test_a_study_is_counted_run_swept_accepted_and_exported(desk, juror, tmp_path):
    start(desk, juror, "harsh")
    desk.wait_for("cannot be trusted to score entries by a rubric: it puts middling work outside the band.")
    desk.wait_for("No study has shown the film judge and rubric judge to be fit")
    desk.click("Show each model")
    desk.wait_for("Rubric judge: not shown fit")
    desk.wait_for("reproduce the live run exactly")
    view = shown(desk)
    assert eventually(lambda: [each.chart.title for each in view.charts]) == [
        "The three tiers",
        "The probes",
        "Win rates by demand",
        "Agreement",
    ]

    view.sliders.curve["threshold"].setValue(60)
    desk.wait_for("weak 0%, middling 100%, strong 100%")
    assert eventually(lambda: view.charts[2].chart.rows[0][1][0].value) == 100
    assert len(juror.requests) == 87
    desk.click("Save to the rubric")
    desk.wait_until_idle()
    assert own_rubrics(desk.window.session.workspace.project)[0].threshold == 60

    desk.click("Accept the miss…")
    desk.fill({"Your name": "Lena", "Reason": "We like it <b>hard</b>"}, "Accept it")
    desk.wait_for("Accepted by Lena: We like it <b>hard</b>")
    desk.wait_for("Rubric judge: holds")
    desk.click("Export…")
    desk.choose_path(tmp_path / "study.pdf")
    assert (tmp_path / "study.pdf").read_bytes().startswith(b"%PDF")
    desk.do("models")
    dialog = desk.dialog(ModelsDialog)
    assert eventually(lambda: dialog.roles.cards["rubric"].standing.text).startswith("Holds.")
    assert eventually(lambda: dialog.roles.cards["film"].standing.text).startswith("Not shown fit.")
    assert eventually(lambda: dialog.roles.cards["jury"].standing.text).startswith("Not calibrated.")
    dialog.reject()


def test_a_study_rests_with_the_queue_resumes_and_stands_beside_another(desk, juror):
    desk.do("pause queue")
    start(desk, juror, "sound")
    desk.wait_for("0 of 87 trials")
    assert not juror.requests
    desk.do("cancel all")
    desk.do("pause queue")
    desk.click("Carry on…")
    desk.wait_for("87 calls", desk.dialog(StudyForm))
    desk.click("Start the study")
    desk.wait_for("can be trusted")
    start(desk, juror, "flattered")
    desk.wait_for("cannot be trusted")
    assert eventually(lambda: len(desk.window.calibration.lines)) == 2
    shown(desk).beside.setCurrentIndex(1)
    assert desk.shows("can be trusted") and desk.shows("cannot be trusted")
    assert eventually(lambda: [mark.value for mark in shown(desk).charts[1].chart.rows[0][1]]) == [48, -20]


def test_overrides_and_sign_offs_become_a_suite(desk, render, tmp_path):
    desk.do("sign off")
    desk.fill({"Your name": "Lena"}, "Sign off")
    desk.drop(render("sh010_v002.png", shade=9))
    review = desk.window.session.version.review
    word = Override(field="subject", verdict="mismatch", by="Lena", reason="It is teal", wrong="observation")
    add_override(desk.window.session.workspace.project, review.id, word)
    (tmp_path / "suite").mkdir()
    desk.do("observer suite")
    desk.choose_path(tmp_path / "suite")
    cases = yaml.safe_load((tmp_path / "suite" / "observer-suite.yaml").read_text())["cases"]
    assert [(each["name"], each.get("true"), each.get("false")) for each in cases] == [
        ("sh010 v001", ["a green vase"], None),
        ("sh010 v002", None, ["a green vase"]),
    ]
    desk.click("Run it…")
    form = desk.dialog(StudyForm)
    desk.wait_for("rulings. 3 samples", form)
    form.reject()
