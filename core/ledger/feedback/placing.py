"""Works out which frame of a version a written time, timecode or frame number means."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from core.errors import BadInput
from core.ledger.feedback.model import Placement
from core.media.info import MediaInfo
from core.media.timecode import can_drop, clock, count_of_label, from_timecode

# The hours at which editors start a timeline.
_USUAL_HOURS = (1, 10)


@dataclass
class Placer:
    """Places one feedback's moments in one version, and keeps a record of what it had to assume.

    A time past the end gives a frame past the end, which `between` turns into a problem.
    """

    info: MediaInfo
    counts_frames: bool = True  # whether 01:05:12 may be minutes, seconds and frames
    notices: list[str] = field(default_factory=list)

    @property
    def rate(self) -> Fraction:
        return self.info.rate or Fraction(1)

    @property
    def _duration(self) -> float:
        return self.info.duration or 0

    def say(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def between(self, written: str, first: int, last: int | None = None) -> Placement:
        """Place a note on a frame or a range. `written` is how a problem names it."""
        info = self.info
        if info.kind == "still":
            return Placement(moment=written)
        first, last = sorted((first, first if last is None else last))
        if not info.first_frame <= first <= info.last_frame:
            extent = f"frames {info.first_frame} to {info.last_frame}, {clock(self._duration)} long"
            advice = "Check the time and the version."
            return Placement(
                problem=f"{written} is outside this version ({extent}). {advice}", written=written
            )
        last = min(last, info.last_frame)
        return Placement(first, last if last > first else None, moment=written)

    def span(self, seconds: float, length: float = 0) -> Placement:
        """Place an editor's marker, given its exact time from the start and its length in seconds."""
        first = self._exactly_at(seconds)
        last = self._exactly_at(seconds + length - float(1 / self.rate))
        return self.between(clock(seconds) if seconds >= 0 else "A marker", first, max(first, last))

    def at_seconds(self, seconds: float) -> int:
        # A player rounds the length up, so its last second is still the film.
        if seconds < self._duration + 1:
            return min(self.info.frame_at(min(seconds, self._duration)), self.info.last_frame)
        return self.info.last_frame + 1

    def at_timecode(self, written: str) -> int:
        *fields, frame = re.split(r"\D", written)
        # Few people type the semicolon of a drop-frame timecode.
        drop = ";" in written + (self.info.start_timecode or "")
        count = from_timecode(f"{':'.join(fields)}{';' if drop else ':'}{frame}", self.rate)
        for origin in (self._own_start, 0, *self._usual_starts):
            seconds = float(
                (count - count_of_label(*divmod(origin, self._base), self.rate, drop)) / self.rate
            )
            if 0 <= seconds < self._duration:
                self._say_origin(origin)
                return self.info.frame_at(seconds)
        return self.info.last_frame + 1

    def at_clock(self, written: str) -> int:
        """Return the frame at a player's time from zero, or at a timecode that lacks its frames."""
        whole, decimals = written, ""
        if found := re.fullmatch(r"(.*:\d\d)[.,](\d+)", written):
            whole, decimals = found[1], found[2]
        parts = [int(part) for part in re.split(r"\D", whole)]
        seconds = sum(part * 60**place for place, part in enumerate(reversed(parts)))
        fraction = decimal_seconds(f"0.{decimals}")
        if len(parts) == 2:
            return self.at_seconds(seconds + fraction)
        drop = can_drop(self.rate) and ";" in written + (self.info.start_timecode or "")
        if self._own_start and (own := self._labelled(seconds, fraction, self._own_start, drop)) is not None:
            return own
        if seconds + fraction < self._duration + 1:
            return self.at_seconds(seconds + fraction)
        counted = None if decimals else self._in_frames(*parts)
        for origin in self._usual_starts:
            if (frame := self._labelled(seconds, fraction, origin, drop)) is None:
                continue
            if counted is not None:
                raise BadInput(
                    f"{written} could be a timeline's hours, minutes and seconds, or minutes, seconds and "
                    "frames. Write all four parts of the timecode."
                )
            self._say_origin(origin)
            return frame
        if counted is None:
            return self.info.last_frame + 1
        self.say("Times with three parts are read as minutes, seconds and frames.")
        return counted

    @property
    def _base(self) -> int:
        return max(1, round(self.rate))

    @property
    def _own_start(self) -> int:
        """Return the film's start timecode as a count of labels, of which none is dropped."""
        start = self.info.start_timecode
        return from_timecode(start.replace(";", ":"), self.rate) if start else 0

    @property
    def _usual_starts(self) -> list[int]:
        return [] if self._own_start else [hour * 3600 * self._base for hour in _USUAL_HOURS]

    def _say_origin(self, origin: int) -> None:
        if origin in self._usual_starts:
            start = f"{origin // self._base // 3600:02}:00:00:00"
            self.say(f"This version has no timecode, so its first frame is taken to be {start}.")

    def _labelled(self, seconds: int, fraction: float, origin: int, drop: bool) -> int | None:
        """Return the frame at a timecode's second, in a film that starts at `origin`, or None if outside."""
        count = count_of_label(seconds, int(fraction * self._base), self.rate, drop)
        count -= count_of_label(*divmod(origin, self._base), self.rate, drop)
        # A film that starts part of the way through a second still has that second's label.
        inside = -self._base < count <= self._duration * self.rate
        return self.at_seconds(float(max(0, count) / self.rate)) if inside else None

    def _in_frames(self, minutes: int, seconds: int, frames: int) -> int | None:
        """Return the frame that three parts give as minutes, seconds and frames, if they fit the film."""
        time = float(((minutes * 60 + seconds) * self._base + frames) / self.rate)
        fits = self.counts_frames and frames < self._base and time < self._duration
        return self.info.frame_at(time) if fits else None

    def _exactly_at(self, seconds: float) -> int:
        # Subtitles round a frame's time to a thousandth of a second.
        seconds += 0.0005
        return self.info.frame_at(seconds) if 0 <= seconds < self._duration else self.info.last_frame + 1


def decimal_seconds(written: str) -> float:
    """Read a count of seconds. A frame's time that was rounded down, such as 1.08, is still that frame."""
    number = written.replace(",", ".")
    places = len(number.partition(".")[2])
    return float(number) + (0.5 / 10**places if places > 1 else 0)
