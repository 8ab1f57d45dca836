"""The field in which a detail is typed, over its cell. It is no part of the model, and outlasts a refresh."""

from collections.abc import Sequence
from datetime import date

from PySide6.QtCore import QDate, QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QTextCharFormat
from PySide6.QtWidgets import (
    QApplication,
    QCalendarWidget,
    QCompleter,
    QFrame,
    QLineEdit,
    QToolButton,
    QWidget,
)

from core.errors import BadInput
from core.usecases.shots import typed_due
from ui.features.board.model import BoardIndex
from ui.widgets.parts import column
from ui.widgets.text import label
from ui.widgets.theme import colours, icon, set_role
from ui.widgets.wording import counted

_NARROWEST, _WITH_A_PROBLEM = 230, 300
_TAKING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)
_STILL_EDITING = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class CellEditor(QFrame):
    entered = Signal(str)  # The value to store.
    refused = Signal(str)  # Why a value that was left in the field has not been stored.
    ended = Signal()

    def __init__(self, viewport: QWidget, title: str, text: str, known: Sequence[str], shots: int) -> None:
        """`known` are the values to complete from, and `shots` is how many the edit is for."""
        super().__init__(viewport)
        self._viewport, self._is_date, self._is_over, self._cell = viewport, title == "Due", False, QRect()
        self._began_with = text
        self.field = QLineEdit(text, placeholderText="Friday, 4 Mar…" * self._is_date)
        self.field.setAccessibleName(title)
        self.field.selectAll()
        self.problem = label(style="small", role="warn", wrap=True)
        self.problem.hide()
        scope = label(f"For {counted(shots, 'shot')}", "small", "muted")
        self.setLayout(column(self.field, self.problem, scope, spacing=3, margins=(4, 4, 4, 4)))
        scope.setVisible(shots > 1)
        set_role(self, "card")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFocusProxy(self.field)
        if self._is_date:
            side = QLineEdit.ActionPosition.TrailingPosition
            pick = self.field.addAction(icon("calendar-month-outline", colours.MUTED), side)
            pick.setToolTip("Choose from a calendar   Down")
            pick.triggered.connect(self._show_calendar)
        else:
            completer = (_LastNameCompleter if title == "Assignee" else QCompleter)(list(known), self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            self.field.setCompleter(completer)
            if popup := completer.popup():
                popup.ensurePolished()  # Otherwise its height is worked out without the rows' padding.
                popup.installEventFilter(self)
            completer.activated.connect(self._take)
        self.field.installEventFilter(self)

    def lie_over(self, cell: QRect) -> None:
        """Cover a cell, or come as near to it as the table's edges allow."""
        self._cell, room = cell, self._viewport.rect()
        width = max(cell.width(), _NARROWEST if self.problem.isHidden() else _WITH_A_PROBLEM)
        height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        left, top = min(cell.x() - 3, room.width() - width), min(cell.y() + 3, room.height() - height)
        self.setGeometry(max(left, 0), max(top, 0), width, height)

    def begin_with(self, typed: str) -> None:
        self.field.setText(typed)
        if completer := self.field.completer():
            completer.setCompletionPrefix(typed)
            completer.complete()

    def leave(self) -> None:
        """End the edit because the person has gone elsewhere, keeping what they typed."""
        if not self._is_over and self.field.text() != self._began_with and (problem := self._enter()):
            self.refused.emit(problem)
        self.end()

    def end(self) -> None:
        if not self._is_over:
            self._is_over = True
            if (completer := self.field.completer()) and (popup := completer.popup()):
                popup.hide()
            self.ended.emit()
            self.hide()
            self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self.field:
            # The list of names would spend these keys on closing itself.
            if (
                isinstance(event, QKeyEvent)
                and event.type() == QEvent.Type.KeyPress
                and event.key() in _TAKING
            ):
                self._take(self.field.text())
                return True
            return False
        lost = isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in _STILL_EDITING
        if lost and not QApplication.activePopupWidget():
            self.leave()
        return False

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Make Tab end the edit in the table, and not in whatever follows it."""
        self.leave()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take the keys that the field has no use for, so that none of them moves the table's choice."""
        if event.key() == Qt.Key.Key_Escape:
            self.end()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._take(self.field.text())
        elif event.key() == Qt.Key.Key_Down and self._is_date:
            self._show_calendar()
        elif event.key() == Qt.Key.Key_Down and (completer := self.field.completer()):
            typed = self.field.text()
            completer.setCompletionPrefix(typed if typed.rstrip().endswith(",") else "")
            completer.complete()

    def _take(self, text: str) -> None:
        if self._is_over:
            return
        self.field.setText(text)
        # Enter on a field that began empty must not clear the other chosen shots.
        if (text or self._began_with) and (problem := self._enter()):
            self.problem.setText(problem)
            self.problem.show()
            self.lie_over(self._cell)
        else:
            self.end()

    def _enter(self) -> str:
        """Hand the value over, or return why it cannot be."""
        text = " ".join(self.field.text().split())
        try:
            self.entered.emit(typed_due(text, date.today()) if self._is_date else text)
        except BadInput as error:
            return str(error)
        return ""

    def _show_calendar(self) -> None:
        calendar = _Calendar(self)
        try:
            day = QDate.fromString(typed_due(self.field.text(), date.today()), Qt.DateFormat.ISODate)
        except BadInput:
            day = QDate()
        calendar.setSelectedDate(day if day.isValid() else QDate.currentDate())
        for picked in (calendar.clicked, calendar.activated):
            picked.connect(lambda day: self._take(day.toString(Qt.DateFormat.ISODate)))
            picked.connect(calendar.close)
        place, size = self.mapToGlobal(QPoint(0, self.height())), calendar.sizeHint()
        if place.y() + size.height() > self.screen().availableGeometry().bottom():
            place -= QPoint(0, self.height() + size.height())
        calendar.move(place)
        calendar.show()
        calendar.setFocus()


class _LastNameCompleter(QCompleter):
    """Completes the name after the last comma, and keeps those before it."""

    def splitPath(self, path: str) -> list[str]:
        return [path.rpartition(",")[2].strip()]

    def pathFromIndex(self, index: BoardIndex) -> str:
        before, comma, _ = self.completionPrefix().rpartition(",")
        return f"{before}{comma} {index.data()}".strip()


class _Calendar(QCalendarWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        self.setMinimumSize(270, 220)
        weekend, today = QTextCharFormat(), QTextCharFormat()
        weekend.setForeground(QColor(colours.MUTED))
        today.setForeground(QColor(colours.ACCENT))
        for day in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
            self.setWeekdayTextFormat(day, weekend)
        self.setDateTextFormat(QDate.currentDate(), today)
        for name, side in (("qt_calendar_prevmonth", "left"), ("qt_calendar_nextmonth", "right")):
            if arrow := self.findChild(QToolButton, name):
                arrow.setIcon(icon(f"chevron-{side}"))
