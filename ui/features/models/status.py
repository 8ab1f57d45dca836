"""A line that says how something went."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from ui.widgets.looks import StateLook
from ui.widgets.parts import Glyph, column, row
from ui.widgets.text import label
from ui.widgets.theme import colours

GOOD = StateLook("Good", "check-circle", colours.GOOD)
FAILED = StateLook("Failed", "close-circle", colours.BAD)
STAYS = StateLook("Stays on this machine", "lock-outline", colours.GOOD)
LEAVES = StateLook("Leaves this machine", "cloud-upload-outline", colours.WARN)


class StatusLine(QFrame):
    """An icon and a message. It is hidden while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self._glyph = Glyph()
        self._words = label(role="muted", wrap=True)
        self._words.setMinimumWidth(1)
        self._words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        line = row(column(1, self._glyph, None, spacing=0), spacing=6)
        line.addWidget(self._words, 1, Qt.AlignmentFlag.AlignTop)
        self.setLayout(line)
        self.clear()

    @property
    def state(self) -> StateLook | None:
        return self._glyph.state

    @property
    def text(self) -> str:
        return self._words.text()

    def say(self, state: StateLook, text: object) -> None:
        self._glyph.set_state(state)
        self._words.setText(str(text))
        self.show()

    def clear(self) -> None:
        self._glyph.set_state(None)
        self._words.clear()
        self.hide()
