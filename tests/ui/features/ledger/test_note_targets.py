"""Seeing and correcting what notes ask for."""

import threading

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from core.settings import load_settings, save_settings
from tests.support.ledger_desk import LedgerDesk
from tests.support.waiting import eventually, until
from ui.features.ledger.notes.feedback_form import FeedbackForm


def test_written_notes_stop_until_one_is_corrected(desk, film):
    for number, words in enumerate(("Make the music louder", "Too loud now", "Louder again"), 1):
        desk.drop(film(f"spot_v{number:03}.mov", number))
        desk.press("N")
        assert desk.fill({"Note": words, "Frame or range": ""}, "Add note") is None
    assert eventually(lambda: desk.banners[0]).startswith("STOP   Keep music volume")
    desk.click("Change target…", desk.open_fix("F3"))
    assert desk.fill({"Target": "voice volume"}, "Save") is None
    assert eventually(lambda: desk.banners) == []


def test_a_note_that_the_spec_rules_out_is_shown_as_a_clash_until_it_is_dismissed(desk, film, brief):
    brief.write_text("duration: 10 s\n")
    desk.drop(film("spot_v001.mov"), brief)
    desk.press("N")
    assert desk.fill({"Note": "Make the film 8 seconds long", "Frame or range": ""}, "Add note") is None
    assert eventually(lambda: desk.banners[0]).startswith("CLASH   ")
    (note,) = (card.fix for card in desk.fixes.cards.values() if card.fix.kind == "note")
    card = desk.open_fix(note.id)
    assert note.id in desk.banners[0] and "10 s" in desk.banners[0]
    assert "10 s" in note.clash and {"Clash", note.clash} <= set(desk.texts(card))
    assert desk.outcome == "Reject"
    desk.click("Dismiss…", card)
    assert desk.fill({"Reason": "The slot is ten seconds."}, "Dismiss") is None
    assert eventually(lambda: desk.banners) == []


def test_a_model_fills_in_the_preview_but_leaves_a_row_that_is_being_edited(qtbot, server, film):
    settings, may_answer = load_settings(), threading.Event()
    remote = settings.remote.with_role("auditor", server.model)
    save_settings(settings.model_copy(update={"remote": remote}))
    said = {"direction": "less", "now": "", "wanted": ""}
    read = [said | {"note": 1, "target": "rain amount"}, said | {"note": 2, "target": "fog amount"}]
    desk = LedgerDesk(qtbot)
    desk.drop(film("spot_v001.mov"))
    server.reply = lambda text, pictures, schema: may_answer.wait(20) and {"notes": read}
    desk.do("feedback")
    form = desk.dialog(FeedbackForm)
    form.text.setPlainText("The rain is biblical\n\nWe are lost in fog")
    until(lambda: form.notes.topLevelItemCount() == 2)
    first, second = form.notes.topLevelItem(0), form.notes.topLevelItem(1)
    form.notes.editItem(second, 2)
    editor = form.notes.findChild(QComboBox)
    editor.setCurrentText("haze")
    may_answer.set()
    assert eventually(lambda: first.text(2)) == "rain amount"
    QTest.keyClick(editor, Qt.Key.Key_Tab)
    assert eventually(lambda: second.text(2)) == "haze"
    assert desk.fill({"From": "Acme"}, "Add notes") is None
    assert desk.shows("rain amount", desk.open_fix("F1")) and desk.shows("haze", desk.open_fix("F2"))
