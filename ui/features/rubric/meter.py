"""The meter, which draws each turn of a play as a step from zero towards the threshold."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from core.judges.rubric import Meter
from ui.widgets.theme import colours, font

_ROW, _NAMES, _FIGURES = 24, 56, 90
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class MeterView(QWidget):
    def __init__(self, meter: Meter) -> None:
        super().__init__()
        self._meter = meter
        self.setFont(font("small"))
        self.setFixedHeight(_ROW * (meter.curve.turns + 1))
        self.setAccessibleName(f"The meter is at {meter.level} of {meter.curve.threshold}")

    def paintEvent(self, event: QPaintEvent) -> None:
        meter, threshold = self._meter, self._meter.curve.threshold
        least, most = min(0, *meter.levels), max(threshold * 1.1, *meter.levels)

        def across(level: float) -> float:
            return _NAMES + (self.width() - _NAMES - _FIGURES) * (level - least) / (most - least)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for turn in range(meter.curve.turns):
                line = QRectF(0, _ROW * (turn + 1), self.width(), _ROW)
                played = turn < len(meter.deltas)
                painter.setPen(colours.MUTED if played else colours.DISABLED)
                painter.drawText(line, _MIDDLE, f"Turn {turn + 1}")
                painter.fillRect(line.adjusted(_NAMES, 6, -_FIGURES, -6), QColor(colours.RAISED))
                if played:
                    step, level = meter.deltas[turn], meter.levels[turn]
                    left, right = sorted((across(level - step), across(level)))
                    colour = QColor(colours.GOOD if step > 0 else colours.BAD)
                    painter.fillRect(QRectF(left, line.top() + 6, max(2, right - left), _ROW - 12), colour)
                    painter.setPen(colours.TEXT)
                    painter.drawText(line, _MIDDLE | Qt.AlignmentFlag.AlignRight, f"{step:+d}  →  {level}")
            for level, words in ((0, "0"), (threshold, f"wins at {threshold}")):
                painter.setPen(QPen(QColor(colours.TEXT if level else colours.FAINT), 1))
                painter.drawLine(QPointF(across(level), _ROW), QPointF(across(level), self.height()))
                caption = QRectF(across(level) - 60, 0, 120, _ROW)
                painter.drawText(caption, Qt.AlignmentFlag.AlignCenter, words)
