"""Limiting how many calls an endpoint gets at once."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from core.task import Task

CANCEL_POLL = 0.05
_NARROWED_FOR = 300.0


class Slots:
    """Gives out turns in the order asked, so that newer reviews cannot starve one that has begun."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: deque[object] = deque()
        self._busy = 0
        self._ceiling = 0
        self._narrowed_until = 0.0

    @contextmanager
    def hold(self, concurrency: int, task: Task) -> Iterator[None]:
        turn = object()
        with self._changed:
            self._waiting.append(turn)
            try:
                while self._waiting[0] is not turn or self._busy >= self._limit(concurrency):
                    task.check()
                    self._changed.wait(CANCEL_POLL)
                self._busy += 1
            finally:
                self._waiting.remove(turn)
                self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._busy -= 1
                self._changed.notify_all()

    def narrow(self, concurrency: int) -> None:
        """Halve the limit for a while, because the calls have filled a context that they share."""
        with self._changed:
            self._ceiling = max(1, self._limit(concurrency) // 2)
            self._narrowed_until = time.monotonic() + _NARROWED_FOR

    def _limit(self, concurrency: int) -> int:
        return min(concurrency, self._ceiling) if time.monotonic() < self._narrowed_until else concurrency
