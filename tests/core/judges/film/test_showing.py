import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from core.judges.film.library import read_reference
from core.judges.film.remote.showing import describe_pictures, frames_scored, pictures_of
from core.media.evidence.model import Caption, key_frame_picture
from core.media.masks import Mask
from core.media.pixels import WHOLE_PICTURE, Box
from core.task import Task
from tests.core.media.test_evidence import scene
from tests.support.media import write_film


def footage_of(tmp_path, frames):
    return read_reference(write_film(tmp_path / "a.mp4", frames), Task()).footage


def test_each_shot_gives_a_sharp_frame_from_its_middle_and_a_held_shot_gives_only_one(tmp_path):
    grain = np.random.default_rng(0).integers(0, 50, (144, 256, 1), np.uint8)
    pan = [np.roll(scene(1, 1)[0] + grain, number, axis=1) for number in range(30)]
    frames = [each if 16 <= number < 20 else cv2.blur(each, (7, 7)) for number, each in enumerate(pan)]
    evidence = footage_of(tmp_path, frames + scene(5, 40, speed=0)).evidence
    *of_the_pan, held = evidence.key_frames
    assert of_the_pan and all(16 <= each < 20 for each in of_the_pan)
    assert 38 <= held <= 61
    assert evidence.burst == ()


def test_fast_action_gives_a_burst_from_one_shot(tmp_path):
    footage = footage_of(tmp_path, scene(1, 20, speed=0) + scene(5, 20, speed=10))
    burst, shown = footage.evidence.burst, frames_scored(footage)
    assert burst[0] > 20 and burst == tuple(range(burst[0], burst[0] + 6)) == shown[-1].frames
    assert f"Image {len(shown) + 1} is a burst" in describe_pictures(footage, shown, 1)


def test_each_caption_in_one_shot_gets_a_frame_in_which_it_is_fully_on(tmp_path):
    ground = Image.fromarray(scene(1, 1)[0] // 3).resize((512, 288))
    frames = []
    for words in ("Fresh every morning", "Baked by hand"):
        lettered = ground.copy()
        ImageDraw.Draw(lettered).text((120, 210), words, "white", ImageFont.load_default(26))
        frames += [
            np.asarray(Image.blend(ground, lettered, np.clip(min(n, 39 - n) / 8, 0, 1))) for n in range(40)
        ]
    footage = footage_of(tmp_path, frames)
    first, second = footage.caption_frames()
    assert 8 <= first <= 31 and 48 <= second <= 71
    burn_in = Mask(region=Box(left=0, top=0.6, right=1, bottom=1))
    assert footage.model_copy(update={"masks": (burn_in,)}).caption_frames() == []


def test_captions_beyond_the_budget_share_one_picture(tmp_path):
    footage = footage_of(tmp_path, scene(1, 24, speed=0))
    captions = tuple(Caption(frame=n, lines=(WHOLE_PICTURE,)) for n in range(12))
    jpeg = footage.pictures[key_frame_picture(*footage.evidence.key_frames)]
    pictures = footage.pictures | {key_frame_picture(number): jpeg for number in range(12)}
    evidence = footage.evidence.model_copy(update={"captions": captions})
    footage = footage.model_copy(update={"evidence": evidence, "pictures": pictures})
    shown = frames_scored(footage)
    assert {frame for each in shown for frame in each.frames} >= set(range(12))
    assert len(pictures_of(footage, shown)) == 6
