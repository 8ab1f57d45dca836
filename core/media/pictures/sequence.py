"""Plays numbered pictures as a film."""

import hashlib
import os
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

from core.errors import BadInput
from core.media.disk.files import Original
from core.media.disk.naming import sequence_files
from core.media.disk.numbering import frame_step
from core.media.frame import Frame, Glimpse, Values
from core.media.info import Decisions
from core.media.limits import check_length
from core.media.options import DecodeOptions
from core.media.pictures.read import read_picture
from core.media.source import OpenMedia
from core.media.timecode import valid_timecode
from core.task import Task

T = TypeVar("T")

USUAL_RATE = Fraction(24)
_PIXELS_IN_FLIGHT = 40_000_000


class FrameSequence(OpenMedia):
    def __init__(self, path: Path, options: DecodeOptions) -> None:
        self.options = options
        self.path, files = sequence_files(path)
        first, last = min(files), max(files)
        check_length(self.path, last - first + 1)
        # A renderer claims a frame by making an empty file. One left empty is a missing frame.
        originals = {number: Original.at(file) for number, file in files.items()}
        self._originals = {number: original for number, original in originals.items() if original.size}
        leader = next(iter(self._originals.values()), originals[first])
        stored = read_picture(leader, options)
        still = stored.interpret(leader.path, first, options)[1]
        step = frame_step(list(files))
        due = (*range(first, last, step), last)
        decisions = Decisions()
        rate = decisions.decide("rate", options.rate, stored.rate, USUAL_RATE)
        self.info = still.model_copy(
            update={
                "kind": "sequence",
                "first_frame": first,
                "last_frame": last,
                "frame_step": step,
                "missing_frames": tuple(number for number in due if number not in self._originals),
                "rate": rate,
                "duration": float((last - first + 1) / rate),
                "start_timecode": valid_timecode(stored.timecode, rate) if first in self._originals else None,
                "assumptions": (*still.assumptions, *decisions.made),
                "encoding": stored.encoding(),
            }
        )

    def values(self, number: int, task: Task | None = None) -> Values:
        self._require(number)
        original = self._originals[self.info.nearest(number)]
        values, found = read_picture(original, self.options).interpret(original.path, number, self.options)
        if (found.width, found.height) != (self.info.width, self.info.height):
            raise BadInput(
                f"{original.path.name} is {found.width} × {found.height}, but its sequence is "
                f"{self.info.width} × {self.info.height}. Render it again, or add the pictures one by one."
            )
        return values

    def frames(self, start: int | None = None) -> Generator[Frame]:
        return self._in_order(self.frame, start)

    def glimpses(self, start: int | None = None) -> Generator[Glimpse]:
        return self._in_order(lambda number: Glimpse.of(self.values(number)), start)

    def _in_order(self, read: Callable[[int], T], start: int | None) -> Generator[T]:
        """Read the frames in order. Several are decoded at once, since the libraries release the GIL."""
        frames_in_flight = _PIXELS_IN_FLIGHT // (self.info.width * self.info.height)
        workers = max(1, min(os.cpu_count() or 1, 8, frames_in_flight))
        coming: deque[Future[T]] = deque()
        with ThreadPoolExecutor(workers, "sequence") as pool:
            for number in self.info.numbers_from(start):
                coming.append(pool.submit(read, number))
                if len(coming) >= workers:
                    yield coming.popleft().result()
            while coming:
                yield coming.popleft().result()

    def digest(self, task: Task | None = None) -> str:
        task, digest, count = task or Task(), hashlib.sha256(), len(self._originals)
        digest.update(f"{self.info.first_frame}-{self.info.last_frame}\n".encode())
        for done, (number, original) in enumerate(self._originals.items()):
            part = task.part(done / count, (done + 1) / count)
            digest.update(f"{number} {original.sha256(part)}\n".encode())
        return digest.hexdigest()
