"""Stored copies, broken files and shutting down."""

import shutil
import tempfile
import threading

from PySide6.QtCore import Qt

from core.media.decoder import open_media
from core.media.film.playable import write_playable_copy
from core.task import Task
from tests.support.media import numbered_frame, write_sequence
from tests.support.viewer import write_still
from ui.widgets.viewer.source import ViewerSource


def encoded(number, folder):
    return write_still(folder / "copy.png", numbered_frame(number)).read_bytes()


def test_a_stored_picture_is_shown_with_its_notice(screen, tmp_path):
    screen.show(ViewerSource("v001", pictures={None: encoded(77, tmp_path)}, notice="<i>Gone</i> & copied."))
    assert screen.number() == 77
    assert screen.viewer.notice.text() == "v001: <i>Gone</i> & copied."
    assert screen.viewer.notice.textFormat() == Qt.TextFormat.PlainText
    assert not screen.viewer.timeline.isVisible()
    assert screen.probe(0.5, 0.5)[0].endswith("stored copy")


def test_the_stored_frames_of_a_film_are_stepped_through_beside_another(screen, counted, tmp_path):
    screen.show(ViewerSource("v002", pictures={n: encoded(n, tmp_path) for n in (40, 5, 21)}), counted)
    screen.go_to(21)
    screen.press("Right", "Space")
    assert (screen.number(0), screen.number(1)) == (40, 40)
    assert not screen.viewer.deck.playhead.speed


def test_a_sequences_playable_copy_keeps_its_numbers_and_leaves_no_file(screen, tmp_path, monkeypatch):
    with open_media(write_sequence(tmp_path / "sh010", range(1001, 1011))) as media:
        write_playable_copy(media, tmp_path / "copy.mp4", Task())
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    screen.show(ViewerSource("v001", film=(tmp_path / "copy.mp4").read_bytes(), first_frame=1001))
    screen.go_to(1007)
    assert screen.number() == 1007
    assert list(scratch.iterdir())
    screen.viewer.shut_down()
    assert not list(scratch.iterdir())


def test_a_still_can_be_compared_with_a_film(screen, counted, tmp_path):
    screen.show(write_still(tmp_path / "a.png", numbered_frame(900)), counted)
    screen.press("Shift+Right")
    assert (screen.number(0), screen.number(1)) == (900, 10)


def test_a_broken_file_is_named_and_the_other_side_still_works(screen, counted, tmp_path):
    (broken := tmp_path / "broken.mov").write_bytes(counted.read_bytes()[:300])
    screen.show(counted, broken)
    screen.press("Right")
    assert screen.number() == 1
    assert "broken.mov" in screen.canvas.scene.sides[1].message
    screen.show(ViewerSource("v001"))
    assert "Relink" in screen.canvas.scene.sides[0].message


def test_a_film_overwritten_while_open_is_not_shown_as_the_old_one(screen, counted, counted_fast, tmp_path):
    screen.show(shutil.copy(counted, tmp_path / "take.mp4"))
    shutil.copy(counted_fast, tmp_path / "take.mp4")
    screen.press("End")
    assert "take.mp4" in screen.canvas.scene.sides[0].message


def test_the_same_source_again_keeps_the_frame_and_zoom(screen, counted):
    screen.show(counted)
    screen.press("Shift+Right", "1")
    screen.viewer.set_sources(ViewerSource("v002", counted))
    assert screen.viewer.deck.settled
    assert (screen.number(), screen.canvas.zoom) == (10, 1)


def test_the_last_of_many_sources_wins_and_none_clears(screen, counted, counted_fast):
    for path in (counted, counted_fast) * 4:
        screen.viewer.set_sources(ViewerSource("v003", path))
    screen.settle()
    assert screen.number() == 1000
    screen.show(None)
    assert not screen.canvas.scene.sides
    assert not screen.viewer.commands["play"].isEnabled()


def test_shutting_down_in_mid_play_leaves_no_thread(screen, counted, counted_fast):
    before = set(threading.enumerate())
    screen.show(counted, counted_fast)
    screen.probe(0.5, 0.5)
    screen.press("Space")
    screen.viewer.shut_down()
    assert set(threading.enumerate()) <= before
