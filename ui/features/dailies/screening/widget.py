"""Assembles the picture and the column beside it, and keeps that column in step with the player."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from core.ledger import Fix, ShotComment
from core.project import Version
from ui.features.dailies.running_order import PlayedShot, RunningOrder
from ui.features.dailies.screening.changes import PlaylistChanges
from ui.features.dailies.screening.comparing import DailiesComparison
from ui.features.dailies.screening.decisions import DailiesDecisions
from ui.features.dailies.screening.open_note import OpenNote
from ui.features.dailies.screening.player import DailiesPlayer
from ui.features.dailies.screening.question import QuestionLine
from ui.features.dailies.screening.shot_lines import marks_of, playlist_line, shot_lines
from ui.features.dailies.screening.side import DailiesSide
from ui.shared.notes.form import NoteForm
from ui.shared.notes.talk import NoteTalk
from ui.state.session import Session
from ui.state.thumbnails import Thumbnails
from ui.widgets.actions import ActionTable
from ui.widgets.looks import NOTE, WARNING
from ui.widgets.messages import Messages
from ui.widgets.parts import Growing, Notice, column, frame
from ui.widgets.viewer.source import NoteRequest
from ui.widgets.viewer.viewer import Viewer


class Screening(QSplitter):
    wanted = Signal()  # Something here needs to be seen.
    changed = Signal()  # What the keys can do has changed.

    def __init__(self, page: QWidget, session: Session, thumbnails: Thumbnails, table: ActionTable) -> None:
        super().__init__(childrenCollapsible=False)
        self._session = session
        self.viewer = viewer = Viewer()
        viewer.in_front = False
        self.player = player = DailiesPlayer(viewer)
        self.notices, self.question = Messages(), QuestionLine(viewer.canvas)
        self.changes = PlaylistChanges(session, player)
        self.decisions = DailiesDecisions(page, session, viewer.flash, self.question)
        self.comparison = DailiesComparison(session, player)
        self.note_form = NoteForm(session, viewer, self._version_on_screen)
        self.open_note = OpenNote(NoteTalk(session, viewer, self._version_on_screen), player)
        self.side = DailiesSide(thumbnails, table, viewer.commands, self.note_form, self.open_note)
        self.addWidget(frame(column(self.notices, Growing(viewer), spacing=0)))
        self.addWidget(self.side)
        self.setStretchFactor(0, 1)
        self.setSizes([980, 384])
        self.setFocusProxy(viewer)
        player.turned.connect(self.question.put_away)
        player.turned.connect(self._show_shot)
        player.relisted.connect(self._show_order)
        viewer.note_requested.connect(self._write_note)
        viewer.deck.playhead.changed.connect(self._follow_playhead)
        self.note_form.added.connect(self._noted)
        self.question.toggled.connect(self.changed)
        self.decisions.made.connect(player.go_on_from)
        self.decisions.made.connect(self.changed)
        self.decisions.attention_wanted.connect(self.wanted)
        self.decisions.attention_wanted.connect(player.pause_on)
        self.decisions.changed.connect(self._show_order)
        self.side.playlist.model().rowsMoved.connect(self._follow_drag, Qt.ConnectionType.QueuedConnection)

    @property
    def is_asking(self) -> bool:
        return not self.question.isHidden()

    def begin(self, order: RunningOrder, first: PlayedShot, notices: Sequence[str]) -> None:
        order.follow(self._session.board)
        self.decisions.begin(order)
        self.side.title.setText(order.title)
        if notices:
            self.notices.add(Notice(NOTE, " ".join(notices)))
        self.player.begin(order, first)

    def empty(self) -> None:
        self.comparison.stop()
        self.player.empty()
        self.notices.dismiss_all()
        for part in (self.open_note, self.viewer.flash, self.question):
            part.put_away()

    def set_in_front(self, in_front: bool) -> None:
        self.viewer.in_front = in_front
        if self.player.is_loaded:
            self.player.count_as_seen()
            self.question.put_away()

    def can_end(self) -> bool:
        """Return whether dailies can end, and say why if they cannot."""
        if self.note_form.isHidden() or self.note_form.is_blank:
            return True
        self.viewer.deck.hold()
        self.viewer.flash.say(WARNING, "A note is unfinished. Add it or cancel it first.")
        self.note_form.words.setFocus()
        return False

    def decide(self, how: Callable[[DailiesDecisions, PlayedShot], object]) -> None:
        if played := self.player.shot_to_decide():
            how(self.decisions, played)

    def _follow_playhead(self) -> None:
        if self.viewer.deck.playhead.speed:
            self.viewer.flash.move_on()
            self.question.put_away()

    def _follow_drag(self) -> None:
        self.changes.rearrange(self.side.playlist.order)

    def _version_on_screen(self) -> Version | None:
        return self.player.on_screen.version if self.player.is_loaded else None

    def _write_note(self, request: NoteRequest) -> None:
        if place := self.player.place_of_note(request):
            self.question.put_away()
            self.open_note.make_way()
            self.note_form.write(place[0].version, place[1])

    def _noted(self, said: Fix | ShotComment) -> None:
        at = "" if said.frame is None else f" at frame {said.frame}"
        self.viewer.flash.say(NOTE, f"Added {said.id}{at}.")

    def _show_order(self) -> None:
        if not self.player.is_loaded:
            return
        order = self.player.order
        lines = [playlist_line(order, each, partial(self.player.go_to, each)) for each in order.shots]
        self.side.playlist.show_lines(lines)
        for place, (played, line) in enumerate(zip(order.shots, lines, strict=True)):
            markers, drawings = marks_of(played, order.found(played))
            self.viewer.set_clip_state(place, line.look)
            self.viewer.set_clip_markers(place, markers)
            self.viewer.set_clip_drawings(place, drawings)
        self.open_note.follow()
        self._show_shot()
        self.changed.emit()

    def _show_shot(self) -> None:
        order, played = self.player.order, self.player.current
        choose, show_newer = partial(self.open_note.choose, played), partial(self.changes.step_version, 1)
        self.side.show_shot(played, self.player.place, shot_lines(order, played, choose, show_newer))
