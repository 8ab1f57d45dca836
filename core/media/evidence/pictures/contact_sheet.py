"""Makes the contact sheet and the thumbnails while a film is being decoded."""

import io

import numpy as np
from PIL import Image

from core.media.evidence.model import CONTACT_SHEET, thumbnail_picture
from core.media.evidence.pictures.sheet_layout import SheetLayout
from core.media.frame import Glimpse
from core.media.geometry import fit
from core.media.info import MediaInfo

TILES = 30

_THUMBNAIL_SIDE = 160


class ContactTiles:
    """Evenly spaced frames, first and last included, for the contact sheet and the thumbnails."""

    def __init__(self, info: MediaInfo) -> None:
        moments = np.linspace(0, info.time_of(info.numbers[-1]), TILES).tolist()
        self._wanted = set(info.numbers if info.frames <= TILES else map(info.frame_at, moments))
        self._layout = SheetLayout(info, len(self._wanted))
        self._tiles: dict[int, Image.Image] = {}

    def offer(self, glimpse: Glimpse) -> None:
        if glimpse.number in self._wanted:
            self._tiles[glimpse.number] = Image.fromarray(glimpse.scaled(self._layout.tile_size, True))

    def finish(self) -> tuple[tuple[int, ...], dict[str, bytes]]:
        size = fit(*self._layout.tile_size, _THUMBNAIL_SIDE)
        pictures = {
            thumbnail_picture(number): as_jpeg(tile.resize(size, Image.Resampling.BOX))
            for number, tile in self._tiles.items()
        }
        return tuple(self._tiles), pictures | {CONTACT_SHEET: as_jpeg(self._layout.sheet(self._tiles))}


def as_jpeg(image: Image.Image) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=88)
    return encoded.getvalue()
