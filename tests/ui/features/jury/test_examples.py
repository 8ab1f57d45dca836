"""The demo's worked examples, and its sequence. Only the embedded models' replies are scripted."""

import json
from datetime import date

from core.models.embedded.process import EmbeddedModels
from core.project.shots.details import set_details
from core.project.shots.listing import list_shots
from core.project.shots.naming import remove_shot, rename_shot
from core.project.shots.versions import remove_version
from core.task import Task
from core.usecases.dailies import edit_playlist
from core.usecases.reviewing import Workspace, assess
from core.usecases.setup import add_sample_sequence, demo_project
from core.usecases.setup.demo_sequence import HARBOUR
from tests.support.jurors import ColourMatcher
from tests.support.waiting import eventually
from ui.features.rubric.play_form import PlayForm


def test_the_examples_run_once_on_opening_and_only_on_this_machine(desk, juror, render, monkeypatch):
    roles = []

    def call(_, job, pixels, role, **others):
        roles.append(role)
        return ColourMatcher().call(job, pixels) if role == "jury" else json.dumps([[0.8, 0.2]] * 5)

    monkeypatch.setattr(EmbeddedModels, "call", call)
    desk.window.session.open(demo_project(), create=True)
    desk.wait_until_idle()
    desk.drop(render("mine_v001.png"))
    desk.press("F9")
    assert desk.shows("A worked example. Suppose that v003") and desk.shows("stand-in scores")
    assert desk.window.session.shot.name == "vases"
    desk.press("F10")
    assert desk.shows("A worked example. The Key art rubric") and desk.shows("+36")

    desk.do("previous shot")
    desk.click("Show the example")
    assert eventually(lambda: desk.window.session.shot.name) == "vases"
    assert (roles, juror.requests) == (["jury"] * 3 + ["rubric"], [])
    desk.do("rubric play")
    form = desk.dialog(PlayForm)
    assert form.rubric.currentText() == "Key art"
    form.reject()


def test_the_sequence_asks_no_model_and_leaves_what_a_person_did():
    with Workspace(demo_project(), create=True) as workspace:
        project = workspace.project
        workspace.queue.pause(True)
        add_sample_sequence(workspace, Task())
        assert {job.judge for job in workspace.queue.jobs()} == {"measurement"}
        shots = list_shots(project)
        edit = edit_playlist(project, HARBOUR / "harbour_light.edl")
        assert ([item.shot.id for item in edit.items], edit.notices) == ([shot.id for shot in shots], ())
        assert shots[1].details.due_date == date.today() and shots[4].details.past_due
        notes = [
            [fix.audience for fix in assess(project, shot.versions[0].id).ledger.fixes] for shot in shots
        ]
        assert notes == [[], ["client"], ["client"], ["internal"], [], ["client"]]

        remove_shot(project, shots[0].id, "Ada")
        remove_version(project, shots[1].versions[1].id, "Ada")
        rename_shot(project, shots[2].id, "tower", "Ada")
        set_details(project, shots[3].id, {"assignee": "Ada"}, "Ada")
        left = [(shot.name, shot.details, len(shot.versions)) for shot in list_shots(project)]
        add_sample_sequence(workspace, Task())
        assert [(shot.name, shot.details, len(shot.versions)) for shot in list_shots(project)] == left
