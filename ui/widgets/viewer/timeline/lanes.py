"""Paints the timeline's lanes, which stay the same while the playhead moves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.media import SoundEvidence
from ui.widgets.theme import colours, font, icon
from ui.widgets.viewer.framing import fitted
from ui.widgets.viewer.playback.reel import Reel
from ui.widgets.viewer.timeline.marks import TimelineMark
from ui.widgets.viewer.timeline.thumbnails import TimelineThumbnails

RULER = (0, 15)  # Each lane is its top and its height, in points.
MARKS = (15, 17)
STRIP = (32, 34)
CACHE = (67, 2)
LOUDNESS = (70, 18)
ICON = 14
_QUIETEST, _LOUDEST = -50, -5  # LUFS
_LABEL_SPACING = 64


@dataclass(frozen=True)
class Tile:
    """The place of a thumbnail, the frames that it stands for, and the one that it shows."""

    rect: QRectF
    frames: range
    pictured: int


@dataclass(frozen=True)
class TimeScale:
    """The layout of the frames in `view` along `width` points, starting at `left`."""

    view: range
    left: float
    width: float

    @property
    def frame_width(self) -> float:
        return self.width / len(self.view)

    def x_of(self, index: float) -> float:
        return self.left + (index - self.view.start) * self.frame_width

    def index_at(self, x: float) -> int:
        return self.view[min(max(math.floor((x - self.left) / self.frame_width), 0), len(self.view) - 1)]

    def rect(self, first: int, last: int, lane: tuple[int, int]) -> QRectF:
        """Return the rectangle of those frames in a lane, cut to the view and at least a point wide."""
        left, right = self.x_of(max(first, self.view.start)), self.x_of(min(last + 1, self.view.stop))
        return QRectF(left, lane[0], max(right - left, 1), lane[1])

    def shows(self, first: int, last: int) -> bool:
        return last >= self.view.start and first < self.view.stop

    def icon_rect(self, mark: TimelineMark) -> QRectF:
        middle = self.rect(mark.first, mark.first, MARKS).center().x()
        return QRectF(round(middle - ICON / 2), MARKS[0], ICON, ICON)

    def part(self, frames: range) -> "TimeScale":
        return TimeScale(frames, self.x_of(frames.start), len(frames) * self.frame_width)

    def tiles(self, reel: Reel, offset: int = 0) -> list[Tile]:
        """Return the thumbnails' places. Adding `offset` to an index in view gives the index in `reel`."""
        shape = min(max(reel.info.width / reel.info.height, 0.8), 2.4)
        frames = len(self.view)
        count = max(1, min(round(self.width / (STRIP[1] * shape)), frames))
        runs = [self.view[frames * tile // count : frames * (tile + 1) // count] for tile in range(count)]
        return [Tile(self.rect(run[0], run[-1], STRIP), run, _pictured(run, reel, offset)) for run in runs]


class DrawnLane(QWidget):
    """A lane that comes and goes. It is drawn once for each zoom, so a moving playhead costs it little.

    It lies on the timeline, which shows through it and takes the mouse events that it ignores.
    """

    def __init__(self, timeline: QWidget, name: str) -> None:
        super().__init__(timeline)
        self.reel: Reel | None = None
        self.scale = TimeScale(range(1), 0, 1)
        self._drawn: QPixmap | None = None
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.hide()

    def lay_out(self, scale: TimeScale) -> None:
        self.scale = scale
        self.redraw()

    def redraw(self) -> None:
        self._drawn = None
        self.update()

    def draw(self, painter: QPainter, scale: TimeScale, reel: Reel) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        density = self.devicePixelRatioF()
        if self.reel and (not self._drawn or self._drawn.devicePixelRatio() != density):
            self._drawn = QPixmap(self.size() * density)
            self._drawn.setDevicePixelRatio(density)
            self._drawn.fill(Qt.GlobalColor.transparent)
            with QPainter(self._drawn) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.draw(painter, self.scale, self.reel)
        if self._drawn:
            with QPainter(self) as painter:
                painter.drawPixmap(0, 0, self._drawn)


def _pictured(frames: range, reel: Reel, offset: int) -> int:
    """Return the frame for a thumbnail: the middle one, or the first after it that is not missing."""
    later = frames[len(frames) // 2 :]
    return next((index for index in later if reel.numbers[index + offset] not in reel.missing), frames[0])


def ruler_font() -> QFont:
    face = font("small")
    face.setPixelSize(10)
    return face


def paint_ruler(painter: QPainter, scale: TimeScale, reel: Reel) -> None:
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if step * scale.frame_width >= _LABEL_SPACING)
    painter.setFont(ruler_font())
    first = scale.view.start + -reel.numbers[scale.view.start] % step
    for index in range(first, scale.view.stop, step):
        x, text = round(scale.x_of(index)), str(reel.numbers[index])
        if x + painter.fontMetrics().horizontalAdvance(text) + 8 < scale.left + scale.width:
            painter.fillRect(QRectF(x, 4, 1, RULER[1] - 5), QColor(colours.EDGE))
            painter.setPen(QColor(colours.FAINT))
            painter.drawText(QPointF(x + 4, RULER[1] - 3), text)


def paint_strip(
    painter: QPainter, scale: TimeScale, tiles: list[Tile], thumbnails: TimelineThumbnails
) -> None:
    painter.fillRect(QRectF(scale.left, STRIP[0], scale.width, STRIP[1]), QColor(colours.CANVAS))
    for each in tiles:
        image, tile = thumbnails.within(each.frames, each.pictured), each.rect
        if image and not image.isNull():
            whole = QRectF(image.rect())
            if tile.width() > 2.6 * tile.height():
                painter.drawImage(fitted(QSizeF(image.size()), tile), image, whole)
            else:
                painter.drawImage(tile, image, fitted(tile.size(), whole))


def paint_marks(
    painter: QPainter, scale: TimeScale, marks: Sequence[TimelineMark], chosen: str | None
) -> None:
    for mark in marks:
        if not scale.shows(mark.first, mark.last):
            continue
        colour = QColor(mark.colour)
        if mark.kind == "cut":
            x = round(scale.x_of(mark.first))
            painter.fillRect(QRectF(x - 1, STRIP[0], 3, STRIP[1]), QColor(colours.PANEL))
            painter.fillRect(QRectF(x, STRIP[0] - 3, 1, STRIP[1] + 3), QColor(colours.TEXT))
            continue
        if mark.kind == "gap":
            painter.fillRect(scale.rect(mark.first, mark.last, STRIP), QColor(colours.CANVAS))
            hatching = QBrush(colour, Qt.BrushStyle.BDiagPattern)
            painter.fillRect(scale.rect(mark.first, mark.last, STRIP), hatching)
            continue
        if mark.kind == "finding":
            painter.fillRect(scale.rect(mark.first, mark.last, (STRIP[0] - 2, 2)), colour)
        is_chosen = mark.kind == "finding" and mark.key == chosen
        painter.setPen(QPen(QColor(colours.TEXT), 1.5) if is_chosen else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.PANEL))
        painter.drawEllipse(scale.icon_rect(mark))
        icon(mark.icon, mark.colour).paint(painter, scale.icon_rect(mark).toRect())


def loudness_over(sound: SoundEvidence, reel: Reel, first: int, last: int) -> float | None:
    """Return the highest momentary loudness in those frames, in LUFS."""
    start, end = round(reel.start_of(first) / sound.step), round(reel.end_of(last) / sound.step)
    return max(sound.curve[start : max(end, start + 1)], default=None)


def paint_loudness(painter: QPainter, scale: TimeScale, reel: Reel, sound: SoundEvidence) -> None:
    floor = sum(LOUDNESS)

    def y_of(lufs: float | None) -> float:
        share = ((lufs or _QUIETEST) - _QUIETEST) / (_LOUDEST - _QUIETEST)
        return floor - LOUDNESS[1] * min(max(share, 0), 1)

    left, right = round(scale.left), round(scale.left + scale.width)
    curve = [
        QPointF(x, y_of(loudness_over(sound, reel, scale.index_at(x), scale.index_at(x + 1))))
        for x in range(left, right + 1)
    ]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.DISABLED))
    painter.drawPolygon(QPolygonF([QPointF(left, floor), *curve, QPointF(right, floor)]))
    painter.setPen(QColor(colours.LINE))
    painter.drawLine(QLineF(left, floor + 0.5, right, floor + 0.5))
