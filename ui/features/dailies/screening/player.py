"""Playing the running order, and knowing which shot a key was meant for."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from ui.features.dailies.running_order import PlayedShot, RunningOrder
from ui.features.dailies.screening.reaction import ScreenTime
from ui.widgets.looks import NOTE, WARNING
from ui.widgets.viewer.source import NoteRequest
from ui.widgets.viewer.viewer import Viewer


class DailiesPlayer(QObject):
    turned = Signal()  # `current` is another shot.
    relisted = Signal()  # The viewer has been given the running order again.
    ended = Signal()  # The person has gone on from the last shot.

    order: RunningOrder
    current: PlayedShot  # The shot on screen, or the one that is on its way there.

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.viewer, self._head, self._flash = viewer, viewer.deck.playhead, viewer.flash
        self.is_loaded = False
        self.time = ScreenTime()
        self._frame: int | None = None
        self._frame_before_cut: int | None = None
        viewer.clip_changed.connect(self._follow_picture)
        viewer.frame_changed.connect(self._keep_frame)
        viewer.canvas.painted.connect(self._count_time)
        viewer.ended.connect(self._hold_last_frame)

    @property
    def place(self) -> int:
        return self.order.shots.index(self.current)

    @property
    def on_screen(self) -> PlayedShot:
        return self.order.shots[self.viewer.clip_index]

    def begin(self, order: RunningOrder, first: PlayedShot) -> None:
        self.order, self.current = order, first
        self.time.arrive()
        self.relist(order.shots)
        self.play(first)

    def empty(self) -> None:
        self.is_loaded = False
        self.viewer.set_playlist(())

    def relist(self, shots: list[PlayedShot]) -> None:
        self.order.shots, self.is_loaded, before = shots, False, self.viewer.deck.playlist
        self.viewer.set_playlist([each.clip for each in shots])
        self.is_loaded = True
        if self.viewer.deck.playlist is not before and self.viewer.clip_index != self.place:
            self.viewer.go_to_clip(self.place)
        self.relisted.emit()

    def swap(self, old: PlayedShot, new: PlayedShot) -> None:
        is_current = old is self.current
        if is_current:
            self.count_as_seen()
            self.current = new
        self.relist([new if each is old else each for each in self.order.shots])
        if is_current:
            self.turned.emit()

    def count_as_seen(self) -> None:
        """Mark the current shot as seen if it has been looked at, and start its time again."""
        reel = self.viewer.deck.playlist
        if reel and self.time.was_seen(reel.clips[self.place].seconds):
            self.order.see(self.current)
        self.time.arrive()

    def go_to(self, played: PlayedShot, frame: int | None = None) -> None:
        self.turn_to(played)
        self.viewer.go_to_clip(self.place, frame)

    def play(self, played: PlayedShot) -> None:
        self.go_to(played)
        if self.viewer.in_front and self._head.speed <= 0:
            self._head.play(1)

    def pause_on(self, played: PlayedShot) -> None:
        self.viewer.deck.hold()
        if played is not self.current and played in self.order.shots:
            self.go_to(played)

    def go_on(self) -> None:
        if self.time.shot_before is None:
            self.go_on_from(self.current)
        else:
            self.time.settle()  # Playback has just gone on by itself, and this shot must not be skipped.

    def go_on_from(self, played: PlayedShot) -> None:
        shots = self.order.shots
        if played is shots[-1]:
            self.ended.emit()
        elif played in shots:
            self.play(shots[shots.index(played) + 1])

    def go_back(self) -> None:
        self.play(self.order.shots[max(self.place - 1, 0)])

    def shot_to_decide(self) -> PlayedShot | None:
        """Return the shot that a decision goes to. If there is any doubt, say so instead."""
        following = self.current
        if self._return_before_cut():
            text = f"Just after the cut, so nothing was decided. Press again for {self.current.name}, "
            self._flash.say(WARNING, f"{text}or ↓ for {following.name}.", stays=True)
        elif self.time.too_soon:
            self._flash.say(WARNING, f"{following.name} has only just come up, so nothing was decided on it.")
        elif self._take(following):
            return following
        return None

    def place_of_note(self, request: NoteRequest) -> tuple[PlayedShot, NoteRequest] | None:
        """Return the shot and the frames that a note was meant for, or None if that shot takes no note."""
        played, frame_before = self.on_screen, self._frame_before_cut
        if not request.strokes and self._return_before_cut():
            played, request = self.current, NoteRequest(frame_before, None, (), None)
            self._flash.say(NOTE, f"Just after the cut, so the note is on {played.name}.")
        return (played, request) if self._take(played) else None

    def turn_to(self, played: PlayedShot, cut_from: PlayedShot | None = None) -> None:
        if played is self.current:
            return
        self.count_as_seen()
        self.current = played
        self.time.arrive(cut_from)
        self._flash.move_on()
        if played.stand_in and self.viewer.full_screen.is_on:
            before = "" if self._flash.isHidden() else self._flash.words.text()
            self._flash.say(WARNING, f"{before} {played.name}: {played.stand_in}")
        self.turned.emit()

    def _take(self, played: PlayedShot) -> bool:
        """Mark a shot as seen and return True, unless it has been removed from the project."""
        if self.order.is_removed(played):
            self._flash.say(WARNING, f"{played.name} has been removed from the project. ↓ goes on.")
            return False
        self.order.see(played)
        return True

    def _return_before_cut(self) -> bool:
        """If playback has only just crossed a cut, pause on the frame before it and return True."""
        before = self.time.shot_before
        if before is None or before not in self.order.shots:
            return False
        frame_before = self._frame_before_cut
        self.time.arrive()  # A moment of the shot after the cut does not count as seeing it.
        self.turn_to(before)
        self._head.play(0)
        self.viewer.go_to_clip(self.place, frame_before)
        return True

    def _follow_picture(self, place: int) -> None:
        reel = self.viewer.deck.playlist
        # When keys come quickly, a shot that has already been left can still reach the screen.
        if self.is_loaded and reel and reel.position_at(self._head.index) == place:
            ran_on = self._head.speed != 0 and not QGuiApplication.mouseButtons()
            if (played := self.order.shots[place]) is not self.current:
                self._frame_before_cut = self._frame
                self.turn_to(played, self.current if ran_on else None)
            self._frame = None

    def _keep_frame(self, number: int) -> None:
        self._frame = number

    def _count_time(self) -> None:
        if self.is_loaded and self.on_screen is self.current:
            side = self.viewer.deck.sides[0]
            if side.plate or side.message:
                self.time.painted(is_picture=side.plate is not None)

    def _hold_last_frame(self) -> None:
        text = f"{self.current.name} is the last shot. Decide on it, or press ↓ to sum up."
        self._flash.say(NOTE, text, stays=True)
