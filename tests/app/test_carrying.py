"""Carrying answers by eye and approvals over to a version in which nothing that they rested on changed."""

import json
import shlex
from pathlib import Path

import pytest

from core.errors import BadInput
from core.project.revisions import save_spec
from core.task import Task
from core.usecases.changes.rechecking import compare_after_review
from core.usecases.ledger.approvals import mark_self_checked, record_client_approval, sign_off
from core.usecases.ledger.carrying import carry_answers, carry_offer, previous_version
from core.usecases.reviewing.assessment import assess
from core.usecases.reviewing.workspace import Workspace
from tests.app.test_rechecks import painted, pan
from tests.support.carrying import vase
from tests.support.checklist import NO, SPEC, YES, answer, fixes
from tests.support.judges import scripted_judges
from tests.support.media import finished, write_film
from tests.support.projects import PATIENCE, add, audited, spec_of
from tests.support.shows import note


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "show.stopline", create=True, audit_panel=scripted_judges()) as opened:
        yield opened


@pytest.fixture
def version(workspace, tmp_path):
    """Adds and reviews a version, which compares it too, and gives its audit."""

    def reviewed(number, maker="Ada", spec=None, path=None, **picture):
        path = path or vase(tmp_path, number, **picture)
        added = add(workspace, path, spec_of(**spec or SPEC) if spec or number == 1 else None, maker=maker)
        detail = audited(workspace, added)
        workspace.review(added.id, only=["measurement"])
        assert workspace.queue.wait(PATIENCE)
        return detail

    return reviewed


def id_of(detail):
    return detail.review.version_id


def offered(workspace, detail):
    offer = carry_offer(workspace.project, id_of(detail))
    return [each.field for each in offer.answers] + [each.kind for each in offer.approvals]


def test_the_commands_offer_and_carry_and_the_reports_say_so(workspace, version, stopline):
    first = version(1)
    answer(workspace, first, "Bo", mood=YES, light=YES, grain=NO)
    sign_off(workspace.project, id_of(first), "Lea", "The grain will do.")
    second, shot = version(2), (workspace.project.path, "--shot", "vase")
    listed = stopline("check", *shot, "--json").json
    assert (listed["left"], assess(workspace.project, id_of(second)).signed_off) == (
        ["mood", "light", "grain"],
        None,
    )
    assert [(each["field"], each["by"]) for each in listed["can_carry"]["answers"]] == [
        (name, "Bo") for name in listed["left"]
    ]
    said = stopline("ledger", *shot).out
    assert "Nothing that 3 answers by eye rested on has changed since v001." in said
    after = stopline("check", *shot, "--carry", "--yes", "mood", "--by", "Cy", "--json").json
    answers = {each["name"]: each["by_eye"] for each in after["fields"] if each["by_eye"]}
    assert {name: (it["by"], it["carried"] and it["carried"]["by"]) for name, it in answers.items()} == {
        "mood": ("Cy", None),
        "light": ("Cy", "Bo"),
        "grain": ("Cy", "Bo"),
    }
    assert fixes(workspace, second) == [("F1", "grain", "open")]
    assert stopline("check", *shot, "--carry").status == 2
    command = shlex.split(said.partition("To carry it over: stopline ")[2].splitlines()[0])[:-1]
    assert "nobody passes their own work" in stopline(*command, "Ada", "--reason", "Same.").err
    assert "needs a reason" in stopline(*command, "Cy").err
    assert "carried over from v001, first given by Lea" in stopline(*command, "Cy", "--reason", "Same.").out
    assert offered(workspace, second) == []
    for name in ("report.json", "report.html"):
        stopline("export", workspace.project.path, "--lead", "--output", name)
    (approval,) = json.loads(Path("report.json").read_text())["shots"][0]["versions"][1]["approvals"]
    assert (approval["by"], approval["carried"]["by"], approval["carried"]["label"]) == ("Cy", "Lea", "v001")
    page = Path("report.html").read_text()
    assert "from v001, first given by Lea" in page and "from v001, first given by Bo" in page
    for table, first_giver in (("approvals", "Lea"), ("verdicts", "Bo")):
        stopline("export", workspace.project.path, "--lead", "--table", table, "--output", "sheet.csv")
        assert f"from v001, first given by {first_giver}" in Path("sheet.csv").read_text()


def test_approvals_stay_what_they_are_and_remember_whose_they_first_were(workspace, version):
    project, first = workspace.project, version(1)
    mark_self_checked(project, id_of(first), "Ada")
    record_client_approval(project, id_of(first), "Lea", "Acme")
    second = version(2, maker="Max")
    with pytest.raises(BadInput, match="No such approval"):
        sign_off(project, id_of(second), "Lea", carry=True)
    with pytest.raises(BadInput, match="No such approval"):
        record_client_approval(project, id_of(second), "Lea", "Other", carry=True)
    mark_self_checked(project, id_of(second), "Max", carry=True)
    assert not record_client_approval(project, id_of(second), "Cy", "Acme", carry=True).signed_off
    sign_off(project, id_of(second), "Lea")
    third = version(3, maker="Ned")
    kept = record_client_approval(project, id_of(third), "Di", "Acme", carry=True).approvals[-1].approval
    assert kept.carried.words == "carried over from v002, first given by Lea on v001"
    with pytest.raises(BadInput, match="own work"):
        sign_off(project, id_of(third), "Max", carry=True)
    assert sign_off(project, id_of(third), "Lea", carry=True).state == "signed off"


@pytest.mark.parametrize("since", ["retouch", "no original", "spec", "old note", "new note", "no by eye"])
def test_what_withdraws_an_offer(workspace, version, tmp_path, since):
    project, first = workspace.project, version(1)
    answer(workspace, first, mood=YES, light=YES)
    old = sign_off(project, id_of(first), "Lea").version
    if since == "no original":
        old.media.path.unlink()
    second = version(2, retouched=since == "retouch")
    if since == "spec":
        save_spec(project, old.shot_id, spec_of(**SPEC | {"mood": "wild"}), "Lea")
        second = audited(workspace, assess(project, id_of(second)).version)
    elif since.endswith("note"):
        assert "signed off" in offered(workspace, second)
        note(workspace, old if since == "old note" else assess(project, id_of(second)).version, "Too dull")
    elif since == "no by eye":
        answer(workspace, second, mood=NO)
    left = {"retouch": [], "no original": [], "spec": ["light"], "no by eye": ["light"]}
    assert offered(workspace, second) == left.get(since, ["mood", "light"])
    with pytest.raises(BadInput, match="No such approval"):
        sign_off(project, id_of(second), "Cy", "A reason.", carry=True)
    if since in left:
        with pytest.raises(BadInput, match="mood cannot be carried"):
            carry_answers(project, id_of(second), "Cy", ["light", "mood"] if left[since] else ["mood"])
        assert offered(workspace, second) == left[since]


def test_a_version_that_is_not_yet_reviewed_is_offered_nothing(workspace, version, tmp_path):
    sign_off(workspace.project, id_of(version(1)), "Lea")
    added = add(workspace, vase(tmp_path, 2), maker="Ada")
    compare_after_review(workspace.project, added.id, Task())
    assert previous_version(workspace.project, added.id)
    assert not carry_offer(workspace.project, added.id).approvals


def test_in_a_film_an_answer_at_a_time_rests_on_those_frames(workspace, version, tmp_path):
    def film(number, frames, **options):
        return finished(write_film(tmp_path / f"pan_v{number:03}.mp4", frames, rate=8, **options))

    frames = pan(32)
    spec = {"mood": "calm", "early": {"expect": "a calm scene", "timing": {"mode": "at", "seconds": 0.5}}}
    spec["late"] = {"expect": "a wild scene", "timing": {"mode": "at", "seconds": 3.5}}
    first = version(1, spec=spec, path=film(1, frames))
    answer(workspace, first, mood=YES, early=NO, late=YES)
    again = version(2, path=film(2, frames, options={"crf": "21"}))
    assert offered(workspace, again) == ["mood", "early", "late"]
    carry_answers(workspace.project, id_of(again), "Cy")
    retouched = version(3, path=film(3, frames[:26] + painted(frames[26:], (0.1, 0.2, 0.3, 0.5))))
    assert [
        (each.field, each.frame) for each in carry_answers(workspace.project, id_of(retouched), "Cy")
    ] == [("early", 4)]
    assert offered(workspace, version(4, path=film(4, frames[2:]))) == []
