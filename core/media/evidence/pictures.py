"""Picks the key frames, thumbnails and contact sheet while a film is being decoded."""

import io
import math
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from core.media.evidence.model import CONTACT_SHEET, key_frame_picture, thumbnail_picture
from core.media.frame import Glimpse
from core.media.geometry import fit
from core.media.info import MediaInfo
from core.media.pixels import REVIEW_SIDE
from core.media.timecode import clock

KEY_FRAMES = 6
KEY_FRAME_SIDE = 1280
TILES = 30

_THUMBNAIL_SIDE = 160
_GUTTER, _CAPTION = 4, 22
_PAPER, _INK = (24, 24, 24), (235, 235, 235)
# Choosing a peak rules out at most its two neighbours, so three windows per key frame are enough.
_WINDOWS = 3 * KEY_FRAMES
_CHEAP_TO_HOLD = 2_500_000  # pixels

PictureArray = NDArray[np.uint8]


class KeyFramePicker:
    """A picker of key frames, which holds only the frame of greatest change in each window of the film."""

    def __init__(self, info: MediaInfo) -> None:
        self._info = info
        self._size = fit(info.width, info.height, KEY_FRAME_SIDE)
        self._best: dict[int, tuple[float, int, Callable[[], PictureArray]]] = {}

    def offer(self, place: int, glimpse: Glimpse, change: float) -> None:
        window = place * _WINDOWS // self._info.frames
        if window not in self._best and self._best and self._info.width * self._info.height > _CHEAP_TO_HOLD:
            closed, (size, at, render) = self._best.popitem()
            self._best[closed] = (size, at, render().copy)  # lets go of the full-size frame
        if window not in self._best or change > self._best[window][0]:
            self._best[window] = (change, place, partial(glimpse.scaled, self._size, True))

    def finish(self) -> tuple[tuple[int, ...], dict[str, bytes]]:
        count = self._info.frames
        ranked = sorted(self._best.values(), key=lambda peak: (-peak[0], peak[1]))
        chosen: dict[int, Callable[[], PictureArray]] = {}
        for apart in (count // 10, count // _WINDOWS, 1):
            for _, place, render in ranked:
                if len(chosen) < KEY_FRAMES and all(abs(place - other) >= max(1, apart) for other in chosen):
                    chosen[place] = render
        numbers = {self._info.numbers[place]: chosen[place] for place in sorted(chosen)}
        pictures = {key_frame_picture(n): _jpeg(Image.fromarray(render())) for n, render in numbers.items()}
        return tuple(numbers), pictures


class ContactTiles:
    """Evenly spaced frames, first and last included, for the contact sheet and the thumbnails."""

    def __init__(self, info: MediaInfo) -> None:
        self._info = info
        moments = np.linspace(0, info.time_of(info.numbers[-1]), TILES).tolist()
        self._wanted = set(info.numbers if info.frames <= TILES else map(info.frame_at, moments))
        count = len(self._wanted)
        self._columns = min(count, math.ceil(math.sqrt(count * info.height / info.width)))
        self._rows = math.ceil(count / self._columns)
        room = REVIEW_SIDE - _GUTTER
        scale = min(
            (room / self._columns - _GUTTER) / info.width, (room / self._rows - _CAPTION) / info.height
        )
        self._size = (max(1, int(info.width * scale)), max(1, int(info.height * scale)))
        self._tiles: dict[int, Image.Image] = {}

    def offer(self, glimpse: Glimpse) -> None:
        if glimpse.number in self._wanted:
            self._tiles[glimpse.number] = Image.fromarray(glimpse.scaled(self._size, True))

    def finish(self) -> tuple[tuple[int, ...], dict[str, bytes]]:
        across, down = self._size[0] + _GUTTER, self._size[1] + _CAPTION
        sheet = Image.new("RGB", (self._columns * across + _GUTTER, self._rows * down + _GUTTER), _PAPER)
        pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(15)
        pictures = {}
        for place, (number, tile) in enumerate(self._tiles.items()):
            left, top = _GUTTER + place % self._columns * across, _GUTTER + place // self._columns * down
            sheet.paste(tile, (left, top))
            caption = f"{clock(self._info.time_of(number))}   frame {number}"
            pen.text((left + 2, top + tile.height + 1), caption, _INK, font)
            small = tile.resize(fit(*tile.size, _THUMBNAIL_SIDE), Image.Resampling.BOX)
            pictures[thumbnail_picture(number)] = _jpeg(small)
        return tuple(self._tiles), pictures | {CONTACT_SHEET: _jpeg(sheet)}


def _jpeg(image: Image.Image) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=88)
    return encoded.getvalue()
