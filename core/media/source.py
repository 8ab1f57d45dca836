"""The interface that stills, sequences and films share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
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

# It is given a block of sound (samples × channels), its start in seconds, its rate and its channels' names.
Hear = Callable[[NDArray[np.float32], float, int, tuple[str, ...]], None]


class OpenMedia(ABC):
    """Thread-safe open media. Reads raise MediaMissing or MediaChanged if the original goes or changes."""

    path: Path  # opens the same media again; a sequence's is its #### pattern
    options: DecodeOptions
    info: MediaInfo

    @abstractmethod
    def values(self, number: int, task: Task | None = None) -> Values: ...

    @abstractmethod
    def digest(self, task: Task | None = None) -> str:
        """Return the SHA-256 of the media's files. This reads every byte of them."""

    def frame(self, number: int, task: Task | None = None) -> Frame:
        """Return one frame, ready to show. Cancelling `task` stops a long seek."""
        return self.values(number).display()

    def frames(self, start: int | None = None) -> Generator[Frame]:
        """Yield the frames from `start` on, in order, without disturbing other runs or `frame`."""
        for number in self.info.numbers_from(start):
            yield self.frame(number)

    def glimpses(self, start: int | None = None) -> Generator[Glimpse]:
        for number in self.info.numbers_from(start):
            yield Glimpse.of(self.values(number))

    def sound(self, start: float = 0.0, rate: int = PLAYBACK_RATE) -> Generator[NDArray[np.int16]]:
        """Yield stereo samples (count × 2) from `start` seconds on, in step with the frames' times."""
        yield from ()

    def stored_sound(self) -> Generator["av.AudioFrame"]:
        """Yield every channel at its own rate, for measuring. Times count from the first frame."""
        yield from ()

    def twin(self) -> Self:
        """Return a second reader of this media that keeps its own position. Close it as well."""
        return self

    def close(self) -> None:  # noqa: B027
        """Release the open files. A later read opens them again."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _require(self, number: int) -> None:
        info = self.info
        if info.nearest(number) == number or info.is_held(number):
            return
        if info.first_frame < number < info.last_frame:
            raise BadInput(f"Frame {number} is missing from {self.path.name}. Render it, or choose another.")
        raise BadInput(
            f"{self.path.name} has no frame {number}. Choose from {info.first_frame} to {info.last_frame}."
        )
