"""Decoded frames, kept within a memory budget."""

import threading
from collections import OrderedDict
from collections.abc import Hashable

from core.media.frame import Frame

DEFAULT_BUDGET = 1 << 30


class FrameCache:
    """Drops the frames used longest ago. One serves many versions, each under a key of the caller's."""

    def __init__(self, budget: int = DEFAULT_BUDGET) -> None:
        self.budget = budget
        self.used = 0
        self._frames: OrderedDict[tuple[Hashable, int], Frame] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, number: int) -> Frame | None:
        with self._lock:
            frame = self._frames.get((key, number))
            if frame is not None:
                self._frames.move_to_end((key, number))
            return frame

    def put(self, key: Hashable, frame: Frame) -> None:
        if frame.nbytes > self.budget:
            return
        with self._lock:
            self._drop((key, frame.number))
            self._frames[key, frame.number] = frame
            self.used += frame.nbytes
            while self.used > self.budget:
                self._drop(next(iter(self._frames)))

    def numbers(self, key: Hashable) -> list[int]:
        with self._lock:
            return sorted(number for owner, number in self._frames if owner == key)

    def forget(self, key: Hashable) -> None:
        with self._lock:
            for entry in [entry for entry in self._frames if entry[0] == key]:
                self._drop(entry)

    def _drop(self, entry: tuple[Hashable, int]) -> None:
        if (frame := self._frames.pop(entry, None)) is not None:
            self.used -= frame.nbytes
