"""The viewer's position in time, and the clock that moves it during playback."""

import math
import time
from collections import deque
from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ui.widgets.viewer.playback.plan import next_in_span, playing_order, resting_order
from ui.widgets.viewer.playback.reel import Reel

_TOP_SPEED = 8
# Lateness of up to this many seconds is made up by dropping frames. Past it the clock waits for the decoder.
_PATIENCE = 0.12
# How many seconds playback must keep time after a wait before sound is worth starting again.
_CALM = 0.75
_POLL_MS = 3

AtCut = Literal["play on", "loop", "stop"]


class Playhead(QObject):
    """A position in a reel, as an index. It plays on to a frame only once that frame `is_ready`."""

    moved = Signal()
    changed = Signal()  # the speed, the loop, or the in and out points changed
    jumped = Signal()  # time did not run on smoothly, so sound must start afresh
    ended = Signal()  # playback ran forwards to the last frame of the reel, and stopped there

    def __init__(self, is_ready: Callable[[int], bool], parent: QObject) -> None:
        super().__init__(parent)
        self.reel: Reel | None = None
        self.index = 0
        self.speed = 0  # frames for each tick: negative is backwards, and 0 is at rest
        self.loop = True
        self.at_cut: AtCut = "play on"  # What playback does at the end of each clip of a playlist.
        self.in_point: int | None = None
        self.out_point: int | None = None
        self._heading = 0
        self._is_ready = is_ready
        self._due = 0.0  # when the next frame is due
        self._waited_at = -math.inf
        self._starved = False
        self._ticks: deque[float] = deque(maxlen=25)
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def frames(self) -> int:
        return len(self.reel.numbers) if self.reel else 1

    @property
    def span(self) -> range:
        return range(self.in_point or 0, self.frames if self.out_point is None else self.out_point + 1)

    @property
    def run(self) -> range:
        """Return the frames that playback stays within: the span, or only the current clip's part of it."""
        span = self.span
        if self.at_cut == "play on" or not self.reel:
            return span
        clip = self.reel.clip_around(self.index if self.index in span else span[0])
        return range(max(span.start, clip.start), min(span.stop, clip.stop))

    @property
    def _repeats(self) -> bool:
        return self.loop if self.at_cut == "play on" else self.at_cut == "loop"

    @property
    def keeping_time(self) -> bool:
        return time.monotonic() - self._waited_at > _CALM

    @property
    def shown_rate(self) -> float | None:
        """Return the frames a second that playback has recently reached."""
        if len(self._ticks) < 3 or self._ticks[-1] == self._ticks[0]:
            return None
        return (len(self._ticks) - 1) / (self._ticks[-1] - self._ticks[0])

    @property
    def seconds(self) -> float:
        """Return the time in the film while it plays forwards, including the part of a frame gone by."""
        assert self.reel
        return self.reel.end_of(self.index) - (self._due - time.monotonic())

    def marked_around(self, index: int) -> tuple[int, int] | None:
        """Return the numbers of the in and out points, cut to the clip at `index`, if that lies between."""
        span = self.span
        if not self.reel or index not in span or len(span) == self.frames:
            return None
        clip = self.reel.clip_around(index)
        first, last = max(span[0], clip[0]), min(span[-1], clip[-1])
        return (self.reel.numbers[first], self.reel.numbers[last]) if first < last else None

    def load(self, reel: Reel | None, number: int | None) -> None:
        """Change reel, and pause on frame `number`. With None, stay at the same moment as before."""
        old, self.reel = self.reel, reel

        def carried(index: int | None) -> int | None:
            if not (old and old.moves and reel and reel.moves and index is not None):
                return None
            moment = reel.matching(old, index)
            return moment if moment == reel.clamp(moment) else None

        self.index = reel.index_of(number) if reel and number is not None else carried(self.index) or 0
        self.in_point, self.out_point = carried(self.in_point), carried(self.out_point)
        if len(self.span) < 2:
            self.in_point = self.out_point = None
        self.play(self.speed if number is None else 0)

    def start(self, reel: Reel | None, index: int = 0) -> None:
        """Change reel, and pause at `index` with no in or out point."""
        self.reel, self.index, self.in_point, self.out_point = reel, index, None, None
        self.play(0)
        self.changed.emit()

    def recut(self, reel: Reel, index: int, points: tuple[int | None, int | None]) -> None:
        """Change to another cut of the same playlist, and carry on from `index`."""
        self.reel, self.index = reel, index
        self.in_point, self.out_point = points
        if len(self.span) < 2:
            self.in_point = self.out_point = None
        self.go(index)
        self.changed.emit()

    def upcoming(self, count: int, eager: bool) -> list[int]:
        """Return the frames to have ready: up to `count` when playing or `eager`, else only the nearest."""
        if self.speed:
            return playing_order(self.index, self.speed, self.run, self._repeats, max(count, 2))
        nearest = resting_order(self.index, self._heading, self.frames)
        return nearest + playing_order(self.index, 1, self.span, self.loop, count) if eager else nearest

    @property
    def backwards(self) -> bool:
        return (self.speed or self._heading) < 0

    def go(self, index: int, heading: int = 0) -> None:
        self.index, self._heading = min(max(index, 0), self.frames - 1), heading
        self._restart()
        self.moved.emit()

    def step(self, frames: int) -> None:
        self._set_speed(0)
        self.go(self.index + frames, frames if abs(frames) == 1 else 0)

    def go_to_end(self, end: int) -> None:
        """Go to the in point (`end` 0) or the out point (-1), or if already there, to the reel's own end."""
        self.go(range(self.frames)[end] if self.index == self.span[end] else self.span[end])

    def play(self, speed: int) -> None:
        self._set_speed(speed if self.reel and self.reel.plays else 0)
        if not self.speed or (self.index in self.run and not self._is_at_the_end_of(self.run)):
            self.go(self.index)
        elif self.at_cut == "stop" and self.index in self.span and not self._is_at_the_end_of(self.span):
            self.go(self.index + (1 if self.speed > 0 else -1))
        else:
            within = self.run if self.at_cut == "loop" else self.span
            self.go(within[0] if self.speed > 0 else within[-1])

    def shuttle(self, direction: int) -> None:
        """Double the speed if already playing in `direction`, or else play that way at normal speed."""
        faster = min(abs(self.speed) * 2, _TOP_SPEED) if self.speed * direction > 0 else 1
        self.play(direction * faster)

    def toggle_play(self) -> None:
        self.play(0 if self.speed else 1)

    def toggle_loop(self) -> None:
        self.loop = not self.loop
        self.changed.emit()

    def toggle_at_cut(self, choice: AtCut) -> None:
        self.at_cut = "play on" if self.at_cut == choice else choice
        self.changed.emit()

    def set_points(self, in_point: int | None = None, out_point: int | None = None) -> None:
        self.in_point, self.out_point = in_point, out_point
        self.changed.emit()

    def mark_in(self) -> None:
        """Set the in point here, or clear it if it is here already. An earlier out point is cleared."""
        out_point = None if self.out_point is None or self.out_point < self.index else self.out_point
        self.set_points(None if self.in_point == self.index else self.index, out_point)

    def mark_out(self) -> None:
        in_point = None if self.in_point is None or self.in_point > self.index else self.in_point
        self.set_points(in_point, None if self.out_point == self.index else self.index)

    def follow(self, seconds: float) -> None:
        """Nudge the playhead's clock towards the sound's, so that picture and sound stay in step."""
        drift = self.seconds - seconds
        if 0.02 < abs(drift) < 0.5:
            self._due += math.copysign(0.002, drift)

    def _is_at_the_end_of(self, frames: range) -> bool:
        return next_in_span(self.index, self.speed, frames, loop=False) is None

    def _set_speed(self, speed: int) -> None:
        if speed != self.speed:
            self.speed = speed
            self.changed.emit()

    def _restart(self) -> None:
        self._ticks.clear()
        self._timer.stop()
        self._starved, self._waited_at = False, -math.inf
        if self.speed:
            self._due = time.monotonic() + self._hold()
            self._schedule()
        self.jumped.emit()

    def _hold(self) -> float:
        assert self.reel
        return max(self.reel.end_of(self.index) - self.reel.start_of(self.index), 0.001)

    def _schedule(self) -> None:
        until_due = max(0, math.ceil((self._due - time.monotonic()) * 1000))
        self._timer.start(_POLL_MS if self._starved else until_due)

    def _tick(self) -> None:
        now, before, jumped = time.monotonic(), self.index, False
        if self._starved and now - self._due > _PATIENCE:
            jumped = self.keeping_time
            self._due = self._waited_at = now
        while self._due <= now:
            following = next_in_span(self.index, self.speed, self.run, self._repeats)
            if following is None:
                has_ended = self.speed > 0 and self.index == self.frames - 1
                self.play(0)
                if has_ended:
                    self.ended.emit()
                return
            self._starved = not (self._is_ready(self.index) and self._is_ready(following))
            if self._starved:
                break
            if not self.keeping_time:
                self._due = now  # while the decoder lags, show every frame rather than race to catch up
            jumped |= following != self.index + self.speed
            self.index = following
            self._due += self._hold()
            if self.reel and self.reel.is_beside_a_cut(following):
                break  # A cut is judged by these two frames, so lost time is made up on others.
        self._schedule()
        if self.index != before:
            self._ticks.append(now)
            self.moved.emit()
        if jumped:
            self.jumped.emit()
