import io
import threading
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from core.errors import Cancelled
from core.media.decoder import open_media
from core.media.evidence.changes import changes_since
from core.media.evidence.describe import describe
from core.media.evidence.gather import gather_evidence
from core.media.evidence.model import CONTACT_SHEET, Evidence, key_frame_picture, thumbnail_picture
from core.media.evidence.pictures.taking import take_pictures
from core.media.evidence.settled import settled_frames
from core.task import Task
from tests.support.media import flat, tone, write_deep, write_film

SIZE = (256, 144)
BLACK, WHITE = flat((0, 0, 0), SIZE), flat((255, 255, 255), SIZE)
NAVY = flat((15, 25, 60), SIZE)


def scene(seed, count, speed=2):
    blobs = np.random.default_rng(seed).integers(20, 200, (9, 16, 3), np.uint8)
    picture = np.asarray(Image.fromarray(blobs).resize(SIZE, Image.Resampling.BICUBIC))
    return [np.roll(picture, speed * n, axis=1) for n in range(count)]


def card(words, over=BLACK, place=(40, 50)):
    image = Image.fromarray(over)
    ImageDraw.Draw(image).text(place, words, "white", ImageFont.load_default(30))
    return np.asarray(image)


def dissolve(start, end, count):
    return [(start + (end.astype(float) - start) * n / count).astype(np.uint8) for n in range(count)]


def spans(found):
    return [(span.first, span.last) for span in found]


@pytest.fixture
def evidence_of(tmp_path):
    def gather(frames, name="a.mp4", **settings):
        with open_media(write_film(tmp_path / name, frames, **settings)) as media:
            return gather_evidence(media, Task())[0]

    return gather


def test_cuts_black_frozen_and_flashes(evidence_of):
    frames = [BLACK] * 6 + scene(1, 30) + scene(2, 30) + scene(3, 24, speed=0) + scene(4, 30)
    frames[20], frames[105] = WHITE, scene(9, 1)[0]
    evidence = evidence_of(frames)
    assert evidence.cuts == (6, 36, 66, 90)
    assert (spans(evidence.black), spans(evidence.frozen)) == ([(0, 5)], [(66, 89)])
    assert spans(evidence.flashes) == [(20, 20), (105, 105)]
    assert [sum(cut <= frame for cut in evidence.cuts) for frame in settled_frames(evidence)] == [1, 2, 3, 4]


CUTS = {
    "a fast pan": (lambda: scene(1, 40, speed=24), ()),
    "a whip that eases off": (
        lambda: [
            np.roll(scene(1, 1)[0], round(160 * (1 - 0.75 ** max(0, n - 12))), axis=1) for n in range(30)
        ],
        (),
    ),
    "a cut to a shaking camera": (
        lambda: scene(1, 12) + [np.roll(scene(2, 1)[0], x, axis=1) for x in (0, 14, 10, -4, 10, -4) * 3],
        (12,),
    ),
    "a fade and a dissolve": (
        lambda: dissolve(BLACK, scene(1, 1)[0], 8) + dissolve(scene(1, 1)[0], scene(2, 1)[0], 12),
        (),
    ),
    "a light switched on": (
        lambda: [frame // (3 if n < 12 else 1) for n, frame in enumerate(scene(1, 24))],
        (),
    ),
    "a subtitle": (lambda: scene(1, 12, 0) + [card("Hello", scene(1, 1)[0])] * 12, ()),
    "animation on threes": (lambda: [frame for frame in scene(1, 10, speed=16) for _ in range(3)], ()),
    "a dropped frame": (lambda: [BLACK if n == 9 else frame for n, frame in enumerate(scene(1, 24))], ()),
    "magenta that appears in a fast pan": (
        lambda: [
            np.where((n > 11) & (np.arange(256)[:, None] < 90), (255, 0, 255), frame).astype(np.uint8)
            for n, frame in enumerate(scene(1, 24, speed=12))
        ],
        (),
    ),
    "a cut between fast pans": (lambda: scene(1, 12, speed=12) + scene(2, 12, speed=12), (12,)),
    "a flash on a cut": (lambda: [*scene(1, 12), WHITE, *scene(2, 12)], (13,)),
    "quick cutting": (lambda: [frame for seed in range(5) for frame in scene(seed, 6)], (6, 12, 18, 24)),
    "dark scenes": (lambda: [frame // 4 for frame in scene(1, 12) + scene(2, 12)], (12,)),
    "bars at the sides": (
        lambda: [np.pad(f[:, 88:168], ((0, 0), (88, 88), (0, 0))) for f in scene(1, 12) + scene(2, 12)],
        (12,),
    ),
    "title cards": (lambda: [card("Coming soon")] * 12 + [card("This winter")] * 12, (12,)),
    "a title that comes a frame after its card": (
        lambda: [*scene(1, 12), NAVY] + [card("Coming soon", NAVY)] * 12,
        (12,),
    ),
    "flat colours": (lambda: [flat(c, SIZE) for c in [(200, 0, 0)] * 9 + [(0, 100, 0)] * 9], (9,)),
}


@pytest.mark.parametrize("kind", CUTS)
def test_what_is_a_cut(evidence_of, kind):
    frames, cuts = CUTS[kind]
    assert evidence_of(frames()).cuts == cuts


def test_small_things_keep_a_film_from_being_black_or_frozen(evidence_of):
    frames = [BLACK.copy() for _ in range(24)]
    for n, frame in enumerate(frames):
        frame[70:76, 4 * n : 4 * n + 6] = 255
    evidence = evidence_of(frames)
    assert (evidence.black, evidence.frozen, evidence.cuts) == ((), (), ())


def test_the_settled_frame_is_where_a_title_has_arrived(evidence_of):
    title = card("Vases")
    evidence = evidence_of(
        dissolve(BLACK, title, 30) + [title] * 12 + dissolve(title, BLACK, 12) + [BLACK] * 24
    )
    assert [30 <= frame <= 42 for frame in settled_frames(evidence)] == [True]


def test_an_end_card_that_is_faded_to_is_included(evidence_of):
    shot = scene(1, 60, speed=1)
    frames = settled_frames(evidence_of(shot + dissolve(shot[-1], card("Fin"), 12) + [card("Fin")] * 18))
    assert frames[0] < 60 < 72 <= frames[-1]


def test_over_budget_the_first_and_last_stretches_stay(evidence_of):
    evidence = evidence_of([frame for seed in range(9) for frame in scene(seed, 16 if seed == 3 else 8)])
    every = settled_frames(evidence)
    assert len(every) == 9
    assert settled_frames(evidence, 3) == (every[0], every[3], every[-1])
    assert settled_frames(evidence, 1) == every[-1:]


def test_key_frames_are_spread_and_the_bytes_never_vary(tmp_path):
    frames = [frame for seed in range(8) for frame in scene(seed, 3)] + scene(20, 60) + scene(21, 60)
    path = write_film(tmp_path / "a.mp4", frames, sound=tone(6))
    evidence, pictures = gather_evidence(open_media(path), Task())
    assert gather_evidence(open_media(path), Task()) == (evidence, pictures)
    assert Evidence.model_validate_json(evidence.model_dump_json()) == evidence
    assert len(evidence.key_frames) == 6
    assert not set(evidence.cuts) & set(evidence.key_frames)
    assert min(later - earlier for earlier, later in pairwise(evidence.key_frames)) >= 8
    assert set(pictures) == {CONTACT_SHEET, *map(thumbnail_picture, evidence.thumbnails)}
    taken = take_pictures(open_media(path), [84], Task())
    key_frame = np.asarray(Image.open(io.BytesIO(taken[key_frame_picture(84)])), int)
    assert np.abs(key_frame - frames[84]).mean() < 4


@pytest.mark.parametrize("decibels", [-14, -47])
def test_loudness_of_a_known_tone(evidence_of, decibels):
    sound = tone(3, decibels)
    evidence = evidence_of([BLACK] * 72, "a.mov", sound=sound, sound_codec="pcm_s24le")
    assert evidence.loudness.integrated == pytest.approx(decibels, abs=0.1)
    assert evidence.loudness.true_peak == pytest.approx(decibels, abs=0.1)
    assert evidence.sound.clipping == ()


def test_clipping_and_the_curve_are_in_time_with_the_frames(evidence_of):
    sound = tone(3, -30)
    sound[:, 48_000:96_000] = tone(1, 6).clip(-1, 1)
    found = evidence_of([BLACK] * 72, "a.mov", sound=sound, sound_codec="pcm_s16le").sound
    assert spans(found.clipping) == [(24, pytest.approx(47, abs=1))]
    assert [found.curve[round(at / found.step)] > -10 for at in (0.6, 1.1, 1.9, 2.4)] == [
        False,
        True,
        True,
        False,
    ]


def test_silence_is_a_number(evidence_of):
    loudness = evidence_of([BLACK] * 24, sound=tone(1) * 0).loudness
    assert (loudness.integrated, loudness.range, loudness.true_peak) == (-70, 0, -120)


def test_a_sequences_faults_go_by_its_own_numbers(tmp_path):
    for number in (1001, 1002, 1003, 1006):
        pixels = np.full((16, 16, 3), 0.18, np.float16)
        pixels[0, : 5 * (number == 1003)] = np.nan
        write_deep(tmp_path / f"a.{number}.exr", pixels)
    media = open_media(tmp_path)
    evidence = gather_evidence(media, Task())[0]
    assert evidence.bad_pixels[0].most == 5
    assert {"Missing: frames 1004–1005", "NaN or infinite pixels: frame 1003"} <= set(
        describe(evidence, media.info)
    )


def test_changes_since_the_previous_version(evidence_of):
    frames = scene(1, 24) + scene(2, 24)
    before = evidence_of(frames, sound=tone(2, -20))
    coded_again = evidence_of(frames, sound=tone(2, -20), options={"crf": "26"})
    assert changes_since(before, coded_again).lines() == ["No change was found."]
    lettered = [card("Hi", frame, (200, 10)) if 10 <= n < 20 else frame for n, frame in enumerate(frames)]
    changes = changes_since(before, evidence_of(lettered, sound=tone(2, -14)))
    assert (spans(changes.picture), changes.loudness) == ([(10, 19)], 6)
    assert changes.picture[0].region.left > 0.7 > 0.4 > changes.picture[0].region.bottom
    changes = changes_since(before, evidence_of(frames[:24] + scene(3, 12) + frames[24:]))
    assert (spans(changes.picture), spans(changes.moved)) == ([(24, 35)], [(36, 59)])
    assert changes.lines()[2:] == ["0.50 s longer.", "Cuts: 1 more.", "Sound was removed."]


def test_cancelling_stops_every_thread(tmp_path):
    media = open_media(write_film(tmp_path / "a.mp4", scene(1, 48), sound=tone(2)))
    threads, task = set(threading.enumerate()), Task(lambda done, message: done > 0.2 and task.cancel.set())
    with pytest.raises(Cancelled):
        gather_evidence(media, task)
    assert set(threading.enumerate()) <= threads
