"""Dailies, run as a lead runs them."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from core.ledger import Ask
from core.project.reviews.ledgers import read_ledger
from core.project.shots.naming import remove_shot, rename_shot
from core.settings import load_settings
from core.task import Task
from core.usecases.dailies import new_since_dailies, playlist_of, sum_up, summary_text
from core.usecases.importing.versions import add_version
from core.usecases.ledger.notes import add_note
from core.usecases.reviewing import Workspace, assess
from tests.support.media import numbered_frame, write_film
from tests.support.waiting import eventually, until, wait_until_idle
from ui.features.exporting.client_dialog import ClientPageDialog
from ui.shared.other_shot import OtherShotDialog
from ui.widgets.prompts import NameDialog


def notes_on(room, shot):
    fixes = read_ledger(room.project, room.version(shot).shot_id).open
    return [(fix.text, fix.frame, fix.by) for fix in fixes]


def write_note(room, words):
    room.press("N")
    room.type(words)
    room.press("Ctrl+Return")
    until(room.screening.note_form.isHidden)


def listed(room):
    return [line.text for line in room.screening.side.playlist.lines]


def said(room):
    return [line.text for line in room.screening.side.said.lines]


def test_dailies_over_six_mixed_shots_by_keyboard_alone(open_room, tmp_path):
    room = open_room("Kim", "Kim", "Noor", "Noor", "Kim", "Noor")
    selected = room.window.session.choice

    def both_sides_of_the_cut():
        before = room.rest()
        room.press("Right")
        after = room.rest()
        room.press("Left")
        assert room.rest() == before
        return before, after

    room.start()
    assert both_sides_of_the_cut() == (105, 200)
    room.press("Y")
    assert room.feedback == "Approved sh010 v001."

    assert both_sides_of_the_cut() == (205, 300)
    room.press("Left", "Left")
    assert room.rest() == 203
    write_note(room, "Make the sky darker")
    room.press("U")

    room.press("F11")
    assert both_sides_of_the_cut() == (305, 400)
    write_note(room, "Remove the wire")
    wait_until_idle()
    room.press("Y")
    assert room.asked.startswith("Approving sh030 v001 accepts what is still open: F1")
    room.press("Return")

    assert both_sides_of_the_cut() == (405, 500)
    room.press("Y")
    assert room.rest() == 500
    room.press("Backspace")
    assert room.rest() == 400
    assert "sh040" not in room.decisions()
    room.press("Shift+U")
    room.type("Your cape goes through you")
    room.press("Return")

    assert both_sides_of_the_cut() == (500, 600)
    room.press("Down")
    assert room.rest() == 605 and room.viewer.full_screen.is_on
    assert room.feedback.startswith("sh060 v001 is the last shot.")
    room.press("Y")

    assert room.shows("6 shots seen  ·  3 approved, 2 sent back, 1 undecided")
    approved, back = (
        dict.fromkeys(["sh010", "sh030", "sh060"], "approved"),
        dict.fromkeys(["sh020", "sh040"], "retake"),
    )
    assert room.decisions() == approved | back
    assert notes_on(room, "sh020") == [("Make the sky darker", 3, "Lea")]
    assert notes_on(room, "sh030") == [("Remove the wire", 1006, "Lea")]
    assert assess(room.project, room.version("sh030").id).signed_off.reason == "Accepted in dailies"
    assert room.window.session.choice == selected
    assert not new_since_dailies(room.project).items

    summary = sum_up(room.project, replace(playlist_of(room.project), title="New since the last dailies"))
    room.press("C")
    assert QGuiApplication.clipboard().text() == summary_text(summary)
    room.click("Copy")
    kim = QGuiApplication.clipboard().text()
    assert kim.startswith("Kim: 1 approved, 1 sent back, 1 undecided") and "cape" not in kim
    assert room.shows("sh040 v001: Sent back by Lea: Your cape goes through you")
    room.press("S")
    room.choose_path(tmp_path / "monday.txt")
    assert (tmp_path / "monday.txt").read_text() == summary_text(summary) + "\n"
    offered = []
    room.page.client_page_wanted.connect(offered.extend)
    room.press("W")
    room.dialog(ClientPageDialog).reject()
    assert offered == [room.version(each).shot_id for each in approved]


def test_a_key_just_after_a_cut_never_decides_on_the_wrong_shot(open_room):
    room = open_room("Kim", "Kim", "Kim")

    def run_over_the_cut():
        room.press("Home")
        room.rest()
        room.viewer.deck.playhead.at_cut = "play on"
        room.viewer.clip_changed.connect(stop := lambda: setattr(room.viewer.deck.playhead, "at_cut", "stop"))
        room.press("L")
        assert room.rest(0.4) == 205
        room.viewer.clip_changed.disconnect(stop)

    room.start()
    room.rest()
    run_over_the_cut()
    room.press("Down")
    assert room.rest(0) == 205

    run_over_the_cut()
    write_note(room, "Make the logo bigger")
    assert (notes_on(room, "sh010"), notes_on(room, "sh020")) == ([("Make the logo bigger", 5, "Lea")], [])

    run_over_the_cut()
    room.press("U")
    assert "Press again for sh010 v001" in room.feedback
    assert room.rest() == 105 and not room.decisions()
    room.press("U", "U")
    assert "sh020 v001 has only just come up" in room.feedback
    room.rest()
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_U, Qt.KeyboardModifier.NoModifier, "u", True)
    QApplication.sendEvent(room.window.focusWidget(), held)
    assert room.decisions() == {"sh010": "retake"}


def test_approving_keeps_the_rules_of_sign_off(open_room):
    room = open_room("lea", "", "Kim", "")
    room.start()
    room.rest()
    room.press("Y")
    assert "your own work" in room.asked
    room.press("Escape")
    assert not room.asked and room.rest() == 105
    room.press("Y", "Return")
    assert room.rest() == 205
    assert eventually(lambda: room.screening.side.playlist.lines[0].look.word) == "Self-checked"

    room.press("Y", "Return")
    assert room.asked.startswith("Who made sh020 v001?")
    room.type("Noor")
    room.press("Return")
    assert room.rest() == 305

    # This note is in the project before the window knows of it, so the sign-off is refused once it is tried.
    add_note(room.project, room.version("sh030").id, Ask(text="Remove the wire"), "Ola", Task())
    room.press("Y")
    assert "accepts what is still open" in eventually(lambda: room.asked)
    assert room.decisions() == {"sh020": "approved"} and room.rest() // 100 == 3
    room.press("Return")
    assert room.rest() == 405

    room.press("Y")
    room.type("Lea")
    room.press("Return")
    assert "sh040 v001 is your own work" in eventually(lambda: room.asked)
    assert room.decisions() == {"sh020": "approved", "sh030": "approved"}
    assert room.version("sh020").maker == "Noor"


def test_a_version_that_arrives_is_announced_and_never_swapped_in(open_room, tmp_path):
    room = open_room("Kim", "Kim")
    first = room.version("sh010")
    room.start()
    room.rest()
    film = write_film(tmp_path / "sh010_v002.mp4", map(numbered_frame, range(900, 906)))
    add_version(room.project, film, Task(), maker="Kim")
    room.window.session.refresh()
    assert "v002 is newer. Show it" in eventually(lambda: said(room))
    assert room.rest() == 105
    room.press("U")
    assert room.feedback == "Sent back sh010 v001. v002 is newer, and has not been decided on."
    assert not room.decisions() and assess(room.project, first.id).decision.kind == "retake"

    room.press("Up")
    room.rest()
    room.press("PgUp")
    wait_until_idle()
    assert room.rest() == 905
    room.press("Z")
    wait_until_idle()
    room.rest()
    assert (room.screen.number(0), room.screen.number(1)) == (905, 105)
    room.press("Shift+Z")
    QTest.keyClicks(room.dialog(OtherShotDialog).search, "sh02\r")
    wait_until_idle()
    room.rest()
    assert room.screen.number(1) == 205
    room.press("Shift+Z")
    QTest.keyClicks(room.dialog(OtherShotDialog).search, "sh01\r")
    wait_until_idle()
    room.rest()
    assert room.screen.number(1) == 105

    room.press("Z", "Left", "Left")
    assert room.rest() == 903
    room.press("F6")
    assert eventually(lambda: (room.pictures()[0], room.window.viewer.frame)) == ("v002", 3)
    room.press("F4")
    assert room.rest() == 903

    room.press("F6")
    wait_until_idle()
    room.press("Shift+F4")
    until(lambda: room.page.is_screening and not room.page.order.is_dailies)
    room.press("P", "Escape")
    assert room.page.order.is_dailies and room.screening.player.current.name == "sh010 v002"


def test_the_playlist_is_rearranged_and_only_what_was_seen_is_recorded(open_room, tmp_path):
    room = open_room("Kim", "Kim", "Kim", "Kim")
    path = room.project.path
    add_note(room.project, room.version("sh020").id, Ask(text="<b>Less</b> grain", frame=2), "Ola", Task())
    room.window.session.refresh()
    room.start()
    assert room.rest(0) == 105
    assert not any(room.window.table[each].isEnabled() for each in ("sign off", "remove", "feedback"))
    room.press("Ctrl+Down", "Ctrl+Down")
    assert listed(room) == ["sh020", "sh030", "sh010", "sh040"] and room.rest(0) == 105
    keys = [
        key.toString()
        for each in room.window.findChildren(QAction)
        if each.isEnabled()
        for key in each.shortcuts()
    ]
    assert len(keys) == len(set(keys)) and {"Y", "Space"} <= set(keys)
    room.screening.side.playlist.model().moveRow(QModelIndex(), 0, QModelIndex(), 2)
    assert eventually(lambda: listed(room)) == ["sh030", "sh020", "sh010", "sh040"]
    room.press("Del")
    assert listed(room) == ["sh030", "sh020", "sh040"] and room.rest() == 400
    room.press("Up")
    assert room.rest() == 205
    notes = room.screening.side.said
    row = notes.visualItemRect(notes.item(said(room).index("<b>Less</b> grain")))
    QTest.mouseClick(notes.viewport(), Qt.MouseButton.LeftButton, pos=row.center())
    assert room.rest() == 202
    room.press("Alt+Down", "Home")
    assert room.lacks("Reply") and room.rest(0) == 300
    room.press(".")
    assert room.shows("F1 of sh020") and room.rest() == 202
    room.press("Alt+Up", "Right", "Alt+Up")
    assert room.rest() == 202
    room.press("Shift+R")
    until(lambda: isinstance(room.window.focusWidget(), QPlainTextEdit))
    room.type("you are right")
    room.press("Ctrl+Return")
    assert "1 reply" in eventually(lambda: notes.lines[-1].detail)
    assert not room.decisions()

    room.press("Ctrl+W")
    wait_until_idle()
    workspace = Workspace(path)
    assert [each.shot.name for each in new_since_dailies(workspace.project).items] == ["sh010", "sh030"]
    workspace.close()


def test_the_other_ways_to_a_playlist(open_room, tmp_path):
    room = open_room("Kim", "Kim", "Kim", "Kim")
    room.click_row("sh020")
    wait_until_idle()
    room.window.commands.preferences.use(load_settings().model_copy(update={"name": ""}))
    room.press("Shift+F4")
    QTest.keyClicks(room.dialog(NameDialog).name, "Mia\r")
    assert eventually(lambda: load_settings().name) == "Mia"
    assert eventually(lambda: listed(room)) == ["sh010", "sh020", "sh030"]
    room.rest()
    room.press("F7")
    wait_until_idle()
    assert len(new_since_dailies(room.project).items) == 4

    room.window.board.play_wanted.emit([room.version(each).shot_id for each in ("sh040", "sh010")])
    assert eventually(lambda: listed(room)) == ["sh040", "sh010"]

    edit = tmp_path / "cut.edl"
    edit.write_text(
        "TITLE: Reel one\n"
        "001  AX V C 00:00:00:01 00:00:00:04 01:00:00:00 01:00:00:03\n* FROM CLIP NAME: sh010\n"
        "002  AX V C 00:00:00:00 00:00:00:04 01:00:00:03 01:00:00:07\n* FROM CLIP NAME: sh990\n"
    )
    room.drop(edit)
    assert eventually(lambda: listed(room)) == ["sh010"]
    assert room.rest() == 103 and room.shows("sh990")

    edit.write_text("This is no edit.")
    room.drop(edit)
    assert "cut.edl" in room.messages[0]
    room.press("Escape")
    assert room.page.is_screening and room.rest() == 103


def test_dailies_follow_a_rename_and_a_removal_and_ask_about_a_film_that_is_gone(open_room, tmp_path):
    room = open_room("Kim", "Kim")
    gone = write_film(tmp_path / "sh030_v001.mp4", map(numbered_frame, range(300, 306)))
    add_version(room.project, gone, Task(), maker="Kim")
    gone.unlink()
    room.window.session.refresh()
    room.start()
    room.rest()
    room.press("Left", "Shift+Z")
    QTest.keyClicks(room.dialog(OtherShotDialog).search, "sh02\r")
    rename_shot(room.project, room.version("sh010").shot_id, "sh015", "Ola")
    remove_shot(room.project, room.version("sh020").shot_id, "Ola")
    room.window.session.refresh()
    assert eventually(lambda: listed(room)) == ["sh015", "sh020", "sh030"]
    assert (room.rest(), room.screen.number(1)) == (104, 204)
    room.press("U")
    assert room.feedback == "Sent back sh015 v001."

    room.press("K", "F11")
    room.rest()
    room.press("Y", "U", "N")
    assert "has been removed" in room.feedback and room.screening.note_form.isHidden()
    room.press("Down")
    assert "sh030 v001: The original is missing" in room.feedback
    room.rest()
    room.press("Y")
    assert "you have not seen it play" in room.asked
    room.press("Escape", "E")
    assert room.shows("2 shots seen  ·  1 sent back, 1 undecided")
    assert not room.messages and not new_since_dailies(room.project).items


def test_a_render_that_is_written_over_does_not_play_as_the_version_it_replaced(open_room, tmp_path):
    film = write_film(tmp_path / "sh020_v001.mp4", map(numbered_frame, range(200, 206)))
    room = open_room("Kim")
    add_version(room.project, film, Task(), maker="Kim")
    room.window.session.refresh()
    room.start()
    room.rest()
    write_film(film, map(numbered_frame, range(900, 907)))
    room.window.session.look_for_changes()
    until(lambda: room.page.order.shots[1].stand_in)
    assert room.feedback.startswith("sh020 v001: The original has been overwritten")
    room.press("Down")
    assert room.rest() // 100 == 2
    room.press("Y")
    assert "has been replaced" in eventually(lambda: room.asked)
    assert not room.decisions()
    room.press("Return")
    assert room.shows("1 approved")
