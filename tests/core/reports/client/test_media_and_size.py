"""The films on a client's page, and the files in which it is written."""

import io
import shutil
import zipfile

import av
import numpy as np
import pytest

from core.errors import BadInput, Cancelled
from core.project.shots.details import set_details
from core.task import Task
from core.usecases.exporting.client import sizes
from core.usecases.originals.copies import make_playable_copy
from tests.support.client_pages import files_inside, page_data, write_page
from tests.support.media import flat, numbered_frame, read_number, tone, write_film, write_sequence
from tests.support.projects import add


def film_in(written):
    html = written.path.read_text()
    (coded,) = [each for each in files_inside(html) if each[4:8] == b"ftyp"]
    with av.open(io.BytesIO(coded)) as film:
        return page_data(html)["clips"][0]["media"], [
            (each.time, each.to_ndarray(format="rgb24")) for each in film.decode(video=0)
        ]


def numbers_at_the_pages_times(written):
    media, frames = film_in(written)
    shown = [[rgb for time, rgb in frames if time <= start + 0.001][-1] for start in media["times"][:-1]]
    return media["frames"], [read_number(each) for each in shown]


def noise(path, count):
    frames = np.random.default_rng(1).integers(0, 255, (count, 108, 192, 3), np.uint8)
    return write_film(path, frames)


def test_a_sequence_loses_its_handles_and_keeps_its_numbers_even_from_the_stored_copy(workspace, tmp_path):
    numbers = [*range(1001, 1006), *range(1008, 1013)]
    version = add(workspace, write_sequence(tmp_path / "sh010_v001", numbers))
    set_details(
        workspace.project, version.shot_id, {"sequence": "sq1", "cut_in": "1003", "cut_out": "1010"}, "Lea"
    )
    make_playable_copy(workspace.project, version.media, Task())
    cut = [1003, 1004, 1005, 1008, 1009, 1010]
    assert numbers_at_the_pages_times(write_page(workspace.project, tmp_path / "a.html", sequence="sq1")) == (
        cut,
        cut,
    )
    shutil.rmtree(tmp_path / "sh010_v001")
    written = write_page(workspace.project, tmp_path / "b.html", sequence="sq1")
    assert numbers_at_the_pages_times(written) == (cut, cut)
    assert "is missing, so the page shows the project's smaller copy" in written.notices[0]


def test_a_replaced_original_is_never_shown_under_the_old_label(workspace, tmp_path):
    add(workspace, write_film(tmp_path / "sh010_v001.mov", [numbered_frame(7)] * 4))
    write_film(tmp_path / "sh010_v001.mov", [numbered_frame(9)] * 5)
    written = write_page(workspace.project, tmp_path / "page.html")
    assert "has been overwritten" in written.notices[0]
    shown = [
        next(av.open(io.BytesIO(each)).decode(video=0)) for each in files_inside(written.path.read_text())
    ]
    assert {read_number(each.to_ndarray(format="rgb24")) for each in shown} == {7}


def test_a_film_is_upright_square_and_in_its_own_colours(workspace, tmp_path):
    tags = {"colorspace": 6, "color_range": 2, "sample_aspect_ratio": 2}
    frames = [flat((200, 60, 30), (65, 33))] * 3
    film = write_film(
        tmp_path / "odd_v001.mov", frames, pix_fmt="yuv444p", tags=tags, rotation=(90,), sound=tone(1)
    )
    add(workspace, film)
    media, ((_, rgb), *_) = film_in(write_page(workspace.project, tmp_path / "page.html"))
    assert (media["width"], media["height"], rgb.shape[:2]) == (33, 130, (130, 34))
    assert np.abs(rgb[60, 16] - np.array([200, 60, 30])).max() <= 4


def test_the_quality_falls_to_fit_one_file_and_past_that_it_is_a_zip(workspace, tmp_path, monkeypatch):
    add(workspace, noise(tmp_path / "noise_v001.mov", 48))
    best = write_page(workspace.project, tmp_path / "best.html")
    monkeypatch.setattr(sizes, "LARGEST_PAGE", best.size * 2 // 3)
    fitted = write_page(workspace.project, tmp_path / "fitted.html")
    assert fitted.form == "file" and fitted.path.stat().st_size == fitted.size <= sizes.LARGEST_PAGE
    monkeypatch.setattr(sizes, "LARGEST_PAGE", 220_000)
    for _ in range(2):
        zipped = write_page(workspace.project, tmp_path / "long.html")
    assert zipped.path.name == "long.zip" and not (tmp_path / "long.html").exists()
    assert f"long.zip ({zipped.path.stat().st_size / 1e6:.1f} MB)" in zipped.notices[-1]
    with zipfile.ZipFile(zipped.path) as archive:
        html, others = archive.read("index.html").decode(), archive.namelist()[1:]
    assert len(others) == 2 and all(f'"{name}"' in html for name in others)


def test_a_folder_loses_an_earlier_pages_media_and_nothing_else(workspace, tmp_path):
    add(workspace, write_film(tmp_path / "sh010_v001.mov", [numbered_frame(1)] * 2))
    media = write_page(workspace.project, tmp_path / "out").path / "review-media"
    earlier = set(media.iterdir())
    (media / "mine.jpg").write_text("mine")
    add(workspace, write_film(tmp_path / "sh010_v002.mov", [numbered_frame(2)] * 2))
    assert write_page(workspace.project, tmp_path / "out").to_open.is_file()
    assert len(now := set(media.iterdir())) == 3 and media / "mine.jpg" in now and not now & earlier


def test_nothing_is_replaced_by_a_cancelled_page_or_that_is_not_an_earlier_output(workspace, tmp_path):
    film = write_film(tmp_path / "sh010_v001.mov", [numbered_frame(1)] * 8)
    add(workspace, film)
    (tmp_path / "link.html").symlink_to(film)
    (tmp_path / "page.html").write_text("earlier")
    with zipfile.ZipFile(tmp_path / "mine.zip", "w") as archive:
        archive.writestr("plates.txt", "precious")
    for name in (workspace.project.path.name, film.name, "link.html", "mine.zip"):
        with pytest.raises(BadInput):
            write_page(workspace.project, tmp_path / name)
    task = Task(lambda done, _: done > 0.5 and task.cancel.set())
    with pytest.raises(Cancelled):
        write_page(workspace.project, tmp_path / "page.html", task)
    assert (tmp_path / "page.html").read_text() == "earlier" and not list(tmp_path.glob(".*.part"))
