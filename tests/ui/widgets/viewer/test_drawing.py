"""Drawing over the picture, and asking for a note."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from core.media.drawing import Stroke
from tests.support.media import flat
from tests.support.viewer import write_still
from ui.widgets.viewer.display.sketch import INKS
from ui.widgets.viewer.source import Drawing, NoteRequest, ViewerSource

YELLOW, RED = (QColor(INKS[name]).getRgb()[:3] for name in ("Yellow", "Red"))
GREY = (90, 90, 90)


@pytest.fixture
def requests(screen):
    made = []
    screen.viewer.note_requested.connect(made.append)
    return made


@pytest.fixture
def still(tmp_path):
    return write_still(tmp_path / "a.png", flat(GREY, (640, 360)))


def draw(screen, *points, layer=0):
    screen.drag(screen.canvas, *(screen.place(*point, layer) for point in points))


def test_strokes_keep_to_the_picture_at_any_zoom(screen, still, requests):
    screen.show(still)
    draw(screen, (0.2, 0.5), (0.6, 0.5))
    assert screen.colour(0.4, 0.5) == GREY
    screen.press("D", "+")
    draw(screen, (0.4, 0.5), (0.5, 0.5), (0.6, 0.5))
    screen.press("F")
    assert screen.colour(0.45, 0.5) == YELLOW
    screen.viewer.commands["box"].trigger()
    screen.viewer.drawing_bar.inks[INKS["Red"]].click()
    draw(screen, (0.8, 0.2), (0.7, 0.3), (1.4, 0.6))
    assert (screen.colour(0.9, 0.2), screen.colour(0.9, 0.4)) == (RED, GREY)
    screen.press("N")
    (request,) = requests
    pen, box = request.strokes
    assert (request.frame, request.last, pen.tool, box.tool) == (None, None, "pen", "box")
    assert [*box.points[0], *box.points[1]] == pytest.approx([0.8, 0.2, 1, 0.6], abs=0.005)
    assert list(request.region.model_dump().values()) == pytest.approx([0.39, 0.19, 1, 0.61], abs=0.005)


def test_undo_takes_the_last_stroke_and_a_click_is_no_arrow(screen, still):
    changes = []
    screen.viewer.drawing_changed.connect(changes.append)
    screen.show(still)
    screen.viewer.commands["arrow"].trigger()
    for points in ([(0.1, 0.2), (0.5, 0.2)], [(0.1, 0.4), (0.5, 0.4)], [(0.7, 0.7)]):
        draw(screen, *points)
    screen.press("Ctrl+Z")
    assert (screen.colour(0.3, 0.2), screen.colour(0.3, 0.4)) == (YELLOW, GREY)
    assert len(changes[-1].strokes) == 1
    screen.press("Escape")
    assert not screen.viewer.drawing_bar.isVisible()


def test_strokes_wait_on_their_frame_and_version_until_their_note_is_kept(screen, counted, still, requests):
    screen.show(counted)
    screen.press("D")
    for frame in (5, 6):
        screen.go_to(frame)
        draw(screen, (0.1, frame / 20), (0.9, frame / 20))
    screen.show(ViewerSource("another", still))
    screen.press("N")
    screen.show(counted)
    screen.go_to(5)
    screen.press("N", "Right")
    screen.viewer.clear_drawing(requests[-1].strokes)
    screen.press("N", "Left")
    screen.press("N")
    assert [(each.frame, len(each.strokes)) for each in requests] == [(None, 0), (5, 1), (6, 1), (5, 0)]


def test_a_note_is_about_the_range_only_from_inside_it(screen, counted, requests):
    screen.show(counted)
    screen.press("Shift+Right", "I", "Shift+Right", "O", "Left")
    screen.press("N", "Shift+Right")
    screen.press("N")
    assert requests == [NoteRequest(10, 20, (), None), NoteRequest(29, None, (), None)]


def test_asking_for_a_note_stops_on_the_frame_that_is_seen(screen, counted, requests):
    screen.show(counted)
    screen.viewer.commands["play"].trigger()
    screen.until(lambda: screen.viewer.deck.shown_index > 2)
    screen.press("N")
    assert (screen.viewer.deck.playhead.speed, screen.number()) == (0, requests[0].frame)


def test_only_a_is_drawn_on(screen, still, counted):
    screen.show(still, counted)
    screen.press("D")
    draw(screen, (0.2, 0.5), (0.6, 0.5), layer=1)
    assert not screen.viewer.sketch.strokes
    screen.press("D", "V", "X", "D")
    screen.drag(screen.canvas, QPointF(200, 200), QPointF(300, 200))
    assert screen.colour(0.5, 0.1) == GREY and screen.viewer.sketch.strokes


def test_stored_strokes_show_on_their_range_and_side(screen, counted):
    line = Stroke(tool="pen", points=((0.1, 0.5), (0.9, 0.5)))
    screen.show(counted, ViewerSource("B", counted))
    screen.viewer.set_drawings([Drawing((line,), 3, 4)], [Drawing((line,), 5)])
    seen = {}
    for frame in range(2, 7):
        screen.go_to(frame)
        seen[frame] = "".join(
            letter for side, letter in enumerate("AB") if screen.colour(layer=side) == YELLOW
        )
    assert seen == {2: "", 3: "A", 4: "A", 5: "B", 6: ""}
