"""Comparing a shot with a version of another shot."""

from PySide6.QtTest import QTest

from core.project.shots.versions import remove_version
from core.usecases.reviewing.workspace import Workspace
from tests.support.ledger_desk import LedgerDesk
from tests.support.media import write_sequence
from tests.support.projects import add
from tests.support.waiting import eventually, until
from ui.shared.other_shot import OtherShotDialog


def test_another_shot_is_shown_under_its_own_name_from_its_start(qtbot, tmp_path):
    with Workspace(tmp_path / "show.stopline", create=True) as workspace:
        for shot, take, first in (("sh1", 1, 1000), ("sh1", 2, 1001), ("sh2", 1, 1003), ("sh2", 2, 1009)):
            name = f"{shot}_v00{take}"
            folder = write_sequence(tmp_path / name, range(first, first + 6), name + ".{:04}.png")
            add(workspace, folder, shot=shot)
    desk = LedgerDesk(qtbot)
    session, box, deck = desk.window.session, desk.window.stage.comparison, desk.window.viewer.deck
    session.open(tmp_path / "show.stopline")
    desk.wait_until_idle()
    box.setCurrentText("Another shot…")
    box.activated.emit(box.currentIndex())
    dialog = desk.dialog(OtherShotDialog)
    assert box.currentText() == "Previous version"
    QTest.keyClicks(dialog.search, "SH1")
    assert desk.shows("No other shot matches.", dialog)
    dialog.search.setText("2")
    assert dialog.versions.currentText() == "v002, the newest"
    dialog.versions.setCurrentText("v001")
    desk.click("Compare", dialog)
    assert eventually(box.currentText) == "sh2 v001"
    session.refresh()
    until(lambda: desk.window.idle and deck.settled)
    deck.go_to(1002)
    until(lambda: deck.settled)
    assert desk.pictures() == ["v002", "sh2 v001"]
    assert deck.feeds[1].reel.numbers[deck._moment_in(deck.feeds[1], deck.playhead.index)] == 1004
    assert not deck.pairing.matches and not session.view.compared_round

    session.change(lambda opened: remove_version(opened.project, session.shots[1].versions[0].id, "Lea"))
    assert eventually(box.currentText) == "Previous version"
