"""Corners of the formats where a library's first answer is wrong."""

import struct
import zlib

import av
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from core.media.decoder import open_media
from tests.support.media import flat, write_deep

RED = (200, 40, 40)


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


@pytest.mark.parametrize("depth", [1, 2, 4, 8, 16])
def test_the_see_through_level_of_a_grey_png(tmp_path, depth):
    black_then_white = np.packbits([0] * depth + [1] * depth).tobytes()
    (tmp_path / "a.png").write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIB4x", 2, 1, depth))
        + chunk(b"tRNS", struct.pack(">H", 2**depth - 1))
        + chunk(b"IDAT", zlib.compress(b"\0" + black_then_white))
        + chunk(b"IEND", b"")
    )
    assert open_media(tmp_path / "a.png").frame(0).rgb[0, :, 0].tolist() == [0, 128]


@pytest.mark.parametrize(("channels", "wanted"), [("RG", [118, 255, 0]), ("GB", [0, 118, 255])])
def test_two_colour_channels_are_shown_in_colour(tmp_path, channels, wanted):
    path = write_deep(tmp_path / "uv.exr", np.full((4, 4, 2), (0.18, 1), np.float16), channels)
    assert open_media(path).frame(0).rgb[0, 0].tolist() == wanted


def test_wide_integers_are_not_taken_for_linear_light(tmp_path):
    path = write_deep(tmp_path / "a.tif", np.full((4, 4, 3), 100 * 0x01010101, np.uint32))
    assert open_media(path).frame(0).rgb[0, 0].tolist() == [100] * 3


@pytest.mark.parametrize("suffix", ["jp2", "ppm", "sgi"])
def test_formats_of_older_pipelines(tmp_path, suffix):
    Image.fromarray(flat(RED)).save(tmp_path / f"a.{suffix}")
    path = (tmp_path / f"a.{suffix}").rename(tmp_path / "misnamed.png")
    assert tuple(open_media(path).frame(0).rgb[8, 8]) == RED


def test_a_ten_bit_heic_keeps_its_depth(tmp_path):
    white = np.full((32, 32, 3), 65535, np.uint16)
    pillow_heif.from_bytes("RGB;16", (32, 32), white.tobytes()).save(tmp_path / "a.heic", quality=-1)
    media = open_media(tmp_path / "a.heic")
    assert (media.info.bit_depth, media.values(0).at(8, 8)["G"]) == (10, 1023)


def test_an_hdr_avif_says_that_it_is_not_faithful(tmp_path):
    with av.open(str(tmp_path / "a.avif"), "w") as file:
        stream = file.add_stream("libsvtav1", width=64, height=64, pix_fmt="yuv420p10le")
        stream.codec_context.color_trc, stream.codec_context.color_primaries = 16, 9
        file.mux(stream.encode(av.VideoFrame.from_ndarray(flat(RED, (64, 64)), "rgb24")) + stream.encode())
    info = open_media(tmp_path / "a.avif").info
    assert (info.bit_depth, info.assumptions[0].value) == (10, "pq")
    assert "not faithful" in info.assumptions[0].note
