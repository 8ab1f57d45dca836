"""Zoom, channels, exposure, the probe and boxes."""

import numpy as np
import OpenImageIO as oiio
import pytest
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter

from core.media.pixels import Box
from tests.support.media import flat
from tests.support.viewer import write_still
from ui.widgets.theme import colours
from ui.widgets.viewer.display.painting import paint_pictures
from ui.widgets.viewer.source import Region


def noise(width, height):
    return np.random.default_rng(7).integers(0, 256, (height, width, 3), np.uint8)


def write_exr(path, pixels):
    assert oiio.ImageBuf(pixels.astype(np.float32)).write(str(path))
    return path


@pytest.mark.parametrize("density", [1, 1.5, 2])
@pytest.mark.parametrize("zoom", [1, 4])
def test_whole_zooms_copy_pixels_exactly_at_any_density(screen, tmp_path, density, zoom):
    picture = noise(61, 45)
    screen.show(write_still(tmp_path / "noise.png", picture))
    screen.press("1", *["+"] * (zoom - 1))
    scene, surface = screen.canvas.scene, QImage(600, 402, QImage.Format.Format_RGBX8888)
    surface.setDevicePixelRatio(density)
    layers = scene.layers(QRectF(QPointF(), QSizeF(surface.size()) / density), density)
    with QPainter(surface) as painter:
        paint_pictures(painter, scene, layers)
    corner = (layers[0].picture.topLeft() * density).toPoint()
    drawn = np.array(surface.constBits()).reshape(402, 600, 4)[corner.y() :, corner.x() :, :3]
    assert np.array_equal(drawn[: 45 * zoom, : 61 * zoom], picture.repeat(zoom, 0).repeat(zoom, 1))


@pytest.mark.parametrize("density", [1, 1.5, 2])
def test_a_fitted_picture_is_neither_shifted_nor_stretched(screen, tmp_path, density):
    picture = flat((0, 0, 0), (2500, 1250))
    picture[250:1000, 500:2000] = 255
    screen.show(write_still(tmp_path / "frame.png", picture))
    scene, surface = screen.canvas.scene, QImage(600, 300, QImage.Format.Format_RGBX8888)
    surface.setDevicePixelRatio(density)
    with QPainter(surface) as painter:
        paint_pictures(painter, scene, scene.layers(QRectF(0, 0, 600 / density, 300 / density), density))
    lit = np.argwhere(np.array(surface.constBits()).reshape(300, 600, 4)[..., 0] > 127)
    assert (*lit.min(axis=0), *lit.max(axis=0)) == (60, 120, 239, 479)


def test_fine_detail_is_averaged_when_fitted(screen, tmp_path):
    checks = (np.indices((1800, 3001)).sum(0) % 2 * 255).astype(np.uint8)
    screen.show(write_still(tmp_path / "checks.png", checks))
    assert np.ptp(screen.pixels()[150:300, 100:600]) < 12


def test_zoom_and_pan_are_linked_across_sizes(screen, tmp_path):
    picture = noise(16, 9)
    small, large = (picture.repeat(times, 0).repeat(times, 1) for times in (20, 50))
    screen.show(write_still(tmp_path / "a.png", small), write_still(tmp_path / "b.png", large))
    pointer = screen.place(4.5 / 16, 3.5 / 9, layer=1)
    screen.wheel(screen.canvas, pointer, 6)
    assert (screen.place(4.5 / 16, 3.5 / 9, layer=1) - pointer).manhattanLength() < 4
    screen.drag(screen.canvas, QPointF(100, 200), QPointF(140, 230))
    assert (screen.place(4.5 / 16, 3.5 / 9, layer=1) - pointer - QPointF(40, 30)).manhattanLength() < 4
    assert screen.colour(4.5 / 16, 3.5 / 9, 0) == screen.colour(4.5 / 16, 3.5 / 9, 1) == tuple(picture[3, 4])
    screen.press("F")
    assert screen.viewer.bar.zoom.text().startswith("Fit")


def test_channels(screen, tmp_path):
    picture = flat((200, 100, 50, 255))
    picture[:, 48:, 3] = 64
    screen.show(write_still(tmp_path / "rgba.png", picture))
    for key, colour in (("R", (200,) * 3), ("G", (100,) * 3), ("B", (50,) * 3), ("B", (200, 100, 50))):
        screen.press(key)
        assert screen.colour() == colour
    screen.press("A")
    assert (screen.colour(), screen.colour(0.9)) == ((255,) * 3, (64,) * 3)


def test_exposure_recovers_highlights_that_the_file_holds(screen, tmp_path):
    # Odd sides, since pixels this large are ruled and the middle would fall on a line.
    screen.show(write_exr(tmp_path / "hot.exr", np.full((9, 15, 3), 0.18 * 8)))
    assert screen.colour() == (255,) * 3
    screen.press(*["["] * 6)
    assert screen.colour() == (118,) * 3
    assert screen.viewer.bar.exposure.value() == -3
    screen.press("\\")
    assert screen.colour() == (255,) * 3


def test_nan_pixels_are_owned_up_to_beside_the_label(screen, tmp_path):
    def warns(value):
        screen.show(write_exr(tmp_path / f"{value}.exr", np.full((90, 160, 3), value)))
        return (np.abs(screen.pixels()[:40] - QColor(colours.WARN).getRgb()[:3]).max(axis=2) < 20).any()

    assert warns(np.nan) and not warns(0.0)


def test_keys_still_work_after_a_click_in_the_exposure_box(screen, tmp_path):
    screen.show(write_still(tmp_path / "a.png", flat((200, 100, 50))))
    screen.viewer.bar.exposure.setFocus()
    screen.press("G")
    assert screen.colour() == (100,) * 3


def test_a_faint_difference_can_be_brightened(screen, tmp_path):
    screen.show(*(write_still(tmp_path / f"{red}.png", flat((red, 100, 50))) for red in (200, 203)))
    screen.press("Shift+D")
    assert screen.colour() == (3, 0, 0)
    screen.viewer.bar.mix.setValue(4)
    assert screen.colour() == (48, 0, 0)


def test_the_probe_gives_each_files_own_values_whatever_the_exposure(screen, tmp_path):
    light = np.zeros((4, 8, 3))
    light[1, 6] = (12.5, np.nan, 0.18)
    deep = np.full((8, 16), 40_000, np.uint16)
    screen.show(write_exr(tmp_path / "a.exr", light), write_still(tmp_path / "b.png", deep))
    screen.press("]")
    a, b = screen.probe(6.2 / 8, 1.2 / 4)
    assert a == "A 6, 1 R 12.5 G NaN B 0.1800"
    assert b.startswith("B 12, 2") and b.endswith(" 40000")


def test_the_probe_follows_a_films_frame(screen, counted):
    screen.show(counted)
    assert " Y 16 " in screen.probe(0.04, 0.5)[0]
    screen.press("Right")
    assert " Y 235 " in screen.probe(0.04, 0.5)[0]


def test_a_box_is_drawn_on_its_own_frame_and_side(screen, counted):
    box = Box(left=0.5, top=0.25, right=0.75, bottom=0.75)
    red = QColor(colours.BAD).getRgb()[:3]
    screen.show(counted, counted)
    screen.viewer.set_regions(a=[Region(box, "<b>vase</b>", "mismatch", frame=1)])
    assert screen.colour(0.6, 0.75) != red
    screen.press("Right")
    assert screen.colour(0.6, 0.75) == red != screen.colour(0.6, 0.75, layer=1)


def test_a_box_out_of_sight_is_brought_into_view(screen, tmp_path):
    screen.show(write_still(tmp_path / "a.png", flat((9, 9, 9), (2000, 1000))))
    screen.press("1")
    box = Box(left=0.9, top=0.9, right=0.95, bottom=0.95)
    screen.viewer.set_regions(a=[Region(box)])
    assert screen.canvas.rect().contains(screen.place(*box.centre).toPoint())


def test_it_fits_a_small_pane(screen, counted, counted_fast):
    screen.show(counted, counted_fast)
    screen.press("Shift+V")
    smallest = screen.viewer.minimumSizeHint()
    assert smallest.width() <= 640 and smallest.height() <= 320
