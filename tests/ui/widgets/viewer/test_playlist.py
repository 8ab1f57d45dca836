"""Playlists, read from the pixels on screen. Each clip's frames carry numbers that no other clip's do."""

import random
import time
from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from core.media import Stroke, open_media
from tests.support.media import numbered_frame, write_film, write_sequence
from tests.support.viewer import write_still
from ui.widgets.looks import StateLook
from ui.widgets.viewer.playlist.feeds import MOST_OPEN
from ui.widgets.viewer.playlist.reel import ListedClip, PlaylistReel
from ui.widgets.viewer.source import Drawing, Marker, ViewerClip, ViewerSource
from ui.widgets.viewer.timeline.clip_blocks import NAMES
from ui.widgets.viewer.viewer import Viewer


def clip_of(name, path, **trim):
    with open_media(path) as media:
        return ViewerClip(ViewerSource(f"{name} v001", path, shot=name), media.info, **trim)


@pytest.fixture(scope="session")
def clips(tmp_path_factory, counted, counted_fast):
    folder = tmp_path_factory.mktemp("playlist")
    tall = write_film(folder / "tall.mp4", (numbered_frame(500 + n, (96, 160)) for n in range(4)), rate=30)
    stored = clip_of("sh050", tall)
    frames = write_sequence(folder / "seq", range(1001, 1005), picture=lambda n: numbered_frame(n + 1000))
    return [
        clip_of("sh010", counted, first=20, last=24),
        clip_of("sh020", counted_fast, first=100, last=107),
        clip_of("sh030", frames),
        clip_of("sh040", write_still(folder / "a.png", numbered_frame(900, (240, 100))), held=Fraction(1, 8)),
        replace(stored, source=ViewerSource("sh050 v001", film=tall.read_bytes(), shot="sh050")),
    ]


# For each frame in turn: its clip, its own number, and the number that its pixels carry.
FRAMES = [
    *((0, n, n) for n in range(20, 25)),
    *((1, n, 1000 + n) for n in range(100, 108)),
    *((2, n, 1000 + n) for n in range(1001, 1005)),
    *[(3, None, 900)] * 3,
    *((4, n, 500 + n) for n in range(4)),
]


@pytest.fixture
def viewer(screen, clips):
    screen.viewer.set_playlist(clips)
    screen.settle()
    return screen.viewer


def seen(screen):
    return screen.viewer.clip_index, screen.viewer.clip_frame, screen.number()


def go(screen, index, frame=None):
    screen.viewer.go_to_clip(index, frame)
    screen.settle()


def play(screen, key):
    """Plays until it stops, and returns the timeline's index and what was seen for each frame shown."""
    shown, deck = [], screen.viewer.deck
    watch = deck.shown.connect(lambda: shown.append((deck.shown_index, seen(screen))))
    screen.press(key)
    screen.until(lambda: not deck.playhead.speed and deck.settled)
    deck.disconnect(watch)
    return shown


def test_stepping_shows_every_frame_on_both_sides_of_each_cut(screen, viewer):
    changes = []
    viewer.clip_changed.connect(changes.append)
    for key, expected in (("Right", FRAMES), ("Left", FRAMES[::-1])):
        for each in expected:
            assert seen(screen) == each
            screen.press(key)
    assert changes == [1, 2, 3, 4, 3, 2, 1, 0]


def test_it_plays_through_the_cuts_both_ways_and_stops_at_the_end(screen, viewer):
    ended = []
    viewer.ended.connect(lambda: ended.append(viewer.clip_index))
    for key, last in (("Space", FRAMES[-1]), ("J", FRAMES[0])):
        shown = play(screen, key)
        assert all(FRAMES[index] == each for index, each in shown)
        assert shown[-1][1] == last
    assert ended == [4]


def test_lost_time_is_not_made_up_by_dropping_the_frames_beside_a_cut(screen, viewer):
    deck, painted = viewer.deck, set()
    screen.until(lambda: all(deck.clip_feeds.is_ready(deck.playlist, index, "") for index in range(12)))
    screen.canvas.painted.connect(lambda: painted.add(deck.shown_index))
    deck.playhead.play(1)
    time.sleep(0.3)  # The window is held up until after the first cut was due.
    screen.until(lambda: not deck.playhead.speed)
    assert painted >= {4, 5}


def test_each_clip_lasts_as_long_as_its_own_rate_says(viewer):
    reel = viewer.deck.playlist
    assert [each.seconds for each in reel.clips] == pytest.approx([5 / 24, 8 / 60, 4 / 24, 1 / 8, 4 / 30])
    assert reel.end_of(5) - reel.start_of(5) == pytest.approx(1 / 60)
    assert ListedClip(replace(reel.clips[3].clip, held=None)).seconds == 2


def test_the_next_clip_is_decoded_before_its_cut_in_either_direction(screen, viewer, clips):
    viewer.set_playlist(
        [replace(clips[0], first=None, last=None), clips[1], replace(clips[0], first=1, last=None)]
    )
    go(screen, 0, 0)
    screen.until(lambda: viewer.deck.clip_feeds.is_ready(viewer.deck.playlist, 60, ""))
    go(screen, 2, 59)
    screen.press("Left")
    screen.until(lambda: viewer.deck.clip_feeds.is_ready(viewer.deck.playlist, 67, ""))


def test_one_clip_can_loop_or_each_can_stop_at_its_end(screen, viewer):
    screen.press("Shift+K")
    assert play(screen, "Space")[-1][1] == (0, 24, 24)
    assert play(screen, "Space")[-1][1] == (1, 107, 1107)
    frames = []
    viewer.frame_changed.connect(frames.append)
    screen.press("Shift+L", "Space")
    screen.until(lambda: len(frames) > 10)
    assert set(frames) <= set(range(100, 108))
    viewer.commands["next_clip"].trigger()
    screen.until(lambda: frames[-1] > 1000)
    assert viewer.deck.playhead.speed == 1


def test_the_bar_names_the_clips_own_frame_and_t_goes_across_cuts(screen, viewer):
    bar = viewer.transport
    assert (bar.frame.text(), bar.timecode.text(), bar.rate.text()) == ("20", "01:00:00:20", "24 fps")
    typed = {"1003": (2, 1003), "sh020 104": (1, 104), "01:00:00:22": (0, 22), "SH040": (3, None)}
    for text, place in typed.items():
        screen.press("T")
        QTest.keyClicks(bar.frame, text + "\r")
        screen.settle()
        assert seen(screen)[:2] == place
    assert "Shot 4 of 5" in bar.place.text()


def test_scrubbing_and_a_close_up_go_across_cuts(screen, viewer):
    line = viewer.timeline
    screen.press("1", "+", "+")
    width = screen.canvas.layers()[0].picture.width()
    screen.drag(line, *(QPointF(line.scale.x_of(index + 0.5), 50) for index in (1, 14, 7)))
    screen.settle()
    assert screen.canvas.layers()[0].picture.width() == pytest.approx(width)
    screen.press("F")
    assert seen(screen) == FRAMES[7]


def test_a_missing_file_and_a_gap_are_slates_and_playback_carries_on(screen, clips, tmp_path):
    gone = replace(clips[0], source=ViewerSource("sh005 v001", tmp_path / "gone.mov"))
    gappy = clip_of("sh006", write_sequence(tmp_path / "gappy", (1001, 1002, 1004, 1005)))
    screen.viewer.set_playlist([gone, gappy, clips[4]])
    screen.settle()
    assert "gone.mov" in screen.canvas.scene.sides[0].message
    go(screen, 1, 1003)
    assert "1003 is missing" in screen.canvas.scene.sides[0].message
    assert [(mark.kind, mark.first) for mark in screen.viewer.timeline.marks] == [("gap", 7)]
    go(screen, 0)
    assert play(screen, "Space")[-1][1] == (2, 3, 503)


def test_a_changed_list_keeps_the_place_where_it_can(screen, viewer, clips, counted_fast):
    go(screen, 1, 103)
    reel = viewer.deck.playlist
    viewer.set_playlist([replace(each) for each in clips])
    assert viewer.deck.playlist is reel
    viewer.set_playlist(clips[::-1])
    assert seen(screen) == (3, 103, 1103)
    newer = replace(clips[1], source=replace(clips[1].source, label="sh020 v002"), first=None)
    viewer.set_playlist([newer, clips[2]])
    screen.settle()
    assert seen(screen) == (0, 103, 1103)
    viewer.set_playlist([clips[0], clips[2]])
    screen.settle()
    assert seen(screen) == (1, 1001, 2001)
    viewer.set_playlist([])
    assert not screen.canvas.scene.sides
    screen.show(counted_fast)
    assert screen.number() == 1000


def test_until_another_clip_is_on_screen_a_note_is_about_this_one(screen, viewer):
    requests = []
    viewer.note_requested.connect(requests.append)
    viewer.in_front = False  # Nothing is kept ready, so the jump takes a moment.
    viewer.go_to_clip(4, 2)
    viewer.request_note()
    assert seen(screen) == FRAMES[0]
    assert requests[0].frame == 20


def test_a_drawing_stays_on_its_clip_and_a_range_is_cut_to_it(screen, viewer, clips):
    requests = []
    viewer.note_requested.connect(lambda request: requests.append((viewer.clip_index, request)))
    viewer.set_playlist([clips[0], clips[0], clips[1]])
    go(screen, 0, 22)
    screen.press("I", "D")
    screen.drag(screen.canvas, screen.place(0.2, 0.2), screen.place(0.4, 0.4))
    screen.press("N")
    go(screen, 1, 22)
    screen.press("N")
    go(screen, 2, 102)
    screen.press("O", "N")
    asked = [(clip, each.frame, each.last, len(each.strokes)) for clip, each in requests]
    assert asked == [(0, 22, 24, 1), (1, 20, 24, 0), (2, 100, 102, 0)]


def test_states_markers_and_saved_drawings_belong_to_their_clips(screen, viewer, clips):
    chosen, line = [], viewer.timeline
    viewer.marker_chosen.connect(chosen.append)
    viewer.set_clip_state(1, StateLook("Approved", "check-circle", "#00ff00"))
    viewer.set_clip_markers(1, [Marker("trimmed", 3, "Not played"), Marker("flame", 105, "Flame")])
    viewer.set_clip_drawings(1, [Drawing((Stroke(tool="pen", points=((0.5, 0.5),), colour="#ff0000"),))])
    viewer.set_playlist(clips[1:] + clips[:1])
    assert not screen.canvas.scene.sides[0].strokes
    assert tuple(screen.pixels(line)[sum(NAMES) - 1, int(line.scale.x_of(4))]) == (0, 255, 0)
    screen.press(".")
    assert (chosen, seen(screen)) == (["flame"], (0, 105, 1105))
    assert screen.canvas.scene.sides[0].strokes


def test_another_shot_starts_with_the_clip_and_another_version_shows_the_same_frame(screen, viewer, clips):
    go(screen, 0, 22)
    for other, expected in ((clips[1].source, 1005), (replace(clips[0].source, label="sh010 v000"), 22)):
        viewer.set_clip_comparison(0, other)
        screen.settle()
        assert (screen.number(0), screen.number(1)) == (22, expected)
    screen.press("V", "X", "Alt+Right")
    assert (len(screen.canvas.scene.sides), seen(screen)) == (1, (1, 100, 1100))


def test_five_hundred_clips_keep_few_files_open_and_stay_in_budget(qtbot, screen, clips):
    budget = 40 * 384 * 216 * 4
    screen.viewer.in_front = False
    screen.viewer = viewer = Viewer(cache_budget=budget)
    screen.canvas = viewer.canvas
    qtbot.addWidget(viewer, before_close_func=Viewer.shut_down)
    viewer.show()
    viewer.set_playlist([replace(clips[1], first=n % 140, last=n % 140 + 9) for n in range(500)])
    feeds = viewer.deck.clip_feeds
    for index in random.Random(1).sample(range(500), 6):
        go(screen, index)
        assert seen(screen) == (index, index % 140, 1000 + index % 140)
        screen.until(lambda: all(feed.idle for feed in feeds.all))
        assert len(feeds.all) <= MOST_OPEN + 2
        assert sum(feed.used for feed in feeds.all) <= budget
    viewer.in_front = False
    assert [len(feed.plates) for feed in feeds.all] == [1]
    assert not viewer.commands["play"].isEnabled()


def test_any_trims_give_one_unbroken_line_of_frames_and_time(clips):
    chance = random.Random(7)
    for _ in range(40):
        trims = [sorted(chance.choices(range(-5, 170), k=2)) for _ in range(chance.randint(1, 5))]
        reel = PlaylistReel([ListedClip(replace(chance.choice(clips), first=a, last=b)) for a, b in trims])
        for index, number in enumerate(reel.numbers):
            listed = reel.locate(index)[0]
            assert listed.clip.info.first_frame <= number <= listed.clip.info.last_frame
            assert listed.is_still or reel.index_in(reel.position_at(index), number) == index
            assert reel.end_of(index) - reel.start_of(index) == pytest.approx(1 / listed.whole.rate)
