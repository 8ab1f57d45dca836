"""Lays frames out as tiles on one picture, each with its time and its number under it."""

import math
from collections.abc import Mapping

from PIL import Image, ImageDraw, ImageFont

from core.media.info import MediaInfo
from core.media.pixels import REVIEW_SIDE
from core.media.timecode import clock

_GUTTER, _LABEL = 4, 22
_PAPER, _INK = (24, 24, 24), (235, 235, 235)


class SheetLayout:
    """Where each tile goes. Masks are painted on stored sheets by this, so it can never change."""

    def __init__(self, info: MediaInfo, count: int) -> None:
        self._info = info
        self._columns = min(count, math.ceil(math.sqrt(count * info.height / info.width)))
        self._rows = math.ceil(count / self._columns)
        room = REVIEW_SIDE - _GUTTER
        scale = min((room / self._columns - _GUTTER) / info.width, (room / self._rows - _LABEL) / info.height)
        self.tile_size = (max(1, int(info.width * scale)), max(1, int(info.height * scale)))

    def bounds(self, place: int) -> tuple[int, int, int, int]:
        """Return the left, top, right and bottom of a tile, in pixels."""
        width, height = self.tile_size
        row, column = divmod(place, self._columns)
        left, top = _GUTTER + column * (width + _GUTTER), _GUTTER + row * (height + _LABEL)
        return left, top, left + width, top + height

    def sheet(self, tiles: Mapping[int, Image.Image]) -> Image.Image:
        """Draw the tiles, which are given by frame number."""
        *_, right, bottom = self.bounds(self._columns * self._rows - 1)
        sheet = Image.new("RGB", (right + _GUTTER, bottom + _LABEL), _PAPER)
        pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(15)
        for place, (number, tile) in enumerate(tiles.items()):
            left, top, _, bottom = self.bounds(place)
            sheet.paste(tile.resize(self.tile_size, Image.Resampling.LANCZOS), (left, top))
            pen.text(
                (left + 2, bottom + 1), f"{clock(self._info.time_of(number))}   frame {number}", _INK, font
            )
        return sheet
