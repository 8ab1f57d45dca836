import threading

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from core.settings import Settings, load_settings, save_settings
from tests.support.film import moving_frames
from tests.support.judges import scripted_judges
from tests.support.media import finished, write_film
from tests.support.waiting import eventually, reading, showing
from tests.support.window import Desk
from ui.widgets.keys_sheet import KeysSheet
from ui.widgets.prompts import NameDialog

STATEMENTS = {"mood": "calm", "light": "soft light", "scene": "a green vase; <b>a & b</b>", "lens": "long"}


@pytest.fixture
def brief(tmp_path):
    path = tmp_path / "brief.yaml"
    path.write_text("subject: a green vase\n" + "".join(f"{k}: {v}\n" for k, v in STATEMENTS.items()))
    return path


@pytest.fixture
def named_desk(qtbot):
    save_settings(Settings(name="Ada"))
    return Desk(qtbot, scripted_judges())


@pytest.fixture
def checking(named_desk, render, brief):
    named_desk.drop(render("sh010_v001.png"), brief)
    named_desk.open_checklist()
    return named_desk


def saved(desk):
    desk.wait_until_idle()
    return {
        each.field.name: each.verdict for each in desk.window.session.view.detail.result.fields if each.answer
    }


@reading
def dialogs(desk):
    return showing(desk.window, QDialog)


def test_a_checklist_is_finished_with_one_key_a_field(desk, render, brief):
    desk.drop(render("sh010_v001.png"), brief)
    assert eventually(lambda: desk.recommendation) == "Needs a look"
    assert desk.shows("4 fields left to check")
    desk.open_checklist("Ada")
    assert eventually(lambda: desk.question) == "calm"
    assert desk.shows("1 of 4")
    desk.press("Y", "N")
    assert eventually(lambda: desk.question) == STATEMENTS["scene"]
    assert desk.shows("Seen: a green vase")
    marked_up = [each for each in desk.window.findChildren(QLabel) if "<b>" in each.text()]
    assert {each.textFormat() for each in marked_up} == {Qt.TextFormat.PlainText}
    desk.press("Y", "Y")
    desk.wait_for("Fix light first: soft light", desk.window.inspector.checklist)
    assert desk.shows("Checklist finished") and desk.shows("3 yes  ·  1 no")
    desk.press("Return")
    assert eventually(lambda: desk.recommendation) == "Reject"
    figures = desk.verdict.headline.figures
    assert eventually(lambda: (figures["coverage"].text(), figures["by eye"].text())) == ("1/5", "4")
    assert eventually(lambda: desk.marks()["subject"]) == ["Match"]
    assert desk.shows("No, by eye (Ada)")
    assert load_settings().name == "Ada"


def test_keys_that_outrun_the_disk_each_land_on_their_own_field(checking):
    session, disk = checking.window.session, threading.Event()
    session.change(lambda _: disk.wait())
    try:
        checking.press("Y", "Y", "Backspace", "N")
        # The project is read again while none of the answers is in it yet.
        session.refresh()
        checking.until(lambda: session.threads.reading.idle and checking.question == STATEMENTS["scene"])
        checking.press("Down", "N", "N", "Y")
        checking.wait_for("Saving…")
        checking.wait_for("1 field still to check")
        assert not showing(checking.window, QDialog)
    finally:
        disk.set()
    assert saved(checking) == {"mood": "match", "light": "mismatch", "lens": "mismatch"}
    checking.press("Return")
    assert eventually(lambda: checking.question) == STATEMENTS["scene"]
    checking.press("Up", "Y")
    assert saved(checking)["light"] == "match"


def test_an_answer_given_twice_stays_on_screen_until_it_is_read_back(checking, monkeypatch):
    session = checking.window.session
    monkeypatch.setattr(session, "refresh", lambda: None)
    checking.press("Y", "Up", "Y")
    checking.until(lambda: session.threads.writing.idle)
    assert eventually(lambda: checking.window.inspector.checklist.walk.left) == ["light", "scene", "lens"]


def test_a_key_that_is_held_down_answers_once(checking):
    checking.press("Y")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Y, Qt.KeyboardModifier.NoModifier, "y", autorep=True)
    QApplication.sendEvent(checking.window.focusWidget(), held)
    assert saved(checking) == {"mood": "match"}


def test_n_is_the_note_except_in_the_checklist_where_shift_n_is(checking):
    for keys in (["Shift+N"], ["D", "N"], ["D", "Esc", "N"]):
        checking.press(*keys)
        checking.click("Cancel", checking.window.inspector.note_form)
    assert not saved(checking) and checking.question is None
    checking.press("?")
    assert checking.shows("No, it does not", checking.dialog(KeysSheet))


def test_the_keys_rest_in_a_text_field_and_on_other_pages(checking):
    search = checking.window.shots.search
    search.show()
    search.setFocus()
    checking.press("Y", "Down", "N")
    assert eventually(lambda: (search.text(), checking.question)) == ("yn", "calm")
    checking.click("No")
    checking.window.viewer.setFocus()
    checking.press("F7", "Y")
    assert saved(checking) == {"mood": "mismatch"}


def test_an_answer_that_cannot_be_saved_says_so_and_is_asked_again(checking):
    checking.window.session.workspace.project.read(lambda db: db.execute("pragma query_only = on"))
    checking.press("Y")
    assert not saved(checking)
    assert "The answer on mood was not saved" in eventually(lambda: checking.messages[0])
    assert eventually(lambda: list(checking.window.inspector.checklist.walk.answers.values())) == [None] * 4


def test_a_long_checklist_of_long_statements_fits_a_small_laptop(desk, render, tmp_path):
    spec = tmp_path / "brief.md"
    spec.write_text("".join(f"{'name' * 9}{n} (required): {'long ' * 60}{'x' * 150}\n" for n in range(30)))
    desk.drop(render("sh010_v001.png"), spec)
    desk.do("show queue")
    desk.open_checklist("Ada" * 50)
    for key in ("N", "Esc"):
        desk.press(key)
        desk.wait_until_idle()
        least = desk.window.minimumSizeHint()
        assert least.width() <= 1366 and least.height() <= 700


def test_the_name_is_not_asked_for_twice(desk, render, brief):
    desk.drop(render("sh010_v001.png"), brief)
    desk.click("Check by eye")
    desk.dialog(NameDialog).reject()
    desk.press("Y", "Esc", "E")
    assert saved(desk) == {"mood": "match"}
    assert not dialogs(desk)
    assert eventually(lambda: desk.question) == "soft light"


def test_the_picture_is_alone_while_it_is_checked_and_the_next_shot_follows(named_desk, render, brief):
    desk, scene = named_desk, named_desk.window.viewer.canvas.scene
    desk.drop(render("sh010_v001.png"), render("sh010_v002.png", shade=5), render("sh020_v001.png"), brief)
    desk.click_row("v002")
    desk.wait_until_idle()
    desk.open_checklist()
    assert eventually(desk.pictures) == ["v002"]
    desk.press("Y", "Y", "Y", "Y")
    desk.click("Next shot: sh020")
    desk.wait_until_idle()
    desk.press("N")
    assert (desk.window.session.shot.name, saved(desk)) == ("sh020", {"mood": "mismatch"})
    desk.press("Esc", "Ctrl+PgUp", "F7")
    desk.wait_until_idle()
    board = desk.window.board.model
    by_eye = [board.headerData(column, None) for column in range(board.columnCount())].index("By eye")
    assert eventually(lambda: [board.index(row, by_eye).data() for row in (0, 1)]) == [
        "4 done",
        "1 done, 3 left",
    ]
    assert eventually(lambda: len(scene.sides)) == 2


def test_a_timed_field_goes_to_its_frame_and_the_film_still_plays(named_desk, tmp_path):
    desk, viewer, spec = named_desk, named_desk.window.viewer, tmp_path / "brief.md"
    spec.write_text("mood: calm\nlogo (at frame 9): a crisp logo\n")
    desk.drop(finished(write_film(tmp_path / "spot_v001.mov", moving_frames(1, 12))), spec)
    desk.click("Check by eye")
    desk.press("Space")
    desk.until(lambda: viewer.deck.playhead.speed)
    desk.press("Y")
    assert eventually(lambda: (viewer.frame, viewer.deck.playhead.speed)) == (9, 0)
    assert desk.shows("at frame 9")
    desk.press("Left", "N")
    desk.wait_until_idle()
    fixes = desk.window.session.view.progress.assessment.ledger.open
    assert [(fix.target, fix.frame) for fix in fixes if fix.source == "audit"] == [("logo", 9)]
    rows = desk.window.inspector.checklist.rows
    QTest.mouseClick(
        rows.viewport(), Qt.MouseButton.LeftButton, pos=rows.visualItemRect(rows.item(0)).center()
    )
    assert eventually(lambda: desk.question) == "calm"
    assert desk.shows("Yes, by eye (Ada)")
