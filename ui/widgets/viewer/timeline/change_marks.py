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

_BADGE, _APART, _MOST_STEPS_ASIDE = 16, 16, 2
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
    badge: QRectF  # Null where there is no room for one.

    def is_under(self, point: QPointF) -> bool:
        return self.badge.contains(point) or self.span.contains(point)


def change_marks(
    changes: Sequence[ShownChange], chosen: ShownChange | None, scale: TimeScale, reel: Reel
) -> list[ChangeMark]:
    """Place the changes that are in view. In a crowd, some have only their line."""
    marks: list[ChangeMark] = []
    for change in sorted(changes, key=_claim_to_a_badge):
        if change.frame is None or change.last is None:
            continue
        first, last = reel.index_of(change.frame), reel.index_of(change.last)
        if scale.shows(first, last):
            span = scale.rect(first, last, (STRIP[0] + _LINES[change.kind][0], _BADGE))
            left = min(max(span.left() - _BADGE / 2, scale.left), scale.left + scale.width - _BADGE)
            usual = QRectF(round(left), span.top(), _BADGE, _BADGE)
            badge = _free_place(usual, span, change, marks) or (usual if change == chosen else QRectF())
            marks.append(ChangeMark(change, span, badge))
    return marks


def _claim_to_a_badge(change: ShownChange) -> tuple[bool, bool, int]:
    """Put cuts and other short changes first, because their lines are hard to see, but new pixels last."""
    return not change.is_unasked, change.kind == "pixels", (change.last or 0) - (change.frame or 0)


def _free_place(
    usual: QRectF, span: QRectF, change: ShownChange, marks: Sequence[ChangeMark]
) -> QRectF | None:
    """Return where a badge covers no other, and is not close to one of its own kind."""
    placed = [each for each in marks if not each.badge.isNull()]
    around = usual.adjusted(-_APART, 0, _APART, 0)
    if any(each.change.kind == change.kind and around.intersects(each.badge) for each in placed):
        return None
    for steps in range(_MOST_STEPS_ASIDE + 1):
        badge = usual.translated(steps * (_BADGE + 1), 0)
        is_on_its_line = not steps or badge.left() < span.right() + _BADGE / 2
        if is_on_its_line and not any(badge.intersects(each.badge) for each in placed):
            return badge
    return None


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
    badged = (each for each in marks if not each.badge.isNull())
    for mark in sorted(badged, key=lambda each: each.change == chosen):
        look, is_chosen = mark.change.look, mark.change == chosen
        painter.setPen(QPen(QColor(colours.CANVAS if is_chosen else look.colour), 1))
        painter.setBrush(QColor(look.colour if is_chosen else colours.CANVAS))
        painter.drawRoundedRect(mark.badge.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        drawn = icon(look.icon_name, colours.CANVAS if is_chosen else look.colour)
        drawn.paint(painter, mark.badge.adjusted(1, 1, -1, -1).toRect())
