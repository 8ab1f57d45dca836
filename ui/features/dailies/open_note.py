"""The conversation about the note that was clicked. It is built only then, and never at a cut."""

from PySide6.QtWidgets import QFrame

from core.ledger import Fix, ShotComment
from ui.features.dailies.running_order import PlayedShot
from ui.shared.notes.looks import headline_of, wrapped
from ui.shared.notes.talk import NoteTalk
from ui.shared.notes.thread import NoteThread
from ui.widgets.parts import Growing, Scroller, clear, column, frame, row
from ui.widgets.text import ElidedLabel, button


class OpenNote(QFrame):
    def __init__(self, talk: NoteTalk) -> None:
        super().__init__()
        self._talk = talk
        self.played: PlayedShot | None = None
        self.conversation: NoteThread | None = None
        self._title, self._body = ElidedLabel(style="strong"), Scroller(spacing=4, margins=(14, 0, 10, 8))
        head = row(Growing(self._title), button("Close", self.put_away, "flat"), margins=(14, 4, 6, 0))
        self.setLayout(column(frame(row(), "rule"), head, Growing(self._body), spacing=2))
        self.hide()
        self._body.verticalScrollBar().rangeChanged.connect(self._keep_box_in_sight)

    @property
    def is_being_answered(self) -> bool:
        return bool(self.conversation and self.conversation.box)

    def show_note(self, played: PlayedShot, note: Fix | ShotComment) -> None:
        if not (self.conversation and played is self.played and self.conversation.note == note):
            self.played, self.conversation = played, NoteThread(self._talk, played.item.shot.id, note)
            self._title.setText(f"{note.id} of {played.item.shot.name}")
            clear(self._body.body)
            self._body.body.addWidget(wrapped(headline_of(note), "body"))
            self._body.body.addWidget(self.conversation)
        self.show()

    def follow(self, notes: list[Fix | ShotComment]) -> None:
        """Show the note as it is among its shot's `notes`, or close if it is no longer one of them."""
        if self.played and self.conversation:
            key = self.conversation.note.key
            if note := next((each for each in notes if each.key == key), None):
                self.show_note(self.played, note)
            else:
                self.put_away()

    def put_away(self) -> None:
        if self.played:
            self.played = self.conversation = None
            if (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
                self._talk.viewer.setFocus()
            clear(self._body.body)
            self.hide()

    def _keep_box_in_sight(self, _: int, bottom: int) -> None:
        if self.is_being_answered:
            self._body.verticalScrollBar().setValue(bottom)
