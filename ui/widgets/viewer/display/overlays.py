"""Paints what lies over the pictures: labels, boxes, the wipe's handle, messages and the probe."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from core.media import Box
from ui.widgets.theme import colours, font, icon
from ui.widgets.viewer.display.strokes import paint_strokes
from ui.widgets.viewer.scene import CompareMode, PlacedSide, Scene
from ui.widgets.viewer.source import STATE_LOOKS, ShownChange

MARGIN = 8
CHIP_HEIGHT = 22
_PADDING = 7
_ICON = 14
_LABEL_WIDTH = 80
_MOST_CAPTIONS = 4  # More would hide the picture.
_SHADE = QColor(16, 16, 16, 215)


@cache
def _small_font() -> QFont:
    """Return the small font, which is too slow to look up for every frame."""
    return font("small")


@dataclass(frozen=True)
class TextRun:
    """A piece of a chip's text, or the name of an icon if `is_icon` is set."""

    text: str
    colour: str = colours.TEXT
    is_icon: bool = False


class Chip:
    """A line of text on a dark ground, legible over any picture. Its longest run is cut to fit `room`."""

    def __init__(self, runs: Sequence[TextRun], room: float, face: QFont | None = None) -> None:
        self._font = face or _small_font()
        self._metrics = QFontMetricsF(self._font)
        self._runs = [run for run in runs if run.text]
        advance = self._metrics.horizontalAdvance
        self._widths = [_ICON if run.is_icon else advance(run.text) for run in self._runs]
        excess = sum(self._widths) + _PADDING * (len(self._runs) + 1) - room
        if excess > 0:
            self._widths[self._widths.index(max(self._widths))] = max(0, max(self._widths) - excess)
        self.width = sum(self._widths) + _PADDING * (len(self._runs) + 1)

    def paint(self, painter: QPainter, left: float, top: float) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_SHADE)
        painter.drawRoundedRect(QRectF(round(left), round(top), self.width, CHIP_HEIGHT), 4, 4)
        painter.setFont(self._font)
        for run, width in zip(self._runs, self._widths, strict=True):
            left += _PADDING
            area = QRectF(round(left), round(top), width + 1, CHIP_HEIGHT)
            if run.is_icon:
                icon(run.text, run.colour).paint(painter, area.adjusted(0, 0, -1, 0).toRect())
            else:
                painter.setPen(QColor(run.colour))
                one_line = " ".join(run.text.splitlines())
                text = self._metrics.elidedText(one_line, Qt.TextElideMode.ElideMiddle, width + 1)
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
            left += width


def paint_overlays(painter: QPainter, scene: Scene, layers: list[PlacedSide]) -> None:
    for position, layer in enumerate(layers):
        painter.save()
        painter.setClipRect(layer.clip)
        if layer.side.has_picture:
            if not scene.is_bare:
                _paint_boxes(painter, layer, layer.side.changes if scene.boxes_changes else ())
            paint_strokes(painter, layer.point_at, layer.side.strokes, layer.clip)
        if layer.side.message and not (scene.stacked and position and layers[0].side.message):
            paint_message(painter, layer.clip, layer.side.message, shaded=scene.stacked)
        side, area = layer.side, layer.clip.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        shares_pane = len(layers) == 2 and scene.mode is not CompareMode.SIDE_BY_SIDE
        letter = side.letter if len(scene.sides) == 2 else ""
        runs = [TextRun(letter, colours.FAINT), TextRun(side.label), TextRun(side.remark, colours.MUTED)]
        if side.plate and side.plate.bad_pixels:
            count = f"{side.plate.bad_pixels:,} NaN or infinite"
            runs += [TextRun("alert", colours.WARN, is_icon=True), TextRun(count, colours.WARN)]
        if any(run.text for run in runs) and (letter or not scene.is_bare):
            chip = Chip(runs, layer.pane.rect.width() / (2 if shares_pane else 1) - 2 * MARGIN)
            left = area.right() - chip.width if shares_pane and position else area.left()
            chip.paint(painter, left, area.top())
        painter.restore()
    if scene.mode is CompareMode.WIPE:
        _paint_wipe(painter, layers[0].clip)


def paint_message(painter: QPainter, rect: QRectF, text: str, *, shaded: bool = False) -> None:
    area = QRectF(QPointF(), QSizeF(min(rect.width() - 32, 420), rect.height()))
    area.moveCenter(rect.center())
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    painter.setFont(font())
    if painter.boundingRect(area, flags, text).width() > area.width():
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWrapAnywhere  # a long path has no spaces
    if shaded:
        painter.fillRect(painter.boundingRect(area, flags, text).adjusted(-12, -8, 12, 8), _SHADE)
    painter.setPen(QColor(colours.MUTED))
    painter.drawText(area, flags, text)


def _paint_boxes(painter: QPainter, layer: PlacedSide, changes: Sequence[ShownChange]) -> None:
    """Box the regions in solid lines, and the changes in dashes just outside the pixels that changed."""
    side = layer.side
    # The picture's own label is in the corner.
    taken = [QRectF(layer.clip.left(), layer.clip.top(), _LABEL_WIDTH, MARGIN + CHIP_HEIGHT)]
    # Beside the box of a fix or a field, the changes stay in the background: thin, and with no caption.
    for change in sorted(changes, key=lambda each: not each.is_unasked):
        box, look = change.region if side.letter == "A" else change.old_region, change.look
        dashes = QPen(QColor(look.colour), 1 if side.regions else 2, Qt.PenStyle.DashLine)
        rect = _paint_box(painter, layer, box, dashes, outside=4) if box else None
        if rect and side.letter == "A" and not side.regions and len(taken) <= _MOST_CAPTIONS:
            words = "Not asked for" if change.is_unasked else look.word
            runs = [TextRun(look.icon_name, look.colour, is_icon=True), TextRun(words)]
            _paint_caption(painter, layer.clip, rect, runs, taken)
    for region in side.regions:
        icon_name, colour = STATE_LOOKS[region.state]
        if rect := _paint_box(painter, layer, region.box, QPen(QColor(colour), 2)):
            runs = [TextRun(icon_name, colour, is_icon=True), TextRun(region.label)]
            _paint_caption(painter, layer.clip, rect, runs, taken)


def _paint_box(painter: QPainter, layer: PlacedSide, box: Box, pen: QPen, outside: int = 0) -> QRectF | None:
    """Paint a box, and return where it is. Return None if it is out of sight."""
    rect = QRectF(layer.point_at(box.left, box.top), layer.point_at(box.right, box.bottom))
    if not rect.intersects(layer.clip):
        return None
    rect.adjust(-outside, -outside, outside, outside)
    # Cut the box just outside the pane, or at high zoom its corners exceed the painter's range.
    rect = QRectF((rect & layer.clip.adjusted(-9, -9, 9, 9)).toRect())
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for each in (QPen(QColor(0, 0, 0, 150), pen.widthF() + 2), pen):
        painter.setPen(each)
        painter.drawRoundedRect(rect, 2, 2)
    return rect


def _paint_caption(
    painter: QPainter, clip: QRectF, rect: QRectF, runs: Sequence[TextRun], taken: list[QRectF]
) -> None:
    """Paint a box's caption at the first spot that is not taken, and take that spot."""
    chip = Chip(runs, clip.width() * 0.7)
    left = max(clip.left(), min(rect.left() - 1, clip.right() - chip.width))
    for top in (rect.top() - CHIP_HEIGHT - 3, rect.bottom() + 3, max(rect.top(), clip.top()) + 36):
        spot = QRectF(left, top, chip.width, CHIP_HEIGHT)
        if clip.contains(spot) and not any(map(spot.intersects, taken)):
            chip.paint(painter, left, top)
            taken.append(spot)
            return


def _paint_wipe(painter: QPainter, left: QRectF) -> None:
    for pen in (QPen(QColor(0, 0, 0, 110), 3), QPen(QColor(colours.TEXT), 1)):
        painter.setPen(pen)
        painter.drawLine(QLineF(left.topRight(), left.bottomRight()).translated(0.5, 0))
    handle = QRectF(0, 0, 22, 22)
    handle.moveCenter(QPointF(left.right() + 0.5, left.center().y()))
    painter.setBrush(_SHADE)
    painter.drawEllipse(handle)
    icon("arrow-left-right", colours.TEXT).paint(painter, handle.adjusted(4, 4, -4, -4).toRect())
