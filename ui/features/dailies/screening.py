"""Playing the running order, and giving each key to the shot that it was meant for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSplitter, QWidget

from core.ledger import Fix, ShotComment
from core.project import Version
from core.task import Task
from core.usecases.dailies import Playlist, PlaylistItem, keep_cut_order
from core.usecases.originals import file_state
from ui.features.dailies.comparing import DailiesComparison
from ui.features.dailies.decisions import DailiesDecisions
from ui.features.dailies.open_note import OpenNote
from ui.features.dailies.over_picture import FeedbackLine, QuestionLine
from ui.features.dailies.reaction import ScreenTime
from ui.features.dailies.running_order import PlayedShot, RunningOrder, read_shot
from ui.features.dailies.shot_lines import NEWER, marks_of, playlist_line, said_of, shot_lines
from ui.features.dailies.side import DailiesSide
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

_WATCHED_AHEAD = 8  # How many shots' originals are looked at every few seconds.


class Screening(QSplitter):
    ended = Signal()  # The person has gone on from the last shot.
    wanted = Signal()  # Something here needs to be seen.
    changed = Signal()  # What the keys can do has changed.

    order: RunningOrder
    current: PlayedShot  # The shot on screen, or the one that is on its way there.

    def __init__(self, page: QWidget, session: Session, thumbnails: Thumbnails, table: ActionTable) -> None:
        super().__init__(childrenCollapsible=False)
        self._session = session
        self._is_loaded = False
        self._frame: int | None = None
        self._frame_before_cut: int | None = None
        self.time = ScreenTime()
        self.viewer = viewer = Viewer()
        viewer.in_front = False
        self._head = viewer.deck.playhead
        self.notices = Messages()
        self.feedback, self.question = FeedbackLine(viewer.canvas), QuestionLine(viewer.canvas)
        self.decisions = DailiesDecisions(page, session, self.feedback, self.question)
        self._comparison = DailiesComparison(session, thumbnails, viewer, self.feedback)
        self.note_form = NoteForm(session, viewer, self._version_on_screen)
        self.open_note = OpenNote(NoteTalk(session, viewer, self._version_on_screen))
        self.side = DailiesSide(thumbnails, table, viewer.commands, self.note_form, self.open_note)
        self.addWidget(frame(column(self.notices, Growing(viewer), spacing=0)))
        self.addWidget(self.side)
        self.setStretchFactor(0, 1)
        self.setSizes([980, 384])
        self.setFocusProxy(viewer)
        viewer.clip_changed.connect(self._follow_picture)
        viewer.frame_changed.connect(self._keep_frame)
        viewer.canvas.painted.connect(self._count_time)
        viewer.ended.connect(self._hold_last_frame)
        viewer.note_requested.connect(self._write_note)
        self._head.changed.connect(self._follow_playhead)
        self.note_form.added.connect(self._noted)
        self.question.toggled.connect(self.changed)
        self.decisions.made.connect(self._go_on_from)
        self.decisions.attention_wanted.connect(self._pause_on)
        self.decisions.changed.connect(self._show_order)
        self.side.playlist.model().rowsMoved.connect(self._follow_drag, Qt.ConnectionType.QueuedConnection)
        session.shots_changed.connect(self._follow_project)
        session.rested.connect(self._look_at_originals)

    @property
    def is_asking(self) -> bool:
        return not self.question.isHidden()

    @property
    def _place(self) -> int:
        return self.order.shots.index(self.current)

    def begin(self, order: RunningOrder, first: PlayedShot, notices: Sequence[str]) -> None:
        self.order, self.current = order, first
        order.follow(self._session.board)
        self.decisions.begin(order)
        self.side.title.setText(order.title)
        for each in reversed(notices):
            self.notices.add(Notice(NOTE, each))
        self.viewer.set_playlist([each.clip for each in order.shots])
        self._is_loaded = True
        self.time.arrive()
        self._show_order()
        self.play(first)

    def empty(self) -> None:
        self._is_loaded = False
        self._comparison.stop()
        self.viewer.set_playlist(())
        self.notices.dismiss_all()
        self.open_note.put_away()
        self.feedback.put_away()
        self.question.put_away()

    def set_in_front(self, in_front: bool) -> None:
        self.viewer.in_front = in_front
        if self._is_loaded:
            self._mark_seen()
            self.time.arrive()
            self.question.put_away()

    def can_end(self) -> bool:
        """Return whether dailies can end, and say why if they cannot."""
        if self.note_form.isHidden() or self.note_form.is_blank:
            return True
        self.viewer.deck.hold()
        self.feedback.say(WARNING, "A note is unfinished. Add it or cancel it first.")
        self.note_form.words.setFocus()
        return False

    def play(self, played: PlayedShot) -> None:
        self._turn_to(played)
        self.viewer.go_to_clip(self._place)
        if self.viewer.in_front and self._head.speed <= 0:
            self._head.play(1)

    def approve(self) -> None:
        if self._is_meant_for_this_shot():
            self.decisions.approve(self.current)

    def send_back(self, *, asks_why: bool = False) -> None:
        if self._is_meant_for_this_shot():
            (self.decisions.send_back_with_reason if asks_why else self.decisions.send_back)(self.current)

    def go_on(self) -> None:
        if self.time.shot_before is None:
            self._go_on_from(self.current)
        else:
            self.time.settle()  # Playback has just gone on by itself, and this shot must not be skipped.

    def go_back(self) -> None:
        self.play(self.order.shots[max(self._place - 1, 0)])

    def toggle_comparison(self) -> None:
        self._comparison.toggle(self.order.now(self.current))

    def choose_comparison(self) -> None:
        self._comparison.choose(self.order.now(self.current))

    def step_version(self, by: int) -> None:
        now = self.order.now(self.current)
        beyond = [each for each in now.shot.versions if (each.ordinal - now.version.ordinal) * by > 0]
        if not beyond:
            self.feedback.say(NOTE, f"{self.current.name} is its {'newest' if by > 0 else 'first'} version.")
            return
        version = beyond[0 if by > 0 else -1]
        # An edit's frames only fit a version that is numbered like the one that they were worked out for.
        alike = (version.media.kind, version.media.frames) == (
            now.version.media.kind,
            now.version.media.frames,
        )
        self._read_again(
            self.current, replace(now, version=version) if alike else PlaylistItem(now.shot, version)
        )

    def move_shot(self, by: int) -> None:
        shots, to = list(self.order.shots), max(self._place + by, 0)
        shots.insert(to, shots.pop(self._place))
        self._relist(shots)

    def remove_shot(self) -> None:
        shots, gone, place = list(self.order.shots), self.current, self._place
        if len(shots) == 1:
            self.feedback.say(NOTE, "This is the only shot left. P chooses another playlist.")
            return
        self._turn_to(shots[place + 1] if gone is not shots[-1] else shots[place - 1])
        self.viewer.go_to_clip(self._place)
        self._relist([each for each in shots if each is not gone])
        self.feedback.say(NOTE, f"Removed {gone.name} from the playlist.")

    def keep_order(self) -> None:
        playlist = Playlist(self.order.title, tuple(each.item for each in self.order.shots))
        self._session.change(
            lambda workspace: keep_cut_order(workspace.project, playlist, workspace.person),
            lambda _: self.feedback.say(NOTE, "This is now the cut order."),
        )

    def _is_meant_for_this_shot(self) -> bool:
        """Return whether a decision can go to the current shot. If there is any doubt, say so instead."""
        following = self.current
        if self._return_before_cut():
            text = f"Just after the cut, so nothing was decided. Press again for {self.current.name}, "
            self.feedback.say(WARNING, f"{text}or ↓ for {following.name}.", stays=True)
        elif self.time.too_soon:
            self.feedback.say(
                WARNING, f"{following.name} has only just come up, so nothing was decided on it."
            )
        else:
            self.order.see(following)
            return True
        return False

    def _return_before_cut(self) -> bool:
        """If playback has only just crossed a cut, pause on the frame before it and return True."""
        before = self.time.shot_before
        if before is None or before not in self.order.shots:
            return False
        frame_before = self._frame_before_cut
        self.time.arrive()  # A moment of the shot after the cut does not count as seeing it.
        self._turn_to(before)
        self._head.play(0)
        self.viewer.go_to_clip(self._place, frame_before)
        return True

    def _go_on_from(self, played: PlayedShot) -> None:
        shots = self.order.shots
        if played is shots[-1]:
            self.ended.emit()
        elif played in shots:
            self.play(shots[shots.index(played) + 1])
        self.changed.emit()

    def _pause_on(self, played: PlayedShot) -> None:
        self.wanted.emit()
        self.viewer.deck.hold()
        if played is not self.current and played in self.order.shots:
            self._turn_to(played)
            self.viewer.go_to_clip(self._place)

    def _turn_to(self, played: PlayedShot, cut_from: PlayedShot | None = None) -> None:
        if played is self.current:
            return
        self._mark_seen()
        self._comparison.stop()
        self.current = played
        self.time.arrive(cut_from)
        self.feedback.move_on()
        self.question.put_away()
        # A reply box must not vanish under the fingers, or the next letters would be taken for decisions.
        if not self.open_note.is_being_answered:
            self.open_note.put_away()
        self._show_shot()

    def _follow_picture(self, place: int) -> None:
        reel = self.viewer.deck.playlist
        # When keys come quickly, a shot that has already been left can still reach the screen.
        if self._is_loaded and reel and reel.position_at(self._head.index) == place:
            ran_on = self._head.speed != 0 and not QGuiApplication.mouseButtons()
            if (played := self.order.shots[place]) is not self.current:
                self._frame_before_cut = self._frame
                self._turn_to(played, self.current if ran_on else None)
            self._frame = None

    def _keep_frame(self, number: int) -> None:
        self._frame = number

    def _count_time(self) -> None:
        if self._is_loaded and self.order.shots[self.viewer.clip_index] is self.current:
            side = self.viewer.deck.sides[0]
            if side.plate or side.message:
                self.time.painted(is_picture=side.plate is not None)

    def _mark_seen(self) -> None:
        if self.time.was_seen(self.current.seconds):
            self.order.see(self.current)

    def _follow_playhead(self) -> None:
        if self._head.speed:
            self.feedback.move_on()
            self.question.put_away()

    def _hold_last_frame(self) -> None:
        text = f"{self.current.name} is the last shot. Decide on it, or press ↓ to sum up."
        self.feedback.say(NOTE, text, stays=True)

    def _version_on_screen(self) -> Version | None:
        return self.order.shots[self.viewer.clip_index].version if self._is_loaded else None

    def _write_note(self, request: NoteRequest) -> None:
        played = self.order.shots[self.viewer.clip_index]
        frame_before = self._frame_before_cut
        if not request.strokes and self._return_before_cut():
            played, request = self.current, NoteRequest(frame_before, None, (), None)
            self.feedback.say(NOTE, f"Just after the cut, so the note is on {played.name}.")
        self.order.see(played)
        self.question.put_away()
        if not self.open_note.is_being_answered:
            self.open_note.put_away()
        self.note_form.write(played.version, request)

    def _noted(self, said: Fix | ShotComment) -> None:
        at = "" if said.frame is None else f" at frame {said.frame}"
        self.feedback.say(NOTE, f"Added {said.id}{at}.")

    def _read_again(self, old: PlayedShot, item: PlaylistItem) -> None:
        """Put `item` in the place of `old`, or only renew its picture if it is the same version."""

        def arrived(new: PlayedShot) -> None:
            if not (self._is_loaded and old in self.order.shots):
                return
            if new.version.id == old.version.id:
                old.item, old.media, old.followed = new.item, new.media, new.followed
                self._relist(self.order.shots)
                if new.stand_in and not self.order.newer(old):
                    self.feedback.say(WARNING, f"{new.name}: {new.stand_in}")
                return
            is_current = old is self.current
            if is_current:
                self._mark_seen()
                self._comparison.stop()
                self.question.put_away()
                self.current = new
                self.time.arrive()
            self._relist([new if each is old else each for each in self.order.shots])
            self.feedback.say(NOTE, f"The playlist now has {new.name}.")

        if workspace := self._session.workspace:
            read = partial(read_shot, workspace.project, item)
            self._session.threads.reading.run_task(read, arrived, self._session.complain)

    def _look_at_originals(self) -> None:
        """A render that is written over must not play under the name of the version that it replaced."""
        if not (self._is_loaded and self.viewer.in_front and (workspace := self._session.workspace)):
            return
        order, place = self.order, self._place
        near = {each: order.now(each) for each in order.shots[max(place - 1, 0) : place + _WATCHED_AHEAD]}

        def look(task: Task) -> list[PlayedShot]:
            states = {each: file_state(workspace.project, near[each].version.media, task) for each in near}
            return [each for each, state in states.items() if state != each.media.state]

        def renew(changed: list[PlayedShot]) -> None:
            for each in changed:
                self._read_again(each, near[each])

        self._session.threads.reading.run_task(look, renew, self._session.complain)

    def _follow_drag(self) -> None:
        self._relist([self.order.shots[each] for each in self.side.playlist.order])

    def _relist(self, shots: list[PlayedShot]) -> None:
        self.order.shots, self._is_loaded = shots, False
        self.viewer.set_playlist([each.clip for each in shots])
        self._is_loaded = True
        if self.viewer.clip_index != self._place:
            self.viewer.go_to_clip(self._place)
        self._show_order()

    def _follow_project(self) -> None:
        if not self._is_loaded:
            return
        order = self.order
        before = [order.newer(each) for each in order.shots]
        order.follow(self._session.board)
        for played, known in zip(order.shots, before, strict=True):
            newer, now = order.newer(played), order.now(played)
            has_arrived = newer is not None and (known is None or known.id != newer.id)
            if newer and has_arrived:
                text = (
                    f"{now.shot.name} {newer.label} has arrived. The playlist keeps {played.version.label}."
                )
                self.feedback.say(NEWER, text)
            # A new version may have overwritten the file, and the stored copy must then play instead.
            if has_arrived or now.version.media != played.version.media:
                self._read_again(played, now)
        self._show_order()

    def _show_order(self) -> None:
        if not self._is_loaded:
            return
        order = self.order
        lines = [playlist_line(order, each, partial(self._choose, each)) for each in order.shots]
        self.side.playlist.show_lines(lines)
        for place, (played, line) in enumerate(zip(order.shots, lines, strict=True)):
            markers, drawings = marks_of(played, order.found(played))
            self.viewer.set_clip_state(place, line.look)
            self.viewer.set_clip_markers(place, markers)
            self.viewer.set_clip_drawings(place, drawings)
        if noted := self.open_note.played:
            self.open_note.follow(said_of(noted, order.found(noted)))
        self._show_shot()
        self.changed.emit()

    def _show_shot(self) -> None:
        side, place = self.side, self._place
        side.count.setText(f"{place + 1} of {len(self.order.shots)}")
        side.playlist.setCurrentRow(place)
        side.shot.setText(self.current.name)
        choose, show_newer = partial(self._choose_note, self.current), partial(self.step_version, 1)
        side.said.show_lines(shot_lines(self.order, self.current, choose, show_newer))

    def _choose(self, played: PlayedShot) -> None:
        self._turn_to(played)
        self.viewer.go_to_clip(self._place)

    def _choose_note(self, played: PlayedShot, note: Fix | ShotComment) -> None:
        self.viewer.deck.hold()
        if (placed := played.placed(note)) and placed.frame is not None:
            self.viewer.go_to_clip(self.order.shots.index(played), placed.frame)
        self.open_note.show_note(played, note)
