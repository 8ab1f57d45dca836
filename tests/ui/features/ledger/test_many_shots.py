"""Feedback about many shots, and a client's reply."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from core.project import read_ledger
from core.task import Task
from core.usecases.conversation import edit_note
from core.usecases.importing.versions import add_version
from core.usecases.reviewing import Workspace
from tests.support.client_pages import say
from tests.support.media import flat, write_film
from tests.support.replies import reply_text, said_of
from tests.support.waiting import eventually
from tests.support.window import Desk
from ui.features.ledger.notes.feedback_form import FeedbackForm
from ui.features.ledger.notes.reply_form import ReplyForm


@pytest.fixture
def desk(qtbot, tmp_path):
    with Workspace(tmp_path / "show.stopline", create=True) as workspace:
        for number, rate in ((1, 24), (2, 30)):
            film = write_film(
                tmp_path / f"sh0{number}0_v001.mov", [flat((number * 90, 9, 9))] * 40, rate=rate
            )
            add_version(workspace.project, film, Task(), maker="Ada")
    opened = Desk(qtbot)
    opened.drop(tmp_path / "show.stopline")
    return opened


def rows(table):
    return [table.topLevelItem(place).text(0) for place in range(table.topLevelItemCount())]


def added(desk):
    session = desk.window.session
    ledgers = (read_ledger(session.workspace.project, shot.id) for shot in session.shots)
    return [[(fix.text, fix.frame, fix.audience) for fix in ledger.fixes] for ledger in ledgers]


def test_the_preview_groups_by_shot_and_a_person_places_the_rest(desk):
    desk.window.show_view("board")
    desk.do("feedback")
    form = desk.dialog(FeedbackForm)
    form.text.setPlainText("0:01 too loud\n\nsh020: more rain\nsh010: too dark")
    unplaced = ["Not placed: no shot is named for it", "too loud"]
    assert eventually(lambda: rows(form.notes)) == [
        *unplaced,
        "sh010 v001",
        "too dark",
        "sh020 v001",
        "more rain",
    ]
    assert form.tally.text() == "2 notes placed, and 1 not placed."
    cell = form.notes.visualRect(form.notes.model().index(1, form.notes.columnCount() - 1))
    QTest.mouseClick(form.notes.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
    form.notes.shot_menu.actions()[1].trigger()
    form.notes.shot_menu.close()
    assert rows(form.notes) == ["sh010 v001", "too dark", "sh020 v001", "too loud", "more rain"]
    form.notes.editItem(form.notes.topLevelItem(3), 2)
    targets = form.notes.findChild(QComboBox)
    assert "rain amount" in map(targets.itemText, range(targets.count()))
    QTest.keyClick(targets, Qt.Key.Key_Escape)
    assert "appear on the client's page" in form.audience.text() and not form.tally.text()
    form.internal.click()
    assert desk.fill({"From": "Acme"}, "Add notes") is None
    assert added(desk) == [
        [("too dark", None, "internal")],
        [("too loud", 30, "internal"), ("more rain", None, "internal")],
    ]


def test_an_edit_of_a_clients_note_is_shared_from_its_card(desk):
    project, version = desk.window.session.workspace.project, desk.window.session.version
    edit_note(project, version.shot_id, say(project, version, "Too dark").id, "Lift it a stop", "Lea")
    desk.window.session.refresh()
    desk.click_tab("Fixes")
    assert desk.shows("They see it as they sent it")
    desk.click("Share our changes")
    assert eventually(lambda: read_ledger(project, version.shot_id).fixes[0].unshared is None)


def test_a_reply_is_previewed_however_it_arrives_and_taken_in_once(desk, tmp_path):
    text = reply_text(
        said_of(desk.window.session.shots[1].versions[0], {"id": "n", "text": "<b>Wet</b>", "frame": 5})
    )
    (tmp_path / "brief.txt").write_text(text)
    desk.drop(tmp_path / "brief.txt", zone="reference")
    assert eventually(lambda: rows(desk.dialog(ReplyForm).notes)) == ["sh020 v001", "<b>Wet</b>"]
    assert added(desk) == [[], []]
    assert desk.fill({}, "Take it in") is None
    assert desk.shows("From Lin: 1 fix.") and added(desk) == [[], [("<b>Wet</b>", 5, "client")]]
    QApplication.clipboard().setText(text)
    desk.do("paste")
    form = desk.dialog(ReplyForm)
    assert eventually(form.summary.text) == "From Lin: nothing new." and not form.save.isEnabled()
    form.reject()
    desk.do("feedback")
    desk.dialog(FeedbackForm).text.setPlainText(text[:-5])
    assert desk.shows("cut short", desk.dialog(ReplyForm))
