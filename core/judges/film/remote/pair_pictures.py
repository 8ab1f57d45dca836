"""Draws the places of open fixes, before on the left and after on the right, two rows to a picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont, ImageOps

from core.judges.film.inputs import FixFrames
from core.media.info import MediaInfo
from core.media.pixels import REVIEW_SIDE, WHOLE_PICTURE, Box, Pixels

_GAP, _LABEL = 8, 30
_CELL = ((REVIEW_SIDE - _GAP) // 2, 520)
_ROWS = 2
_OUTLINE, _GROUND = (255, 0, 255), (24, 24, 24)
# A region smaller than this share of the picture, both ways, is also shown close up.
_SMALL = 0.3
# A close-up is this many times the region's size, and at least this share of the picture.
_AROUND, _CLOSEST = 1.8, 0.12
_MOST_IDS = 4  # No more fit in a label.


@dataclass(frozen=True)
class PairPicture:
    pixels: Pixels
    pairs: tuple[FixFrames, ...]


def pair_pictures(pairs: Sequence[FixFrames], info: MediaInfo, most: int) -> list[PairPicture]:
    """Return at most `most` pictures. The pairs for which there is no room are left out, the last first."""
    pages: list[list[FixFrames]] = []
    for pair in pairs:
        page = next((each for each in pages if sum(len(_views(p)) for p in (*each, pair)) <= _ROWS), None)
        if page is not None:
            page.append(pair)
        elif len(pages) < most:
            pages.append([pair])
    return [PairPicture(_page(page, info), tuple(page)) for page in pages]


def _views(pair: FixFrames) -> list[Box | None]:
    """Return the part of the picture that each of a pair's rows shows. None is all of it."""
    box = pair.region
    if box is None or max(box.width, box.height) > _SMALL:
        return [None]
    return [None, box.close_up(_AROUND, _CLOSEST)]


def _page(pairs: Sequence[FixFrames], info: MediaInfo) -> Pixels:
    rows = [_row(pair, view, info) for pair in pairs for view in _views(pair)]
    page = Image.new("RGB", (REVIEW_SIDE, sum(row.height for row in rows)), _GROUND)
    for place, row in enumerate(rows):
        page.paste(row, (0, sum(each.height for each in rows[:place])))
    return Pixels.from_image(page)


def _row(pair: FixFrames, view: Box | None, info: MediaInfo) -> Image.Image:
    cells = [_cell(each, view, pair.region) if each else None for each in (pair.before, pair.after)]
    row = Image.new("RGB", (REVIEW_SIDE, _LABEL + max(cell.height for cell in cells if cell)), _GROUND)
    name = " ".join(pair.ids[:_MOST_IDS]) + " ..." * (len(pair.ids) > _MOST_IDS) + " close-up" * bool(view)
    labels = (
        f"{name} BEFORE" + ("" if pair.before else ": no picture"),
        f"{name} AFTER, at {info.time_of(pair.frame):.2f} s",
    )
    pen, font = ImageDraw.Draw(row), ImageFont.load_default(20)
    for left, cell, label in zip((0, _CELL[0] + _GAP), cells, labels, strict=True):
        pen.text((left + 4, 4), label, "white", font)
        if cell:
            row.paste(cell, (left, _LABEL))
    return row


def _cell(pixels: Pixels, view: Box | None, region: Box | None) -> Image.Image:
    view = view or WHOLE_PICTURE
    width, height = pixels.width, pixels.height
    left, top = int(view.left * width), int(view.top * height)
    right, bottom = max(left + 1, round(view.right * width)), max(top + 1, round(view.bottom * height))
    cell = ImageOps.contain(pixels.image().crop((left, top, right, bottom)), _CELL, Image.Resampling.LANCZOS)
    if region:
        across, down = cell.width / (right - left), cell.height / (bottom - top)
        xs = sorted((edge * width - left) * across for edge in (region.left, region.right))
        ys = sorted((edge * height - top) * down for edge in (region.top, region.bottom))
        # The line is drawn outside the region, so that it hides nothing of it.
        ImageDraw.Draw(cell).rectangle(
            (xs[0] - 4, ys[0] - 4, xs[1] + 4, ys[1] + 4), outline=_OUTLINE, width=2
        )
    return cell
