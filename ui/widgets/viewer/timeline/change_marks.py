"""The marks of what changed. They lie on the thumbnails, so that they take no room from the picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from core.media import ChangeKind
from ui.widgets.theme import colours, icon
from ui.widgets.viewer.playback.reel import Reel
from ui.widgets.viewer.source import ShownChange
from ui.widgets.viewer.timeline.lanes import STRIP, TimeScale

_BADGE = 16
_TIMING, _LOOK, _PIXELS = 0, 9, 18  # How far down the thumbnails each row begins.
# Each kind has its own icon, and its own row or kind of line, so that no colour has to be told apart.
_LINES: dict[ChangeKind, tuple[int, Qt.PenStyle]] = {
    "pixels": (_PIXELS, Qt.PenStyle.SolidLine),
    "grade": (_LOOK, Qt.PenStyle.DashLine),
    "sound": (_LOOK, Qt.PenStyle.DotLine),
    "added": (_TIMING, Qt.PenStyle.SolidLine),
    "removed": (_TIMING, Qt.PenStyle.NoPen),
    "moved": (_TIMING, Qt.PenStyle.DashDotLine),
    "retimed": (_TIMING, Qt.PenStyle.DotLine),
}


@dataclass(frozen=True)
class ChangeMark:
    change: ShownChange
    span: QRectF
    badge: QRectF

    def is_under(self, point: QPointF) -> bool:
        return self.badge.contains(point) or self.span.contains(point)


def change_marks(changes: Sequence[ShownChange], scale: TimeScale, reel: Reel) -> list[ChangeMark]:
    """Place the changes that are in view. A badge steps aside from those before it, if its span has room."""
    marks: list[ChangeMark] = []
    for change in sorted(changes, key=lambda each: (each.last or 0) - (each.frame or 0)):
        if change.frame is None or change.last is None:
            continue
        first, last = reel.index_of(change.frame), reel.index_of(change.last)
        if scale.shows(first, last):
            span = scale.rect(first, last, (STRIP[0] + _LINES[change.kind][0], _BADGE))
            left = min(max(span.left() - _BADGE / 2, scale.left), scale.left + scale.width - _BADGE)
            badge = QRectF(round(left), span.top(), _BADGE, _BADGE)
            while badge.right() < span.right() and any(badge.intersects(each.badge) for each in marks):
                badge.translate(_BADGE + 1, 0)
            marks.append(ChangeMark(change, span, badge))
    return marks


def paint_change_marks(painter: QPainter, marks: Sequence[ChangeMark], chosen: ShownChange | None) -> None:
    for mark in marks:
        span, style = mark.span, _LINES[mark.change.kind][1]
        line = QLineF(span.left(), span.center().y(), span.right(), span.center().y())
        if mark.change.kind == "removed":  # It has no frames of its own, so it cuts across the thumbnails.
            line, style = QLineF(span.left(), STRIP[0], span.left(), sum(STRIP)), Qt.PenStyle.SolidLine
        ink = QColor(mark.change.look.colour)
        for pen in (QPen(QColor(colours.CANVAS), 6), QPen(ink, 3, style)):
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            painter.setPen(pen)
            painter.drawLine(line)
    for mark in sorted(marks, key=lambda each: each.change == chosen):
        look, is_chosen = mark.change.look, mark.change == chosen
        painter.setPen(QPen(QColor(colours.CANVAS if is_chosen else look.colour), 1))
        painter.setBrush(QColor(look.colour if is_chosen else colours.CANVAS))
        painter.drawRoundedRect(mark.badge.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        drawn = icon(look.icon_name, colours.CANVAS if is_chosen else look.colour)
        drawn.paint(painter, mark.badge.adjusted(1, 1, -1, -1).toRect())
