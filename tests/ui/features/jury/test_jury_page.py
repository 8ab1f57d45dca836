import json

from PySide6.QtWidgets import QLineEdit, QMessageBox

from core.judges.audit import lettering
from core.models.remote.endpoint import RemoteModel
from core.task import Task
from core.usecases.exporting.export_file import Export, export
from tests.support.jurors import BLOCKED, ImageServer, assign, ballot, likeness
from tests.support.waiting import eventually, once_idle, showing
from tests.support.window import Desk
from ui.features.jury.generate_dialog import GenerateDialog
from ui.features.jury.round_form import RoundForm
from ui.features.rubric.editor import RubricEditor
from ui.shared.calls import CallsTab


def type_into(desk, name, text):
    def found():
        return [each for each in showing(desk.window, QLineEdit) if each.accessibleName() == name]

    line = desk.until(found)[0]
    line.setText(text)
    return line


def play(desk, turn, prompt):
    desk.wait_for(turn)
    desk.wait_until_idle()
    line = type_into(desk, "Prompt", prompt)
    secret = line.echoMode() == QLineEdit.EchoMode.Password
    desk.click("Generate")
    desk.wait_until_idle()
    return secret


def exported(desk, path):
    export(desk.window.session.workspace.project, Export(path.suffix[1:]), path, Task())
    return path.read_text()


def start_match(desk, kind, **others):
    desk.do("match")
    return desk.fill({"Kind": kind, "Players": "Ana, Ben", **others}, "Start the match")


def test_candidates_go_from_the_gallery_to_the_jury_and_the_winner_is_promoted(desk, render, juror):
    juror.reply = lambda text, pictures, schema: (
        ballot(90) if likeness(*pictures) > 50 else ballot(40, 2, ["a <b>seam</b>"], "It is red.")
    )
    desk.do("cull view")
    desk.drop(render("near.png", shade=8), render("far.png", "red"))
    desk.window.gallery.grid.selectAll()
    desk.do("to jury")
    assert "6 calls to openai:" in eventually(lambda: desk.dialog(RoundForm).cost.text())
    desk.fill({}, "Ask the jury")
    desk.wait_for("near.png is closest, 66.8 ahead of far.png.")
    for words in (
        "−24 accuracy for obvious flaws",
        "a <b>seam</b>",
        "“It is red.”",
        "3 of 3 votes",
        "not calibrated",
    ):
        assert desk.shows(words)
    desk.click("Promote to a version")
    assert "near.png is now v001.1." in eventually(lambda: desk.messages)
    desk.click("Calls…")
    assert eventually(lambda: desk.dialog().findChild(CallsTab).table.topLevelItemCount()) == 6


def test_dropped_attempts_that_score_alike_are_too_close_to_call(desk, render, juror):
    # Votes arrive in any order, so each attempt has its own three.
    green, red = iter([70, 80, 75]), iter([68, 78, 73])
    juror.reply = lambda text, pictures, schema: ballot(next(green if likeness(*pictures) > 50 else red))
    desk.do("jury view")
    desk.drop(render("a.png", shade=1), render("b.png", "red"))
    desk.fill({}, "Ask the jury")
    desk.wait_for("Too close to call: a.png leads b.png by 2.0, and the votes spread over 10.0.")
    assert desk.lacks("Closest")


def test_no_picture_leaves_the_machine_until_that_is_agreed(desk, render, juror, monkeypatch):
    monkeypatch.setattr(RemoteModel, "leaves_for", "studio.example")
    desk.window.commands.juries.send(files=[render("a.png", "red")])
    desk.fill({}, "Ask the jury")
    question = desk.dialog(QMessageBox)
    assert not juror.requests
    desk.click("Send pictures", question)
    desk.wait_for("a.png scores 15.0")


def test_a_whole_attack_and_defend_match(desk, painter, juror, tmp_path):
    assert "even number" in start_match(desk, "Attack and Defend", Rounds=3)
    desk.fill({"Rounds": 2}, "Start the match")
    assert play(desk, "Round 1: Ana defends", "a green heron at dusk")
    desk.wait_for("Round 1: Ben attacks")
    assert desk.lacks("heron")
    assert desk.lacks("Choose a picture…")
    assert "heron" not in exported(desk, tmp_path / "r.json")

    painter.steps.append(BLOCKED)
    assert not play(desk, "Round 1: Ben attacks", "a green bird, bleeding")
    desk.wait_for("blocked this prompt")
    play(desk, "Round 1: Ben attacks", "a green bird")
    desk.wait_for("Round 1. Ben takes the round: Ben attacks for 100.0, Ana defends for 0.0.")
    assert desk.shows("a green heron at dusk")

    play(desk, "Round 2: Ben defends", "a blue kettle")
    play(desk, "Round 2: Ana attacks", "a red kettle")
    desk.wait_for("Ben wins the match, 185.0 to 15.0.")
    assert {(body["model"], body["size"]) for _, body in painter.asked} == {("painter", "1536x864")}
    wire = json.dumps([request.text for request in juror.requests])
    assert len(juror.requests) == 6 and not any(word in wire for word in ("heron", "kettle", "Ana", "Ben"))
    page = exported(desk, tmp_path / "r.html")
    assert "Ben wins the match" in page and "a blue kettle" in page


def test_a_match_refuses_another_engine(desk):
    start_match(desk, "Duel")
    play(desk, "Round 1: the target", "a green vase")
    with ImageServer() as other:
        assign(generator=other)
        desk.window.commands.preferences.toggle_review_on_add()  # which reads the settings again
        play(desk, "Round 1: Ana’s attempt", "a green vase")
    assert desk.shows("every attempt must come from that model") and not other.asked


def test_a_duel_with_imported_pictures(desk, render):
    start_match(desk, "Duel", Rounds=1, Attempts="Imported")
    turns = {
        "the target": render("t.png", "blue"),
        "Ana’s": render("a.png", "red"),
        "Ben’s": render("b.png", "blue", shade=4),
    }
    for turn, path in turns.items():
        desk.wait_for(f"Round 1: {turn}")
        desk.click("Choose a picture…")
        desk.choose_path(path)
    desk.wait_for("Ben wins the match, 97.0 to 15.0.")


def test_generate_audit_reinforce(qtbot, juror, painter, render, tmp_path, monkeypatch):
    monkeypatch.setattr(lettering, "read_lettering", lambda *_: lettering.lettering_lines([]))
    assign(observer=juror, auditor=juror, generator=painter)
    painter.colour_for = lambda prompt: "green" if "Most important" in prompt else "red"
    (tmp_path / "brief.md").write_text("subject: a green vase\n")
    desk = Desk(qtbot)
    desk.drop(render("sh010_v001.png", "blue"), tmp_path / "brief.md")
    desk.do("generate")
    dialog = desk.dialog(GenerateDialog)
    dialog.budget.setValue(2)
    assert not painter.asked
    desk.click("Generate", dialog)
    desk.wait_for("1 of 2 attempts used. The next reinforces subject.", dialog)
    assert len(painter.asked) == 1
    assert eventually(dialog.prompt.toPlainText).startswith("Most important, subject")

    painter.steps.append(BLOCKED)
    desk.click("Next attempt", dialog)
    desk.wait_for("No attempt was used up.", dialog)
    desk.click("Next attempt", dialog)
    desk.wait_for("2 of 2 attempts used. It passes.", dialog)
    assert not once_idle(dialog.go.isEnabled)
    desk.click("Promote to a version", dialog)
    assert eventually(lambda: desk.window.session.shot.versions[-1].maker) == "openai:painter"


def test_a_rubric_is_edited_and_played_to_a_win(desk):
    desk.do("rubrics")
    editor = desk.dialog(RubricEditor)
    assert editor.chosen.currentText() == "Key art"
    editor.chosen.setCurrentText("Pitch line")
    editor.rows[0].weight.setValue(60)
    assert "add up to 120%" in desk.fill({"Name": "Our titles"}, "Save the rubric")
    desk.click("Scale to 100%", editor)
    assert "perfect run makes 156" in desk.fill({"Threshold": 200}, "Save the rubric")
    assert desk.fill({"Threshold": 60, "Rotate the weights": "Never"}, "Save the rubric") is None

    desk.do("rubric play")
    desk.fill({"Rubric": "Our titles", "Demand": "A title", "Line": "<i>0.5</i>"}, "Score it")
    desk.wait_for("12 of 60 after 1 of 3 turns.")
    assert desk.shows("<i>0.5</i>") and desk.shows("“It lands.”")
    type_into(desk, "The next line", "1.0")
    desk.click("Score it")
    desk.wait_for("Won: 64 of 60 in 2 turns.")
    assert eventually(lambda: desk.window.rubric.lines[0].item.play.weights["wit"]) == 0.5
