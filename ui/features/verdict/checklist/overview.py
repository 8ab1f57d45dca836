"""The whole checklist at a glance: a bar with a segment for each field, and the list of them."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidget, QWidget

from core.judges.audit import FieldVerdict
from core.usecases.reviewing import Walk
from ui.features.verdict.claims import ANSWERS
from ui.state.looks import VERDICTS
from ui.widgets.text import tooltip
from ui.widgets.theme import colours

_GAP = 3
_MOST_ROWS = 7


class Segments(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._colours: list[str] = []
        self.setFixedHeight(5)

    def show_walk(self, walk: Walk) -> None:
        self._colours = [
            colours.TEXT if field == walk.current else ANSWERS[answer].colour if answer else colours.EDGE
            for field, answer in walk.answers.items()
        ]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        step = (self.width() + _GAP) / max(1, len(self._colours))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for place, colour in enumerate(self._colours):
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(QRectF(place * step, 0, max(1, step - _GAP), self.height()), 2, 2)


class FieldRows(QListWidget):
    chosen = Signal(str)  # A field's name.

    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self.setAccessibleName("Checklist")
        self.setIconSize(QSize(16, 16))
        # The focus stays on the picture, so that its keys keep working after a click here.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(lambda item: self.chosen.emit(self._names[self.row(item)]))

    def show_walk(self, walk: Walk, fields: Sequence[FieldVerdict]) -> None:
        self._names = [each.field.name for each in fields]
        if self.count() != len(fields):
            self.clear()
            self.addItems(self._names)
        for place, each in enumerate(fields):
            answer, item = walk.answers[each.field.name], self.item(place)
            state = ANSWERS[answer]
            item.setText(" ".join(each.field.expect.split()))
            item.setIcon((VERDICTS[answer] if answer else state).icon)
            item.setForeground(QColor(colours.TEXT if each.field.name == walk.current else colours.MUTED))
            item.setToolTip(tooltip(f"{each.field.name}: {each.field.expect}\n{state.word}"))
        self.setCurrentRow(self._names.index(walk.current) if walk.current else -1)
        self.setMaximumHeight(self.sizeHintForRow(0) * min(len(fields), _MOST_ROWS) if fields else 0)
