import os
import time
from fractions import Fraction

import numpy as np
import pytest

from core.errors import BadInput, Cancelled
from core.media.decoder import media_files, open_media
from core.media.disk.naming import media_name
from core.media.disk.writing import is_being_written, wait_until_written
from core.media.options import DecodeOptions
from core.task import Task
from tests.support.media import finished, flat, read_number, write_deep, write_film, write_sequence


@pytest.mark.parametrize("way", ["", "sh010.####.png", "sh010.%04d.png", "sh010.#.png"])
def test_numbers_are_kept_and_gaps_reported(tmp_path, way):
    write_sequence(tmp_path, [1001, 1002, 1005])
    write_sequence(tmp_path, [1], "slate{}.png")
    for stray in ("Thumbs.db", "._sh010.1003.png", "sh010.1004.png.tmp", "sh010.1003.png"):
        (tmp_path / stray).touch()
    media = open_media(tmp_path / way)
    assert (media.info.frames, media.info.missing_frames, media.info.duration) == (3, (1003, 1004), 5 / 24)
    assert [read_number(frame.rgb) for frame in media.frames()] == [1001, 1002, 1005]
    assert media.info.frame_at(3 / 24) == 1002
    assert open_media(media.path).digest() == media.digest()
    assert media_name(media.path) == "sh010"
    with pytest.raises(BadInput, match="Frame 1003 is missing"):
        media.frame(1003)


@pytest.mark.parametrize(
    "name",
    ["{:04}.png", "r-{:03}.PNG", "ComfyUI_{:05}_.png", "f{}.png", "a_v003.{:04}_b2.png", "#1 [50%] ({}).png"],
)
def test_names_as_people_and_renderers_write_them(tmp_path, name):
    media = open_media(write_sequence(tmp_path / "a#b", [9, 10, 11], name))
    assert [(frame.number, read_number(frame.rgb)) for frame in media.frames()] == [
        (9, 9),
        (10, 10),
        (11, 11),
    ]


def test_frames_below_zero(tmp_path):
    assert list(open_media(write_sequence(tmp_path, [-2, -1, 0, 1])).info.numbers) == [-2, -1, 0, 1]


def test_a_file_named_by_itself_is_never_joined(tmp_path):
    write_sequence(tmp_path, [1, 2])
    assert open_media(tmp_path / "sh010.0001.png").info.kind == "still"
    assert len(media_files(tmp_path)) == 2


def test_folders_that_are_not_one_sequence(tmp_path):
    with pytest.raises(BadInput, match="no numbered frames"):
        open_media(write_sequence(tmp_path, [1, 2, 3], "hero_v{:03}.png"))
    write_sequence(tmp_path, [1, 2], "beauty.{:04}.png")
    with pytest.raises(BadInput, match=r"beauty\.####\.png, depth\.####\.png"):
        open_media(write_sequence(tmp_path, [1, 2], "depth.{:04}.png"))
    with pytest.raises(BadInput, match="limit of 1,000,000"):
        open_media(write_sequence(tmp_path / "far", [1, 20240101]))


def test_a_bad_frame_is_named(tmp_path):
    write_sequence(tmp_path, [1, 2, 3])
    write_sequence(tmp_path, [2], picture=lambda number: flat((0, 0, 0)))
    (tmp_path / "sh010.0003.png").write_bytes((tmp_path / "sh010.0001.png").read_bytes()[:90])
    with pytest.raises(BadInput, match=r"0002\.png is 64 × 32"):
        open_media(tmp_path).frame(2)
    with pytest.raises(BadInput, match=r"0003\.png is cut short"):
        open_media(tmp_path).frame(3)


def test_the_rate_is_the_files_unless_chosen(tmp_path):
    tags = {"FramesPerSecond": ("rational", (25, 1)), "smpte:TimeCode": ("timecode", (0x01000012, 0))}
    for number in (1, 2):
        write_deep(tmp_path / f"a.{number}.exr", np.zeros((4, 4, 3), np.float16), **tags)
    assert (open_media(tmp_path).info.rate, open_media(tmp_path).info.start_timecode) == (25, "01:00:00:12")
    assert open_media(tmp_path, DecodeOptions(rate="29.97")).info.rate == Fraction(30000, 1001)


def test_the_hash_follows_any_frame(tmp_path):
    before = open_media(write_sequence(tmp_path, [1, 2, 3])).digest()
    assert open_media(write_sequence(tmp_path, [2], picture=lambda n: flat((9, 9, 9)))).digest() != before


def test_an_incomplete_file_is_being_written_only_while_it_is_fresh(tmp_path, monkeypatch):
    monkeypatch.setattr("core.media.disk.writing.QUIET_SECONDS", 600)
    path = write_film(tmp_path / "a.mp4", [flat((9, 9, 9))] * 4)
    whole = path.read_bytes()
    path.write_bytes(whole[:900])
    assert is_being_written(path)
    task = Task(lambda done, message: task.cancel.set())
    with pytest.raises(Cancelled):
        wait_until_written(path, task)
    wait_until_written(path, Task(lambda done, message: path.write_bytes(whole)))
    assert open_media(path).info.frames == 4
    path.write_bytes(whole[:900])
    assert not is_being_written(finished(path))


@pytest.mark.parametrize(("seconds_ago", "unfinished"), [(30, True), (400, False)])
def test_a_sequence_is_unfinished_until_its_next_frame_is_overdue(tmp_path, seconds_ago, unfinished):
    for place, file in enumerate(reversed(media_files(write_sequence(tmp_path, [1, 2, 3])))):
        os.utime(file, (time.time() - seconds_ago - 100 * place,) * 2)
    assert is_being_written(tmp_path) == unfinished
