"""A small bar chart of named values. A bar can also show the range of the values behind it."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ui.widgets.text import tooltip
from ui.widgets.theme import colours, font

_ROW = 20
_NAMES, _FIGURES = 118, 40
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class Bar:
    name: str
    share: float  # From 0 to 1, as are the ends of `range`.
    text: str
    range: tuple[float, float] | None = None
    about: str = ""


class Bars(QWidget):
    def __init__(self, bars: Sequence[Bar]) -> None:
        super().__init__()
        self.bars = bars
        self.setFont(font("small"))
        self.setFixedHeight(_ROW * len(bars))
        said = "\n".join(f"{bar.name} {bar.text} {bar.about}".strip() for bar in bars)
        self.setAccessibleName(said)
        self.setToolTip(tooltip(said))

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        names = min(_NAMES, max(metrics.horizontalAdvance(bar.name) for bar in self.bars) + 12)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, bar in enumerate(self.bars):
                line = QRectF(0, place * _ROW, self.width(), _ROW)
                painter.setPen(colours.MUTED)
                name = metrics.elidedText(bar.name, Qt.TextElideMode.ElideRight, names - 6)
                painter.drawText(line, _LEFT, name)
                painter.setPen(colours.TEXT)
                painter.drawText(line, _RIGHT, bar.text)
                _paint_bar(painter, line.adjusted(names, 7, -_FIGURES, -7), bar)


def _paint_bar(painter: QPainter, track: QRectF, bar: Bar) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, share in ((colours.HOVER, 1.0), (colours.FAINT, bar.share)):
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(QRectF(track.x(), track.y(), track.width() * share, track.height()), 3, 3)
    if bar.range and bar.range[0] < bar.range[1]:
        low, high = (track.x() + track.width() * share for share in bar.range)
        middle = track.center().y()
        painter.setPen(QPen(QColor(colours.TEXT), 1.3))
        painter.drawLine(QPointF(low, middle), QPointF(high, middle))
        for end in (low, high):
            painter.drawLine(QPointF(end, middle - 5), QPointF(end, middle + 5))
