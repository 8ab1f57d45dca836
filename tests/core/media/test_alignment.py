"""Which frames of two versions match, and what that says about the cut and the sound."""

import random
import threading
from fractions import Fraction
from functools import cache
from itertools import pairwise

import cv2
import numpy as np
import pytest

from core.errors import Cancelled
from core.media.decoder import open_media
from core.media.difference.alignment import align, align_reels
from core.media.difference.coarse import coarse_difference
from core.media.difference.matching.reel import COLOUR_SIZE, TinyReel
from core.media.difference.model import MatchedSpan
from core.media.difference.pairs import follow_frame, frame_pairs, old_frame_of
from core.media.difference.sound import sound_changes
from core.media.difference.timing import timing_changes
from core.media.evidence.gather import gather_evidence
from core.media.evidence.model import Span
from core.media.info import MediaInfo
from core.task import Task
from resources import RESOURCES
from tests.support.media import write_film, write_sequence

WIDTH, HEIGHT = 96, 54


@cache
def shot(seed, count=16):
    """A pan over a mottled wall of its own colour, with a ball going the other way."""
    chance = np.random.default_rng(seed)
    wall = cv2.resize(chance.uniform(0, 110, (12, 22 + count // 4)), None, None, 5, 5, cv2.INTER_CUBIC)
    wall = (wall[..., None] + chance.uniform(10, 130, 3)).clip(0, 255).astype(np.uint8)
    return [
        cv2.circle(wall[:HEIGHT, step : step + WIDTH].copy(), (10 + 3 * step % 80, 30), 5, (250,) * 3, -1)
        for step in range(count)
    ]


def card(words, count=10):
    picture = np.full((HEIGHT, WIDTH, 3), 20, np.uint8)
    return [cv2.putText(picture, words, (8, 32), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (240,) * 3, 2)] * count


def reel_of(frames, rate=24):
    grey = np.array([cv2.resize(cv2.cvtColor(f, cv2.COLOR_RGB2GRAY), (WIDTH, HEIGHT)) for f in frames])
    colour = np.array([cv2.resize(f, COLOUR_SIZE, interpolation=cv2.INTER_AREA) for f in frames])
    height, width = frames[0].shape[:2]
    info = MediaInfo(
        kind="film", format="", width=width, height=height, last_frame=len(frames) - 1, rate=Fraction(rate)
    )
    return TinyReel(grey, colour, np.ones(len(frames), bool), width / height), info


def compared(old, new, rate=24):
    """Return the old frame that each new one shows, and the changes."""
    (before, old_info), (now, new_info) = reel_of(old), reel_of(new, rate)
    matches = align_reels(before, now, old_info, new_info, Task())
    changes = [(each.kind, each.first, each.figure) for each in timing_changes(matches, old_info, new_info)]
    return [old_frame_of(matches, number) for number in range(len(new))], changes


def film():
    return shot(1) + shot(2, 20) + shot(3, 12)


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ([*range(48)], []),
        (
            [*range(3, 47)],
            [
                ("removed", 0, "3 frames trimmed from the start"),
                ("removed", 43, "1 frame trimmed from the end"),
            ],
        ),
        ([*range(20), *range(25, 48)], [("removed", 20, "5 frames cut out")]),
        ([*range(36, 48), *range(36)], [("moved", 0, "12 frames moved earlier, from frame 36")]),
        ([*range(48), *range(16)], [("added", 48, "16 frames used again")]),
        ([*range(25), *[25] * 8, *range(26, 48)], [("retimed", 25, "held for 8 frames")]),
        ([step // 2 for step in range(96)], [("retimed", 0, "slower, at 50% speed")]),
        ([*range(0, 48, 2)], [("retimed", 0, "faster, at 200% speed")]),
        ([*range(16), *range(35, 15, -1), *range(36, 48)], [("retimed", 16, "played backwards")]),
    ],
)
def test_an_edit_is_found_to_the_frame(order, expected):
    assert compared(film(), [film()[number] for number in order]) == (order, expected)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda frame: (255 * (frame / 255) ** (0.5, 0.7, 1.4)).astype(np.uint8),
        lambda frame: cv2.rectangle(frame.copy(), (10, 5), (55, 40), (200, 30, 30), -1),
        lambda frame: np.pad(frame, ((9, 9), (0, 0), (0, 0))),
        lambda frame: frame[:, 21:75],
    ],
    ids=["grade", "retouch", "letterbox", "crop"],
)
def test_a_trim_is_found_under_another_look(spoil):
    assert compared(film(), [spoil(frame) for frame in film()[5:]])[0] == [*range(5, 48)]


@pytest.mark.parametrize("seed", range(4))
def test_any_recut_is_followed(seed):
    chance = random.Random(seed)
    parts = [
        range(first + chance.randrange(3), first + 16 - chance.randrange(3)) for first in range(0, 80, 16)
    ]
    order = [number for part in chance.sample(parts, 4) for number in part]
    old = [frame for each in range(5) for frame in shot(10 * seed + each)]
    assert compared(old, [old[number] for number in order])[0] == order


def test_a_long_film_is_matched_without_trying_every_pair():
    old = [frame for each in range(10) for frame in shot(each, 45)]
    order = [*range(360, 405), *range(7, 360), *range(405, 450)]
    assert compared(old, [old[number] for number in order])[0] == order


def test_an_extension_is_added_and_not_a_hold():
    shown, changes = compared(shot(1, 40)[6:32], shot(1, 40))
    assert shown == [*[None] * 6, *range(26), *[None] * 8]
    assert changes == [
        ("added", 0, "6 frames added at the start"),
        ("added", 32, "8 frames added at the end"),
    ]


def test_another_picture_is_removed_and_added_but_other_words_are_the_same_card():
    old = shot(1) + shot(2) + card("SOON")
    shown, changes = compared(old, shot(1) + shot(7) + card("May 4"))
    assert shown == [*range(16), *[None] * 16, *range(32, 42)]
    assert [kind for kind, _, _ in changes] == ["removed", "added"]


def test_a_shot_with_a_closer_camera_keeps_its_place():
    closer = [cv2.resize(frame[6:48, 14:89], (WIDTH, HEIGHT)) for frame in shot(2, 20)]
    assert compared(film(), shot(1) + closer + shot(3, 12)) == ([*range(48)], [])


def test_still_and_black_frames_keep_in_step_with_their_neighbours():
    old = [np.zeros((HEIGHT, WIDTH, 3), np.uint8)] * 10 + shot(1) + card("END")
    assert compared(old, old[4:]) == ([*range(4, 36)], [("removed", 0, "4 frames trimmed from the start")])


def test_another_rate_is_not_another_speed():
    order = [step * 4 // 5 for step in range(60)]
    shown, changes = compared(film(), [film()[number] for number in order], rate=30)
    assert (shown, changes) == (order, [("retimed", 0, "30 fps instead of 24")])


def test_a_film_is_followed_into_a_sequence_with_a_missing_frame(tmp_path):
    write_film(tmp_path / "old.mp4", film())
    numbers = [number for number in range(1001, 1045) if number != 1010]
    write_sequence(tmp_path / "new", numbers, picture=lambda number: film()[number - 997])
    with open_media(tmp_path / "old.mp4") as old, open_media(tmp_path / "new") as new:
        matches = align(old, new, Task()).matches
        with pytest.raises(Cancelled):
            align(old, new, Task(cancel=(cancel := threading.Event()), on_progress=lambda *_: cancel.set()))
    assert frame_pairs(matches, old.info, new.info) == [(number - 997, number) for number in numbers]
    assert (follow_frame(matches, 2), follow_frame(matches, 40)) == (None, 1037)
    figures = [each.figure for each in timing_changes(matches, old.info, new.info)]
    assert figures == ["4 frames trimmed from the start", "1 frame missing"]


def test_a_sequence_on_twos_is_matched_to_one_on_ones(tmp_path):
    write_sequence(tmp_path / "old", range(1, 48, 2), picture=lambda number: film()[number])
    write_sequence(tmp_path / "new", range(1, 48), picture=lambda number: film()[number])
    with open_media(tmp_path / "old") as old, open_media(tmp_path / "new") as new:
        assert align(old, new, Task()).matches == (MatchedSpan(first=1, last=47, old=Span(first=1, last=47)),)


def tune(seed, start=0.0):
    """Two seconds of notes that each last an eighth of a second."""
    hertz = np.repeat(np.random.default_rng(seed).uniform(200, 2500, 32), 6000)
    wave = 0.1 * np.sin(np.cumsum(hertz) * 2 * np.pi / 48_000)[round(start * 48_000) :][:96_000]
    return np.stack([wave, wave]).astype(np.float32)


@pytest.mark.parametrize(
    ("trim", "sound", "expected"),
    [
        (6, tune(1, 0.25), []),
        (0, tune(1) / 2, ["6.0 dB quieter"]),
        (6, tune(1), ["0.25 s later against the picture"]),
        (0, tune(2), ["different sound"]),
        (0, None, ["sound removed"]),
    ],
)
def test_sound_is_compared_under_the_same_pictures(tmp_path, trim, sound, expected):
    write_film(tmp_path / "old.mp4", film(), sound=tune(1))
    write_film(tmp_path / "new.mp4", film()[trim:], sound=sound)
    match = MatchedSpan(first=0, last=47 - trim, old=Span(first=trim, last=47))
    with open_media(tmp_path / "old.mp4") as old, open_media(tmp_path / "new.mp4") as new:
        assert [each.figure for each in sound_changes(old, new, [match], Task())] == expected


def test_stored_evidence_alone_shows_a_trim_a_retouch_a_grade_and_a_level(tmp_path):
    def stored(name, frames, sound):
        write_film(tmp_path / name, frames, sound=sound)
        with open_media(tmp_path / name) as media:
            return gather_evidence(media, Task())[0], media.info

    patched = [cv2.rectangle(frame.copy(), (0, 0), (23, 17), (255,) * 3, -1) for frame in shot(2, 20)]
    darker = [(frame * 0.7).astype(np.uint8) for frame in shot(3, 12)]
    old = stored("old.mp4", film(), tune(1))
    new = stored("new.mp4", shot(1)[6:] + patched + darker, tune(1, 0.25) / 2)
    assert coarse_difference(*old, *old, "Gone.").changes == ()
    found = coarse_difference(*old, *new, "Gone.")
    spans = {each.kind: (each.first, each.last) for each in found.changes}
    assert spans == {"removed": (0, 0), "sound": (0, 41), "pixels": (10, 29), "grade": (30, 41)}
    region = next(each.region for each in found.changes if each.region)
    assert (region.left, region.top, found.doubt) == (0, 0, "Gone.")
    assert region.area < 0.15


def test_a_new_fade_is_new_pixels_and_a_shorter_card_lost_its_end():
    faded = [(frame * min(1, step / 8)).astype(np.uint8) for step, frame in enumerate(shot(1))]
    shown, changes = compared(shot(1) + card("END"), faded + card("END", 6))
    assert (shown, changes) == ([*range(22)], [("removed", 21, "4 frames trimmed from the end")])


def test_frames_that_were_black_or_flashed_stay_in_step_in_a_slow_film():
    reels = []
    for number in (2, 3, 4):
        with open_media(RESOURCES / "sample" / "film" / f"halcyon_v{number:03}.mp4") as media:
            reels.append((TinyReel.read(media, Task()), media.info))
    found = [align_reels(old[0], new[0], old[1], new[1], Task()) for old, new in pairwise(reels)]
    assert found == [
        (MatchedSpan(first=12, last=179, old=Span(first=0, last=167)),),
        (MatchedSpan(first=0, last=167, old=Span(first=12, last=179)),),
    ]


def test_a_title_that_comes_later_retimes_nothing_but_a_freeze_does():
    def titled(start):
        wall = shot(1)[0]
        frames = [cv2.circle(wall.copy(), (8 + 4 * step, 46), 4, (250,) * 3, -1) for step in range(20)]
        for frame in frames[start:]:
            cv2.putText(frame, "SALE", (6, 28), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (255,) * 3, 3)
        return frames

    old = titled(4)
    assert compared(old, titled(10)) == (list(range(20)), [])
    assert ("retimed", 7, "held for 5 frames") in compared(old, old[:8] + [old[7]] * 4 + old[12:])[1]
