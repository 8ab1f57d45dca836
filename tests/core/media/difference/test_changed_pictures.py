"""New pixels, grades and sizes are found, and encoding noise is not."""

import cv2
import numpy as np
import pytest
from PIL import Image

from core.errors import Cancelled
from core.media import Box, open_media
from core.media.difference.compare import compare_media, compare_pictures
from core.media.difference.describe import describe_difference
from core.media.difference.model import Difference
from core.media.difference.picture.grade import graded_runs
from core.media.difference.picture.patches import CellPatch, PatchTrails
from core.media.difference.picture.planes import Layout
from core.media.difference.places import change_at
from core.media.pixels import WHOLE_PICTURE, Pixels
from core.task import Task
from tests.support.media import finished, write_film, write_sequence

WIDTH, HEIGHT, FRAMES = 320, 180, 12


def scene(seed=0, width=WIDTH, height=HEIGHT):
    random = np.random.default_rng(seed)
    ground = cv2.resize(random.uniform(50, 190, (5, 8, 3)), (width, height), interpolation=cv2.INTER_CUBIC)
    for _ in range(90):
        centre = int(random.integers(width)), int(random.integers(height))
        cv2.circle(ground, centre, int(random.integers(3, 14)), random.uniform(30, 210, 3).tolist(), -1)
    return eight_bits(cv2.GaussianBlur(ground, (0, 0), 0.7))


def eight_bits(picture):
    return np.clip(np.round(picture), 0, 255).astype(np.uint8)


def pan(seed=0):
    wide = scene(seed, WIDTH + 3 * FRAMES)
    return [wide[:, 3 * step : 3 * step + WIDTH].copy() for step in range(FRAMES)]


def retouched(picture, x, y, by=25, side=16):
    picture = picture.astype(float)
    picture[y : y + side, x : x + side] += by
    return eight_bits(picture)


def box(x, y, side=16):
    return Box(left=x / WIDTH, top=y / HEIGHT, right=(x + side) / WIDTH, bottom=(y + side) / HEIGHT)


def compared(old, new):
    with open_media(old) as before, open_media(new) as now:
        return Difference.model_validate_json(compare_media(before, now, Task()).model_dump_json())


@pytest.fixture
def films(tmp_path):
    def compare(old, new, crf=23):
        before = write_film(tmp_path / "old.mp4", old)
        return compared(before, write_film(tmp_path / "new.mp4", new, options={"crf": str(crf)}))

    return compare


@pytest.fixture
def stills(tmp_path):
    def compare(old, new, suffix="png"):
        paths = tmp_path / "old.png", tmp_path / f"new.{suffix}"
        for picture, path in zip((old, new), paths, strict=True):
            Image.fromarray(picture).save(path)
        return compared(*map(finished, paths))

    return compare


def kinds(difference):
    return [each.kind for each in difference.changes]


def test_mended_black_frames_are_no_grade_and_do_not_swallow_the_retouch_after_them(films):
    old = [np.zeros_like(each) if step in (3, 4) else each for step, each in enumerate(pan())]
    new = [retouched(each, 200, 90, by=50) if step > 4 else each for step, each in enumerate(pan())]
    mended, retouch = films(old, new, 18).changes
    assert (mended.kind, mended.first, mended.last) == ("pixels", 3, 4)
    assert (retouch.first, retouch.last) == (5, FRAMES - 1) and retouch.region.area < 4 * box(200, 90).area


@pytest.mark.parametrize("seed, crf", [(1, 20), (2, 26), (3, 30)])
def test_encoding_again_changes_nothing(films, seed, crf):
    assert describe_difference(films(pan(seed), pan(seed), crf)) == ["No change was found."]


@pytest.mark.parametrize("seed", range(4))
def test_a_small_retouch_anywhere_is_found_and_the_place_beside_it_is_unchanged(films, seed):
    random = np.random.default_rng(seed)
    x, y = int(random.integers(WIDTH - 60)), int(random.integers(HEIGHT - 16))
    by = [14, -14, (22, -10, 0), (0, -6, 28)][seed]
    difference = films(pan(seed), [retouched(each, x, y, by) for each in pan(seed)])
    (change,) = difference.changes
    assert (change.first, change.last) == (0, FRAMES - 1) and change.region.overlap(box(x, y)) > 0.3
    assert change_at(difference, 5, None, box(x, y)).figure.endswith("% of the region")
    assert not change_at(difference, 5, None, box(x + 24, y, 30)).looks_different


def test_a_defocus_that_is_too_slight_to_list_leaves_only_its_own_places_in_doubt(films):
    new = [np.hstack([cv2.GaussianBlur(each[:, :110], (0, 0), 1.7), each[:, 110:]]) for each in pan()]
    difference = films(pan(), new)
    left, right = ([change_at(difference, 5, None, box(x, y, 90)) for y in (0, 90)] for x in (10, 220))
    assert all(each.looks_different or each.doubt for each in left) and any(each.doubt for each in left)
    assert not any(each.looks_different or each.doubt for each in right)


def test_a_very_rough_encode_is_a_doubt_and_no_change(films):
    difference = films(pan(), pan(), 42)
    assert "rough encode" in difference.doubt and not difference.changes


def test_the_hard_edges_of_a_graphic_survive_a_new_encode(films):
    ground = np.full((HEIGHT, WIDTH, 3), (240, 200, 40), np.uint8)
    bars = [cv2.rectangle(ground.copy(), (0, 122), (25 * n, 145), (200, 30, 60), -1) for n in range(FRAMES)]
    assert not films(bars, bars, 28).changes


def test_a_speck_is_listed_alone_but_is_only_faint_among_many_that_nearly_match_it():
    def found(scores):
        trails = PatchTrails()
        for place, score in enumerate(scores):
            trails.add(
                10 * place, [CellPatch(10 * place, (0, 0, 1, 1), np.uint8([[128]]), score, score >= 1)]
            )
        layout = Layout((WIDTH, HEIGHT), (WIDTH, HEIGHT), WHOLE_PICTURE, WIDTH)
        changes, footprints = trails.changes(list(range(10 * len(scores))), layout, [])
        return [each.first for each in changes], [each.first for each in footprints if each.is_faint][:1]

    assert found([1.2, 3]) == ([0, 10], [])
    assert found([1.2, 3] + [0.9] * 40) == ([10], [0])


def test_a_weak_cast_all_through_does_not_hide_a_grade_on_one_shot():
    grades = {place: (8 if 40 <= place < 50 else 0.6, np.zeros(5)) for place in range(100)}
    assert [run[:2] for run in graded_runs(grades)] == [(40, 49)]


def test_a_grade_whose_effect_jumps_with_the_picture_is_still_one():
    grades = {place: (8, np.full(5, place // 10)) for place in range(30)}
    assert [run[:2] for run in graded_runs(grades, continued={10})] == [(0, 19), (20, 29)]


def test_a_moving_change_is_one_and_a_brief_one_elsewhere_is_another(films):
    new = [retouched(each, 20 + 18 * step, 10 + 12 * step, 45) for step, each in enumerate(pan())]
    new[7] = retouched(new[7], 290, 20, 40)
    difference = films(pan(), new, 20)
    assert [(each.first, each.last) for each in difference.changes] == [(0, 11), (7, 7)]
    assert not change_at(difference, None, None, box(30, 120, 30)).looks_different
    assert [change_at(difference, each, None, box(20, 10)).looks_different for each in (0, 6)] == [
        True,
        False,
    ]
    assert change_at(difference, 5, 9, box(290, 20)).last_frame == 9


def test_a_grade_on_some_frames_is_named_and_a_retouch_under_it_is_found(films):
    graded = [retouched(eight_bits(each * np.array([1.18, 1.13, 1.07])), 200, 90, 30) for each in pan()[6:]]
    difference = films(pan(), pan()[:6] + graded, 20)
    assert describe_difference(difference) == [
        f"New pixels in frames 6–11: centre, {difference.changes[0].region.width:.0%} × "
        f"{difference.changes[0].region.height:.0%} of the picture.",
        "Grade in frames 6–11: 0.4 stops brighter, warmer.",
    ]
    elsewhere = change_at(difference, 8, None, box(40, 40))
    assert elsewhere.grade and not elsewhere.picture


def harshly_graded(picture):
    """Tint only the middle tones, turn the reds green and crush the shadows, as no matrix and curves can."""
    rgb = picture.astype(float)
    middle = np.clip(1.5 - np.abs(rgb.max(axis=2) + rgb.min(axis=2) - 240) / 50, 0, 1)[..., None]
    redness = np.clip(rgb[..., :1] - rgb[..., 1:].max(axis=2, keepdims=True), 0, 40)
    return eight_bits(rgb + middle * (-45, 0, 35) + redness * (-0.5, 0.6, 0) - 45)


@pytest.mark.parametrize("is_undone", [False, True])
def test_a_harsh_grade_is_one_change_and_a_box_under_it_is_another(films, is_undone):
    graded = [cv2.rectangle(harshly_graded(each), (60, 40), (75, 55), (255, 0, 0), -1) for each in pan()]
    difference = films(*[pan(), graded][:: -1 if is_undone else 1], 20)
    assert kinds(difference) == ["pixels", "grade"]
    assert difference.changes[0].region.overlap(box(60, 40)) > 0.4


def test_changes_that_touch_over_a_cut_are_two_but_one_that_stays_put_is_one(films):
    old = pan(1) + pan(2)
    new = [retouched(each, 40 + 30 * (step >= FRAMES), 40, 45, 32) for step, each in enumerate(old)]
    difference = films(old, [retouched(each, 250, 120, 45) for each in new], 20)
    assert sorted((each.first, each.last) for each in difference.changes) == [(0, 11), (0, 23), (12, 23)]


@pytest.mark.parametrize("ink", [(255, 255, 255), (70, 70, 70)])
def test_one_changed_letter_on_a_plain_card_is_new_pixels(films, ink):
    def card(text):
        return [
            cv2.putText(np.full((HEIGHT, WIDTH, 3), 30, np.uint8), text, (90, 95), 0, 0.7, ink, 2)
        ] * FRAMES

    (change,) = films(card("Chapter 3"), card("Chapter 8")).changes
    assert change.kind == "pixels" and change.region.left > 0.45


def test_a_new_colour_for_a_title_is_not_a_grade(stills):
    old, new = (
        cv2.putText(np.zeros((HEIGHT, WIDTH, 3), np.uint8), "Title", (90, 95), 0, 1, ink, 2)
        for ink in ((255, 255, 255), (255, 240, 180))
    )
    assert kinds(stills(old, new)) == ["pixels"]


def test_a_sequence_and_its_untagged_film_are_the_same(tmp_path):
    frames = [cv2.resize(each, (1280, 720)) for each in pan()[:2]]
    sequence = write_sequence(tmp_path / "frames", [1001, 1002], picture=lambda number: frames[number - 1001])
    assert not compared(sequence, write_film(tmp_path / "film.mp4", frames, tags={})).changes


def test_lossless_stills_show_a_change_of_three_levels_and_a_jpeg_shows_none(stills):
    assert stills(scene(), retouched(scene(), 100, 60, 3)).changes[0].region.overlap(box(100, 60)) > 0.5
    assert not stills(scene(), scene(), "jpg").changes


def test_a_change_of_alpha_alone_is_found(stills):
    old = np.dstack([np.zeros((HEIGHT, WIDTH, 3), np.uint8), np.full((HEIGHT, WIDTH), 255, np.uint8)])
    assert change_at(stills(old, retouched(old, 50, 50, (0, 0, 0, -8))), 0, None, box(50, 50)).picture


def grainy(seed):
    return eight_bits(scene() + np.random.default_rng(seed).normal(0, 5, (HEIGHT, WIDTH, 3)))


@pytest.mark.parametrize(
    "old, new, said",
    [
        (grainy(1), grainy(2), "the noise or grain differs"),
        (grainy(1), scene(), "less noise or grain"),
        (scene(), cv2.GaussianBlur(scene(), (0, 0), 1), "softer"),
        (scene(), np.pad(scene(), ((0, 0), (1, 0), (0, 0)), "edge")[:, :-1], "shifted slightly"),
    ],
    ids=["seed", "denoise", "blur", "shift"],
)
def test_a_thin_change_all_over_is_one_change(stills, old, new, said):
    assert describe_difference(stills(old, new)) == [f"New pixels: the whole picture, {said}."]


def test_another_size_is_only_that_unless_it_was_retouched(stills):
    def larger(picture):
        return cv2.resize(picture, (480, 270), interpolation=cv2.INTER_LANCZOS4)

    assert describe_difference(stills(scene(), larger(scene()))) == ["Size: from 320 × 180 to 480 × 270."]
    assert change_at(stills(scene(), larger(retouched(scene(), 9, 9))), 0, None, box(9, 9)).picture


def test_a_region_follows_a_crop_or_is_gone():
    old, new = (Pixels.from_image(Image.fromarray(each)) for each in (scene(), scene()[:, 80:280]))
    difference = compare_pictures(old, new)
    kept = change_at(difference, 0, None, box(180, 40, 40))
    assert kinds(difference) == ["size"] and not kept.looks_different
    assert (kept.region.left, kept.region.right) == pytest.approx((0.5, 0.7), abs=0.01)
    assert "cropped off" in change_at(difference, 0, None, box(60, 40, 40)).figure
    assert change_at(difference, 0, None, box(10, 40, 40)).is_gone


@pytest.mark.parametrize("size", [(WIDTH, HEIGHT), (200, 200), (1, 1), (7, 3)])
def test_another_picture_has_changed_everywhere(stills, size):
    difference = stills(cv2.resize(scene(1), size) if size[0] < 9 else scene(1), cv2.resize(scene(2), size))
    assert change_at(difference, 0, None, box(150, 80, 30)).looks_different


def test_a_comparison_can_be_cancelled(tmp_path):
    task = Task(lambda done, text: done > 0.5 and task.cancel.set())
    with open_media(write_film(tmp_path / "film.mp4", pan())) as film, pytest.raises(Cancelled):
        compare_media(film, film, task)
