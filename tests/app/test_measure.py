import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from resources import RESOURCES
from tests.support.media import flat, read_number, tone, write_deep, write_film, write_sequence

RED, BLUE = flat((200, 40, 40)), flat((20, 40, 220))


def measure(*arguments):
    command = [sys.executable, "-m", "app.main", "measure", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=Path(__file__).parents[2])


def test_a_film(tmp_path):
    before = write_film(tmp_path / "v1.mov", [RED] * 24)
    film = write_film(tmp_path / "v2.mov", [RED] * 12 + [BLUE] * 12, sound=tone(1), timecode="01:00:00:00")
    found = json.loads(measure(film, "--json", "--previous", before, "--evidence", tmp_path / "e").stdout)
    wanted = {"width": 64, "height": 32, "frames": 24, "duration": 1, "cuts": [12], "missing_frames": []}
    assert {name: found[name] for name in wanted} == wanted
    assert (found["start_timecode"], found["changes"]["picture"][0]["first"]) == ("01:00:00:00", 12)
    assert found["loudness"]["integrated"] == pytest.approx(-20, abs=0.3)
    assert {file.stem for file in (tmp_path / "e").iterdir()} == {
        "contact-sheet",
        *(f"key-frame-{number}" for number in found["key_frames"]),
    }


def test_a_frame_of_a_sequence_is_written(tmp_path):
    folder = write_sequence(tmp_path / "frames", [1001, 1004])
    result = measure(folder, "--frame", 1004, "--picture", tmp_path / "out.png", "--rate", "25")
    assert read_number(np.asarray(Image.open(tmp_path / "out.png"))) == 1004
    assert "frames 1002–1003" in result.stdout
    assert "25 (chosen)" in result.stdout


def test_a_still_has_every_key_and_obeys_the_decoding_flags(tmp_path):
    path = write_deep(tmp_path / "a.exr", np.full((4, 8, 3), 0.2, np.float32))
    found = json.loads(measure(path, "--json", "--transfer", "sRGB", "--rotation", 90).stdout)
    assert (found["width"], found["palette"][0]["hex"]) == (4, "#333333")
    assert [found[key] for key in ("frames", "duration", "cuts", "key_frames", "loudness")] == [
        1,
        None,
        [],
        [],
        None,
    ]


def test_the_original_is_never_overwritten(tmp_path):
    path = write_sequence(tmp_path, [1]) / "sh010.0001.png"
    original = path.read_bytes()
    result = measure(tmp_path, "--picture", path)
    assert (result.returncode, path.read_bytes()) == (2, original)
    assert "overwrite" in result.stderr


def test_a_locale_that_has_only_ascii_still_gets_the_result(monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}.items():
        monkeypatch.setenv(name, value)
    ran = measure(RESOURCES / "sample" / "vases_v001.png")
    assert ran.returncode == 0 and "1280 × 720" in ran.stdout
