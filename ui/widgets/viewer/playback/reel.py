"""A source's frames in time. An index counts them from 0, gaps included; a number is what people see."""

import bisect
import math
from collections.abc import Sequence
from functools import cached_property

from core.errors import BadInput
from core.media import MediaInfo, from_timecode

# Containers round their timestamps, most coarsely to a millisecond.
_SAME_MOMENT = 0.001


class Reel:
    def __init__(self, info: MediaInfo, numbers: Sequence[int]) -> None:
        self.info, self.numbers = info, numbers

    @property
    def moves(self) -> bool:
        return len(self.numbers) > 1

    @property
    def plays(self) -> bool:
        """Return whether the reel can play. The stored frames of a lost film can only be stepped through."""
        return self.moves and self.rate > 0

    @cached_property
    def rate(self) -> float:
        return float(self.info.rate or 0)

    @cached_property
    def missing(self) -> frozenset[int]:
        return frozenset(self.info.missing_frames)

    def index_of(self, number: int) -> int:
        """Return the index of frame `number`, or else of the frame that is shown in its place."""
        return max(0, bisect.bisect_right(self.numbers, number) - 1)

    def number_near(self, number: int, index: int) -> int:
        """Return the index of frame `number` in the clip that plays at `index`. One source is one clip."""
        return self.index_of(number)

    def clip_around(self, index: int) -> range:
        return range(len(self.numbers))

    def is_beside_a_cut(self, index: int) -> bool:
        clip = self.clip_around(index)
        return 0 < index == clip[0] or len(self.numbers) - 1 > index == clip[-1]

    def rate_at(self, index: int) -> float:
        return self.rate if self.plays else 0

    def start_of(self, index: int) -> float:
        if self.info.variable_times:
            return self.info.time_of(index)
        return index / self.rate if self.rate else 0.0

    def end_of(self, index: int) -> float:
        return self.start_of(index + 1)

    def name_of(self, index: int) -> str:
        return str(self.numbers[self.clamp(index)])

    def timecode_of(self, index: int) -> str:
        return self.info.timecode_of(self.info.first_frame + index) or ""

    def index_at(self, seconds: float) -> int:
        if self.info.variable_times and seconds < self.end_of(len(self.numbers) - 1) - _SAME_MOMENT:
            return self.info.frame_at(seconds + _SAME_MOMENT)
        return math.floor((seconds + _SAME_MOMENT) * self.rate)

    def matching(self, other: "Reel", index: int, *, from_start: bool = False) -> int:
        """Return this reel's index for the moment of `index` in `other`. It may lie outside this reel."""
        if other is self:
            return index
        if not self.moves:
            return 0
        if not (self.plays and other.plays):
            return self.index_of(other.numbers[index] + from_start * (self.numbers[0] - other.numbers[0]))
        if self._shares_numbers_with(other) and not from_start:
            return other.numbers[index] - self.numbers[0]
        return self.index_at(other.start_of(index))

    def clamp(self, index: int) -> int:
        return min(max(index, 0), len(self.numbers) - 1)

    def typed(self, text: str, near: int = 0) -> int:
        """Return the index for a frame number or a timecode that a person typed while at index `near`."""
        text = text.strip()
        return self.index_of(int(text)) if _is_number(text) else self.clamp(self.counted(text))

    def counted(self, text: str) -> int:
        """Return how many frames after the first a typed number or timecode is. It may lie outside."""
        if _is_number(text):
            return int(text) - self.numbers[0]
        if not self.info.rate:
            raise BadInput(f"“{text}” is not a frame number.")
        start = self.timecode_of(0)
        # The film decides whether timecode is drop-frame, whichever sign was typed before the frames.
        head, sign, frames = text.replace(";", ":").rpartition(":")
        timecode = f"{head}{start[8]}{frames}" if sign else text
        count = from_timecode(timecode, self.info.rate) - from_timecode(start, self.info.rate)
        return self.index_at(count / self.rate)

    def _shares_numbers_with(self, other: "Reel") -> bool:
        """Return whether to match by frame number, as for two renders of one shot with different handles."""
        both_numbered = all(reel.info.kind == "sequence" or reel.numbers[0] for reel in (self, other))
        overlap = self.numbers[0] <= other.numbers[-1] and other.numbers[0] <= self.numbers[-1]
        return both_numbered and overlap and self.rate == other.rate


def _is_number(text: str) -> bool:
    return text.removeprefix("-").isdecimal()
