"""Cards that lie over the picture, so that they are there in full screen too."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from core.wording import shortened
from ui.widgets.looks import StateLook
from ui.widgets.parts import Glyph, Growing, row
from ui.widgets.text import label
from ui.widgets.theme import set_role

_EDGE = 40  # This keeps clear of the viewer's own labels.
_WIDEST = 760
_BRIEF_MS = 3000
_MOST_LETTERS = 400


class PictureCard(QFrame):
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


class FlashLine(PictureCard):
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
        self.words.setText(shortened(text, _MOST_LETTERS))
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
