"""The card for a comment, and the base of any card that opens when it is clicked."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel

from core.ledger import ShotComment
from core.wording import shortened
from ui.shared.notes.looks import COMMENT, headline_of, place_in_words, small_link, wrapped
from ui.shared.notes.talk import NoteTalk
from ui.shared.notes.thread import NoteThread
from ui.shared.notes.writing import submits
from ui.widgets.parts import Growing, beside, column, row
from ui.widgets.text import label
from ui.widgets.theme import set_role
from ui.widgets.theme.fonts import Style

_LONGEST_WHILE_SHUT = 200


class NoteCard(QFrame):
    chosen = Signal(str)  # The key of its fix or comment.

    def __init__(self, thread: NoteThread) -> None:
        super().__init__()
        self.conversation = thread
        self._headline: QLabel | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def make_headline(self, style: Style, role: str = "") -> QLabel:
        """Make the label for the note's words, which are cut short while the card is shut."""
        self._headline = wrapped("", style, role)
        return self._headline

    def set_open(self, is_open: bool) -> None:
        set_role(self, "open-row" if is_open else "row")
        self.conversation.set_open(is_open)
        words = headline_of(self.conversation.note)
        is_cut = not is_open and len(words) > _LONGEST_WHILE_SHUT
        if self._headline:
            self._headline.setText(shortened(words, _LONGEST_WHILE_SHUT) if is_cut else words)

    def choose(self) -> None:
        self.chosen.emit(self.conversation.note.key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Choosing goes back to the note's frame, which a click beside the reply box is not meant to do.
        box = self.conversation.box
        if not (box and box.rect().contains(box.mapFrom(self, event.position().toPoint()))):
            self.choose()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not submits(event):
            self.choose()
        else:
            super().keyPressEvent(event)


class CommentCard(NoteCard):
    place_chosen = Signal(ShotComment)

    def __init__(self, talk: NoteTalk, shot_id: str, comment: ShotComment, version_label: str = "") -> None:
        """Give a `version_label` if the comment is on another version than the one on screen."""
        super().__init__(NoteThread(talk, shot_id, comment, is_open=False))
        self.comment = comment
        self.setAccessibleName(f"{comment.id} {' '.join(headline_of(comment).split())}")
        words = self.make_headline("body", "muted")
        head = row(column(label(comment.id, "body", "faint"), None), Growing(words), spacing=6)
        if place := place_in_words(version_label, comment.frame, comment.last_frame):
            head.addWidget(small_link(place, self._choose_place), 0, Qt.AlignmentFlag.AlignTop)
        body = beside(COMMENT, head, self.conversation, spacing=3)
        body.setContentsMargins(14, 7, 10, 7)
        self.setLayout(body)
        self.set_open(False)

    def _choose_place(self) -> None:
        self.choose()
        self.place_chosen.emit(self.comment)
