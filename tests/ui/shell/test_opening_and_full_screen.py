import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from core.settings import load_settings, save_settings
from tests.support.media import numbered_frame, write_film
from tests.support.viewer import Screen
from tests.support.waiting import eventually, until
from ui.widgets.looks import NOTE
from ui.widgets.parts import Notice


@pytest.fixture
def film(tmp_path):
    save_settings(load_settings().model_copy(update={"review_on_add": False, "name": "Ada"}))

    def write(name, start=0, painted=range(0)):
        frames = [numbered_frame(start + n) for n in range(24)]
        for n in painted:
            frames[n][10:50, 100:160] = (255, 0, 0)
        return write_film(tmp_path / name, frames)

    return write


@pytest.fixture
def screen(desk):
    return Screen(desk.qtbot, desk.window.viewer)


def open_shot(desk, name):
    session = desk.window.session
    session.select(next(each.id for each in session.shots if each.name == name))
    desk.wait_until_idle()


def test_another_shot_opens_at_its_first_frame_and_another_version_at_the_same(desk, screen, film):
    desk.drop(
        film("sh010_v001.mp4"), film("sh010_v002.mp4", painted=range(9, 15)), film("sh020_v001.mp4", 500)
    )
    viewer, head = screen.viewer, screen.viewer.deck.playhead
    open_shot(desk, "sh020")
    screen.settle()
    desk.press("Shift+Right", "I", "Right", "Right", "O", "D")
    screen.drag(screen.canvas, screen.place(0.2, 0.2), screen.place(0.4, 0.4))
    desk.press("Space")
    open_shot(desk, "sh010")
    until(lambda: viewer.timeline.changes)
    screen.settle()
    assert (screen.number(), head.speed, head.in_point, head.out_point) == (0, 0, None, None)
    assert not (viewer.sketch.active or viewer.sketch.strokes)
    desk.press("Shift+Right", "PgDown")
    assert eventually(lambda: (viewer.deck.sides[0].label, screen.number())) == ("v001", 10)


def test_a_new_version_of_the_shot_on_screen_goes_to_its_change(desk, screen, film):
    desk.drop(film("sh010_v001.mp4"))
    desk.drop(film("sh010_v002.mp4", painted=range(9, 15)))
    until(lambda: screen.viewer.frame)
    assert screen.viewer.frame in range(9, 15)


def test_full_screen_is_only_the_picture_and_keeps_every_key_and_the_layout(desk, screen, film):
    desk.drop(film("sh010_v001.mp4", 4000))
    window, canvas, form = desk.window, screen.canvas, desk.window.inspector.note_form
    screen.settle()

    def layout():
        parts = canvas, screen.viewer.transport, window.shots, window.inspector
        return [(each.mapTo(window, QPoint()), each.size()) for each in parts]

    def fills_the_window():
        return window.isFullScreen() and canvas.size() == window.size()

    before = layout()
    desk.press("F11", "Right")
    until(fills_the_window)
    screen.settle()
    picture, pixels = canvas.layers()[0].picture.toAlignedRect(), screen.pixels(window)
    assert screen.number() == 4001
    assert np.ptp(pixels[picture.top() + 2 : picture.bottom() - 2], axis=0).max() < 12  # Upright bars alone.
    pixels[picture.top() : picture.bottom() + 1, picture.left() : picture.right() + 1] = 0
    assert not pixels.any()
    assert canvas.cursor().shape() == Qt.CursorShape.BlankCursor

    desk.press("T")
    assert not screen.viewer.transport.visibleRegion().isEmpty()
    QTest.keyClicks(window.focusWidget(), "7\r")
    until(lambda: fills_the_window() and screen.viewer.clip_frame == 7)
    desk.press("N")
    until(lambda: canvas.width() < window.width() and not form.visibleRegion().isEmpty())
    QTest.keyClicks(window.focusWidget(), "Lose the flag")
    desk.press("Ctrl+Return")
    until(fills_the_window)
    desk.wait_until_idle()
    fixes = window.session.view.progress.grid.ledger.fixes
    assert [each.frame for each in fixes if each.by == "Ada"] == [7]

    plain = screen.pixels()
    window.session.told.emit(Notice(NOTE, "sh010 approved"))
    assert (screen.pixels() != plain).any()
    window.messages.dismiss_all()
    desk.press("D", "Esc")
    assert fills_the_window()
    desk.press("Esc")
    until(lambda: not window.isFullScreen() and layout() == before)
    assert window.inspector.isAncestorOf(form)
    desk.press("F11", "F11")
    until(lambda: not window.isFullScreen() and layout() == before)
    desk.press("F11", "F7")
    assert not window.isFullScreen()
    assert not window.board.visibleRegion().isEmpty()
