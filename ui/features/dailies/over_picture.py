"""What dailies say and ask over the picture, so that both are there in full screen too."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from core.ledger import LONGEST_NOTE
from ui.widgets.looks import StateLook
from ui.widgets.parts import Glyph, Growing, column, row
from ui.widgets.text import button, label, literal
from ui.widgets.theme import set_role

_EDGE = 40  # This keeps clear of the viewer's own labels.
_WIDEST = 760
_BRIEF_MS = 3000


class _OverPicture(QFrame):
    """A card in the middle of the picture's top or bottom edge."""

    def __init__(self, picture: QWidget, *, at_the_top: bool) -> None:
        super().__init__(picture)
        self._picture, self._at_the_top = picture, at_the_top
        set_role(self, "card")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        picture.installEventFilter(self)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self.parent():
            self.place()
        return False

    def wanted_width(self) -> int:
        return _WIDEST

    def place(self) -> None:
        room = self._picture.size()
        width = min(self.wanted_width(), _WIDEST, room.width() - 16)
        height = self.heightForWidth(width)
        top = _EDGE if self._at_the_top else room.height() - height - 12
        self.setGeometry((room.width() - width) // 2, top, width, height)


class FeedbackLine(_OverPicture):
    def __init__(self, picture: QWidget) -> None:
        super().__init__(picture, at_the_top=True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._glyph, self.words = Glyph(size=18), label(style="strong", wrap=True)
        self.setLayout(row(self._glyph, Growing(self.words), margins=(12, 7, 14, 7)))
        self._stays = False
        self._timer = QTimer(self, interval=_BRIEF_MS)
        self._timer.timeout.connect(self.put_away)

    def say(self, look: StateLook, text: str, *, stays: bool = False) -> None:
        """Show a line for a moment. One that `stays` is there until the picture moves on."""
        self._stays = stays
        self._glyph.set_state(look)
        self.words.setText(text)
        self.show()  # A hidden card cannot tell how tall its words make it.
        self.place()
        if stays:
            self._timer.stop()
        else:
            self._timer.start()

    def move_on(self) -> None:
        if self._stays:
            self.put_away()

    def put_away(self) -> None:
        self._stays = False
        self._timer.stop()
        self.hide()

    def wanted_width(self) -> int:
        return self.words.fontMetrics().horizontalAdvance(self.words.text()) + 58


@dataclass(frozen=True)
class DailiesQuestion:
    look: StateLook
    text: str
    verb: str
    reason: str = ""  # What the field holds at first.
    maker: str | None = None  # If it is not None, the maker is asked for too, starting from this name.


class QuestionLine(_OverPicture):
    """Asks for what a decision still needs. Enter confirms, and Escape decides nothing."""

    toggled = Signal()

    def __init__(self, picture: QWidget) -> None:
        super().__init__(picture, at_the_top=False)
        self._answered: Callable[[str, str], object] = lambda reason, maker: None
        self._key_is_held = False
        self._glyph, self.words = Glyph(size=18), label(wrap=True)
        self.maker = QLineEdit(placeholderText="Who made it?")
        self.maker.setFixedWidth(150)
        self.reason = QLineEdit(placeholderText="Reason", maxLength=LONGEST_NOTE)
        self._confirm = button("", self._answer, "primary")
        keys = row(self.maker, Growing(self.reason), self._confirm, button("Cancel   Esc", self.put_away))
        self.setLayout(column(row(self._glyph, Growing(self.words)), keys, margins=(12, 10, 12, 10)))
        for field in (self.maker, self.reason):
            field.setAccessibleName(field.placeholderText())
            field.installEventFilter(self)
            field.returnPressed.connect(self._answer)

    def ask(self, question: DailiesQuestion, answered: Callable[[str, str], object]) -> None:
        """`answered` is given the reason and the maker."""
        self._answered, self._key_is_held = answered, True
        self._glyph.set_state(question.look)
        self.words.setText(question.text)
        self._confirm.setText(literal(f"{question.verb}   ↵"))
        self.reason.setText(question.reason)
        self.maker.setText(question.maker or "")
        self.maker.setVisible(question.maker is not None)
        self.show()  # A hidden card cannot tell how tall its words make it.
        self.place()
        first = self.reason if question.maker is None else self.maker
        first.setFocus()
        first.selectAll()
        self.toggled.emit()

    def put_away(self) -> None:
        if not self.isHidden():
            self._picture.setFocus()
            self.hide()
            self.toggled.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and isinstance(watched, QLineEdit)):
            return super().eventFilter(watched, event)
        if event.key() == Qt.Key.Key_Escape:
            event.accept()  # No shortcut may take it, such as the one that leaves full screen.
            if event.type() == QEvent.Type.KeyPress:
                self.put_away()
            return True
        # The key that asked the question may still be down, and must not type over the answer.
        self._key_is_held &= event.isAutoRepeat()
        return self._key_is_held and event.type() == QEvent.Type.KeyPress

    def _answer(self) -> None:
        if self.maker.isVisible() and not self.maker.text().strip():
            self.maker.setFocus()
            return
        self.put_away()
        self._answered(self.reason.text(), self.maker.text())
