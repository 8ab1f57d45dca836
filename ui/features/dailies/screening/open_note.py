"""The conversation about the note that was chosen. It is built only then, and never at a cut."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from core.ledger import Fix, ShotComment
from ui.features.dailies.running_order import PlayedShot
from ui.features.dailies.screening.player import DailiesPlayer
from ui.features.dailies.screening.shot_lines import said_of
from ui.shared.notes.looks import frames_between, headline_of, wrapped
from ui.shared.notes.talk import NoteTalk
from ui.shared.notes.thread import NoteThread
from ui.widgets.looks import NOTE
from ui.widgets.parts import Growing, Scroller, clear, column, frame, row
from ui.widgets.text import ElidedLabel, button


class OpenNote(QFrame):
    changed = Signal()  # `open_thread` is another one, or none.

    def __init__(self, talk: NoteTalk, player: DailiesPlayer) -> None:
        super().__init__()
        self._talk, self._player, self._viewer = talk, player, player.viewer
        self._played: PlayedShot | None = None
        self.open_thread: NoteThread | None = None
        self._title, self._body = ElidedLabel(style="strong"), Scroller(spacing=4, margins=(14, 0, 10, 8))
        head = row(Growing(self._title), button("Close", self.put_away, "flat"), margins=(14, 4, 6, 0))
        self.setLayout(column(frame(row(), "rule"), head, Growing(self._body), spacing=2))
        self.hide()
        self._body.verticalScrollBar().rangeChanged.connect(self._keep_box_in_sight)
        player.turned.connect(self.make_way)
        # It is queued, because the playhead goes to a marker only after that has been announced.
        self._viewer.marker_chosen.connect(self._follow_marker, Qt.ConnectionType.QueuedConnection)

    def choose(self, played: PlayedShot, note: Fix | ShotComment) -> None:
        """Go to a note's frame, and open it."""
        self._player.pause_on(played)
        words = f"{note.id}: {headline_of(note)}" if self._viewer.full_screen.is_on else ""
        if (placed := played.placed(note)) and placed.frame is not None:
            self._player.go_to(played, placed.frame)
            if not played.plays_any(placed.frame, placed.last_frame or placed.frame):
                where = frames_between(placed.frame, placed.last_frame)
                words = f"{note.id} is on {where}, which this cut leaves out. F6 has the whole shot."
        if words:
            self._viewer.flash.say(NOTE, words)
        self._show(played, note)

    def step_note(self, by: int) -> None:
        """Open the next or the previous note of the current shot. Past either end, close the open one."""
        played = self._player.current
        notes = self._notes_of(played)
        keys = [each.key for each in notes]
        key = self.open_thread.note.key if self.open_thread and played is self._played else ""
        to = keys.index(key) + by if key in keys else 0 if by > 0 else len(keys) - 1
        if not notes:
            self._viewer.flash.say(NOTE, f"{played.name} has no open fixes or comments.")
        elif 0 <= to < len(notes):
            self.choose(played, notes[to])
        else:
            self.put_away()

    def follow(self) -> None:
        """Show the note as it is now, or close if it is no longer among its shot's."""
        if self._played and self.open_thread:
            if note := self._note_with(self._played, self.open_thread.note.key):
                self._show(self._played, note)
            else:
                self.put_away()

    def make_way(self) -> None:
        # A reply box must not vanish under the fingers, or the next letters would be taken for decisions.
        if not self._is_being_answered:
            self.put_away()

    def put_away(self) -> None:
        if self._played:
            self._played = self.open_thread = None
            if (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
                self._viewer.setFocus()
            clear(self._body.body)
            self.hide()
            self.changed.emit()

    @property
    def _is_being_answered(self) -> bool:
        return bool(self.open_thread and self.open_thread.box)

    def _notes_of(self, played: PlayedShot) -> list[Fix | ShotComment]:
        return said_of(played, self._player.order.found(played))

    def _note_with(self, played: PlayedShot, key: str) -> Fix | ShotComment | None:
        return next((each for each in self._notes_of(played) if each.key == key), None)

    def _follow_marker(self, key: str) -> None:
        if reel := self._viewer.deck.playlist:
            played = self._player.order.shots[reel.position_at(self._viewer.deck.playhead.index)]
            if note := self._note_with(played, key):
                self._player.turn_to(played)
                self._show(played, note)

    def _show(self, played: PlayedShot, note: Fix | ShotComment) -> None:
        self._title.setText(f"{note.id} of {played.item.shot.name}")
        if not (self.open_thread and played is self._played and self.open_thread.note == note):
            self._played, self.open_thread = played, NoteThread(self._talk, played.item.shot.id, note)
            clear(self._body.body)
            self._body.body.addWidget(wrapped(headline_of(note), "body"))
            self._body.body.addWidget(self.open_thread)
            self.changed.emit()
        self.show()

    def _keep_box_in_sight(self, _: int, bottom: int) -> None:
        if self._is_being_answered:
            self._body.verticalScrollBar().setValue(bottom)
