"""What every kind of media can do."""

import bisect
from abc import ABC, abstractmethod
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from core.errors import BadInput
from core.media.frame import Frame, Glimpse, Values
from core.media.info import MediaInfo
from core.media.options import DecodeOptions
from core.task import Task

if TYPE_CHECKING:
    import av

PLAYBACK_RATE = 48_000


class OpenMedia(ABC):
    """Safe to share between threads. Reads raise MediaMissing or MediaChanged once the original moves."""

    path: Path  # opens the same media again; a sequence's is its #### pattern
    options: DecodeOptions
    info: MediaInfo

    @abstractmethod
    def values(self, number: int, task: Task | None = None) -> Values: ...

    @abstractmethod
    def digest(self, task: Task | None = None) -> str:
        """SHA-256 of the bytes that are decoded. It reads them all."""

    def frame(self, number: int, task: Task | None = None) -> Frame:
        """Cancelling `task` stops a long seek."""
        return self.values(number).display()

    def frames(self, start: int | None = None) -> Generator[Frame]:
        """From `start` on, in order, as fast as may be. A run does not disturb others, nor `frame`."""
        numbers = self.info.numbers
        for number in numbers[0 if start is None else bisect.bisect_left(numbers, start) :]:
            yield self.frame(number)

    def glimpses(self) -> Generator[Glimpse]:
        for frame in self.frames():
            yield Glimpse(frame.number, frame.bad_pixels, frame.scaled)

    def sound(self, start: float = 0.0, rate: int = PLAYBACK_RATE) -> Generator[NDArray[np.int16]]:
        """Stereo samples (count × 2) from `start` seconds on, in step with the frames' times."""
        yield from ()

    def stored_sound(self) -> Generator["av.AudioFrame"]:
        """Every channel at its own rate, for measuring. Times count from the first picture."""
        yield from ()

    def embedded_text(self) -> dict[str, str]:
        """The prompt that a generator left in a PNG, raw, under `parameters` or `prompt`."""
        return {}

    def twin(self) -> Self:
        """The same media, to be read elsewhere in time without moving this one. Close it as well."""
        return self

    def close(self) -> None:  # noqa: B027
        """Let go of files. Reading again takes them up again."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _require(self, number: int) -> None:
        info = self.info
        if info.nearest(number) == number:
            return
        if info.first_frame < number < info.last_frame:
            raise BadInput(f"Frame {number} is missing from {self.path.name}. Render it, or choose another.")
        raise BadInput(
            f"{self.path.name} has no frame {number}. Choose from {info.first_frame} to {info.last_frame}."
        )
