"""The widget that paints one of a study's plots."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.calibration import Chart, Ink, shapes
from ui.widgets.theme import colours, font

INKS: dict[Ink, str] = {
    "text": colours.TEXT,
    "faint": colours.FAINT,
    "grid": colours.HOVER,
    "band": "#2b3d33",
    "first": colours.ACCENT,
    "second": colours.WARN,
}
_ALIGNED = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "middle": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}


class ChartView(QWidget):
    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self.setFont(font("small"))
        self.show_chart(chart)

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        self.setFixedHeight(chart.height)
        rows = (f"{name} {marks[0].value:.3g}" for name, marks in chart.rows if marks[0])
        self.setAccessibleName(f"{chart.title}: {', '.join(rows)}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for shape in shapes(self.chart, self.width()):
                box, ink = QRectF(QPointF(*shape.box[:2]), QPointF(*shape.box[2:])), QColor(INKS[shape.ink])
                ink.setAlpha(110 if shape.faded else 255)
                if shape.kind in _ALIGNED:
                    painter.setPen(ink)
                    text = metrics.elidedText(shape.text, Qt.TextElideMode.ElideRight, int(box.width()))
                    painter.drawText(box, _ALIGNED[shape.kind] | Qt.AlignmentFlag.AlignVCenter, text)
                else:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(ink)
                    (painter.drawEllipse if shape.kind == "dot" else painter.drawRect)(box)
