"""What dailies ask over the picture, when a decision needs an answer."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.ledger import LONGEST_NOTE
from ui.widgets.looks import StateLook
from ui.widgets.parts import Glyph, Growing, column, row
from ui.widgets.text import button, label, literal
from ui.widgets.viewer.display.cards import PictureCard


@dataclass(frozen=True)
class DailiesQuestion:
    look: StateLook
    text: str
    verb: str
    reason: str = ""  # What the field holds at first.
    maker: str | None = None  # If it is not None, the maker is asked for too, starting from this name.


class QuestionLine(PictureCard):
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
