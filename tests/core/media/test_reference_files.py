"""Files made by other tools, with the results that their makers give."""

import json
import re
import shutil
import subprocess
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from core.media.colour.curves import linear_to_srgb
from core.media.decoder import open_media
from core.media.evidence.gather import gather_evidence
from core.media.options import DecodeOptions
from core.task import Task
from tests.support.media import write_film

DATA = Path(__file__).parents[4] / "shared" / "data"
if not DATA.exists():
    pytest.skip("the reference files are absent", allow_module_level=True)


def picture(name):
    return open_media(DATA / "formats" / name).frame(0).rgb.astype(int)


@cache
def evidence_of(name):
    return gather_evidence(open_media(DATA / "films" / name), Task())[0]


@pytest.mark.parametrize(
    "case", json.loads((DATA / "media/expected.json").read_text()), ids=lambda c: c["file"]
)
def test_files_that_viewers_misread(case):
    with open_media(DATA / "media" / case["file"]) as media:
        for fact, wanted in case["facts"].items():
            assert np.array_equal(getattr(media.info, fact), wanted)
        rgb = media.frame(case["frame"] or 0).rgb
    assert rgb.shape[:2] == (case["facts"]["height"], case["facts"]["width"])
    for pixel in case["pixels"]:
        assert rgb[pixel["y"], pixel["x"]].tolist() == pytest.approx(pixel["rgb"], abs=2)


@pytest.mark.parametrize("path", sorted(DATA.glob("formats/png/*.png")), ids=lambda path: path.stem)
def test_png_suite(path):
    """The suite gives each file's stored values. Most of its files also declare that those are linear."""
    frame = open_media(path, DecodeOptions(transfer="srgb")).frame(0)
    wanted = np.array(json.loads(path.with_suffix(".json").read_text())).reshape(frame.height, frame.width, 4)
    wanted = wanted / (257 if wanted.max() > 255 else 1)
    alpha = wanted[..., 3:] / 255
    assert np.abs(wanted[..., :3] * alpha + 128 * (1 - alpha) - frame.rgb).max() <= 1.5
    if b"gAMA" in path.read_bytes():
        shown = 255 * linear_to_srgb(wanted[..., :3] / 255) * alpha + 128 * (1 - alpha)
        assert np.abs(shown - open_media(path).frame(0).rgb).mean() <= 1.5


@pytest.mark.parametrize("orientation", [3, 5, 6])
def test_orientations(orientation):
    assert np.abs(picture(f"exif/Landscape_{orientation}.jpg") - picture("exif/Landscape_1.jpg")).mean() < 4


@pytest.mark.parametrize("name", ["Rec709_YC", "XYZ"])
def test_other_encodings_of_one_photograph(name):
    assert np.abs(picture(f"exr/{name}.exr") - picture("exr/Rec709.exr")).mean() < 2


def test_display_windows():
    whole = picture("exr/t01.exr")
    assert np.array_equal(picture("exr/t02.exr")[:-1, :-1], whole[1:, 1:])
    assert np.array_equal(picture("exr/t05.exr"), whole[20:280, 30:370])
    assert np.array_equal(picture("exr/t07.exr")[40:340, 40:440], whole)
    assert picture("exr/t15.exr").shape == (371, 722, 3)


def test_unusual_exrs():
    assert open_media(DATA / "formats/exr/BrightRingsNanInf.exr").frame(0).bad_pixels == 12
    assert np.ptp(picture("exr/WideFloatRange.exr"), axis=2).max() == 0
    layers = open_media(DATA / "formats/exr/multipart.0001.exr").info.layers
    assert len(set(layers)) == len(layers) > 8


def test_cuts():
    assert evidence_of("big_buck_bunny_30s.mp4").cuts == (285, 378, 553)
    assert evidence_of("flower.mp4").cuts == ()
    # Those that PySceneDetect's adaptive detector finds too.
    agreed = {52, 158, 221, 309, 715, 788, 872, 1127, 1203, 1234, 1284, 1345, 1378, 1571, 1618, 1650}
    # Model-labelled, from the frames on either side. 1430 and 1472 lead into and out of gunfire.
    seen = {122, 901, 987, 1157, 1246, 1430, 1472, 1525, 1689}
    assert set(evidence_of("tears_of_steel_battle.webm").cuts) == agreed | seen


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs the ffmpeg program")
@pytest.mark.parametrize("name", ["big_buck_bunny_30s.mp4", "tears_of_steel_battle.webm"])
def test_loudness_agrees_with_ffmpeg(name):
    command = [
        "ffmpeg",
        "-nostdin",
        "-i",
        DATA / "films" / name,
        "-vn",
        "-af",
        "ebur128=peak=true",
        "-f",
        "null",
        "-",
    ]
    summary = subprocess.run(command, capture_output=True, text=True, check=True).stderr.rpartition(
        "Summary"
    )[2]
    wanted = [float(re.search(rf"{label}:\s+(\S+)", summary)[1]) for label in ("I", "LRA", "Peak")]
    assert list(evidence_of(name).loudness.model_dump().values()) == pytest.approx(wanted, abs=0.1)


@pytest.mark.parametrize("first", [773, 1160, 1413, 1444])
def test_a_clip_that_starts_or_ends_in_gunfire_or_a_whip_has_no_false_shot(tmp_path, first):
    with open_media(DATA / "films" / "tears_of_steel_battle.webm") as film:
        frames = [each.scaled((400, 166)) for each in islice(film.frames(first), 20)]
    with open_media(write_film(tmp_path / "clip.mp4", frames)) as clip:
        assert {first + cut for cut in gather_evidence(clip, Task())[0].cuts} <= {788, 1430}
