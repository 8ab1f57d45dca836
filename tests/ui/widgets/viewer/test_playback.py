import sys
import threading
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QBuffer, QIODevice, QObject

from tests.support.media import SAMPLE_RATE, numbered_frame, tone, write_film
from ui.widgets.viewer.playback import sound
from ui.widgets.viewer.playback.opened import OpenedSource


def watch(screen):
    """The frames that reach the screen from now on."""
    seen = []
    screen.viewer.frame_changed.connect(seen.append)
    return seen


def test_playing_loops_between_the_in_and_out_points(screen, counted):
    screen.show(counted)
    screen.go_to(10)
    screen.press("I", "Right", "Right", "Right", "Right", "O", "Shift+Right")
    seen = watch(screen)
    screen.press("Space")
    screen.until(lambda: sum(later < earlier for earlier, later in pairwise(seen)) >= 2)
    screen.press("Space")
    assert set(seen) <= set(range(10, 15))
    assert screen.number() == screen.viewer.frame


def test_without_the_loop_it_stops_on_the_last_frame(screen, counted):
    screen.show(counted)
    screen.go_to(52)
    screen.press("Ctrl+L", "L")
    screen.until(lambda: not screen.viewer.deck.playhead.speed)
    assert screen.number() == 59


def test_the_shuttle_doubles_turns_round_and_stops(screen, counted):
    screen.show(counted)
    speeds = []
    for key in "LLLLLJJK":
        screen.press(key)
        speeds.append(screen.viewer.deck.playhead.speed)
    assert speeds == [1, 2, 4, 8, 8, -1, -2, 0]


def test_backwards_play_shows_both_films_in_step(screen, counted, counted_fast):
    screen.show(counted, counted_fast)
    screen.go_to(26)
    pairs = []
    screen.viewer.frame_changed.connect(
        lambda frame: pairs.append((frame, screen.number(0), screen.number(1)))
    )
    screen.press("Ctrl+L", "J")
    screen.until(lambda: not screen.viewer.deck.playhead.speed)
    assert pairs == sorted(pairs, reverse=True)
    assert pairs[-1][0] == 0
    assert all((a, b) == (frame, 1000 + frame * 60 // 24) for frame, a, b in pairs)


def test_playback_waits_for_a_slow_decoder_and_a_newer_request_cancels(screen, counted, monkeypatch):
    decode, stuck, threads = OpenedSource.frame, [], set()

    def sticks_at_twenty(footage, index, exposure, task):
        threads.add(threading.current_thread())
        if index == 20:
            stuck.append(task)
            task.cancel.wait(60)
        task.check()
        return decode(footage, index, exposure, task)

    monkeypatch.setattr(OpenedSource, "frame", sticks_at_twenty)
    screen.show(counted)
    screen.go_to(15)
    screen.press("Space")
    screen.until(lambda: screen.viewer.frame == 19)
    screen.qtbot.wait(200)
    assert screen.number() == 19
    screen.go_to(50)
    assert screen.number() == 50
    assert all(task.cancel.is_set() for task in stuck)
    assert threading.main_thread() not in threads


@pytest.fixture
def talkie(tmp_path):
    """Silent for its first second."""
    track = np.concatenate([np.zeros((2, SAMPLE_RATE), np.float32), tone(9)], axis=1)
    return write_film(
        tmp_path / "talkie.mov", map(numbered_frame, range(240)), sound=track, sound_codec="pcm_s16le"
    )


class Loudspeaker(QObject):
    """Takes a quarter of a second of sound."""

    def __init__(self, parent):
        super().__init__(parent)
        self.heard, self.stopped, self._size = QBuffer(), False, 0

    def setBufferSize(self, size):
        self._size = size

    def start(self):
        self.heard.open(QIODevice.OpenModeFlag.WriteOnly)
        return self.heard

    def bytesFree(self):
        return self._size - self.heard.size()

    def processedUSecs(self):
        return 0

    def reset(self):
        self.stopped = True


def test_sound_starts_at_the_playhead_and_only_at_normal_speed(screen, talkie, monkeypatch):
    speakers = []
    monkeypatch.setattr(
        sound, "open_sink", lambda parent: speakers.append(Loudspeaker(parent)) or speakers[-1]
    )
    screen.show(talkie)
    screen.go_to(24)
    screen.press("Space")
    screen.until(lambda: speakers and not speakers[-1].bytesFree())
    samples = np.frombuffer(speakers[-1].heard.data().data(), np.int16)
    assert np.abs(samples[:400]).max() == pytest.approx(0.1 * 32768, rel=0.02)
    for keys in (["L"], ["J"], ["K", "M", "Space"]):
        screen.press(*keys)
        screen.qtbot.wait(60)
        assert all(speaker.stopped for speaker in speakers)


def test_with_no_sound_library_it_plays_silently_and_says_so(screen, talkie, monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    screen.show(talkie)
    screen.press("Space")
    screen.until(lambda: screen.viewer.frame > 3 and "No sound" in screen.viewer.transport.rate.text())
    assert "sound library" in screen.viewer.transport.rate.toolTip()
