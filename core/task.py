"""How long work reports progress and learns that it should stop."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from core.errors import Cancelled


def _unwatched(fraction: float, message: str) -> None:
    pass


@dataclass(frozen=True)
class Task:
    on_progress: Callable[[float, str], None] = _unwatched
    cancel: threading.Event = field(default_factory=threading.Event)

    def check(self) -> None:
        if self.cancel.is_set():
            raise Cancelled

    def report(self, fraction: float, message: str) -> None:
        """Say how far the work is, from 0 to 1. Raises Cancelled once it should stop."""
        self.check()
        self.on_progress(fraction, message)

    def part(self, start: float, end: float) -> "Task":
        """A step whose own 0 to 1 spans `start` to `end` of this task."""
        return replace(
            self, on_progress=lambda done, text: self.on_progress(start + done * (end - start), text)
        )
