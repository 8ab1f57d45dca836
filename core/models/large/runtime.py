"""The one runtime that every role, project and window of this program shares.

A model takes gigabytes, so one is loaded at a time, and it answers one call at a time. It is loaded at the
first call, and unloaded when its last user lets go, when another model is wanted, or after it has been idle.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from core.errors import ModelFailure
from core.models.large import names
from core.models.large.catalogue import LargeSettings
from core.models.large.hardware import require_memory
from core.models.large.process import RuntimeProcess
from core.models.large.store import ModelFiles
from core.models.remote.http.slots import Slots
from core.task import Task

# An artist's renderer wants the memory back between reviews.
_IDLE_SECONDS = 600.0
# A model that keeps dying is paused, so that a long queue fails quickly without loading it each time.
_MOST_DEATHS = 3
_REST_SECONDS = 60.0


@dataclass
class _Deaths:
    """How often one model's process has died since its last reply."""

    count: int = 0
    cause: str = ""
    at: float = 0.0


class Runtime:
    def __init__(self, idle_seconds: float = _IDLE_SECONDS) -> None:
        self._idle_seconds = idle_seconds
        self._turns = Slots()
        self._lock = threading.Lock()
        self._users: set[object] = set()
        self._process: RuntimeProcess | None = None
        self._idle_timer: threading.Timer | None = None
        self._deaths: dict[ModelFiles, _Deaths] = {}

    @property
    def process_id(self) -> int | None:
        process = self._process
        return process.process_id if process else None

    @contextmanager
    def serving(
        self, user: object, files: ModelFiles, settings: LargeSettings, task: Task
    ) -> Iterator[RuntimeProcess]:
        """Wait for a turn, and hold this model loaded during it. Pass the same `user` to `release` later."""
        with self._turns.hold(1, task):
            with self._lock:
                self._users.add(user)
                self._cancel_idle_timer()
            try:
                yield self._loaded(files, settings, task)
                self._deaths.pop(files, None)
            finally:
                self._start_idle_timer()

    def note_death(self, process: RuntimeProcess) -> str:
        """Clean up after a process that died during a call, and return the cause."""
        cause, deaths = process.cause_of_death(), self._deaths.get(process.files, _Deaths())
        self._deaths[process.files] = _Deaths(deaths.count + 1, cause, time.monotonic())
        self.unload()
        return cause

    def release(self, user: object) -> None:
        with self._lock:
            self._users.discard(user)
            if not self._users:
                self._stop()

    def unload(self) -> None:
        with self._lock:
            self._stop()

    def unload_if_idle(self, model_id: str) -> None:
        """Unload this model, unless a review is asking it at this moment."""
        with self._lock:
            if self._idle_timer and self._process and self._process.files.id == model_id:
                self._stop()

    def _loaded(self, files: ModelFiles, settings: LargeSettings, task: Task) -> RuntimeProcess:
        process = self._process
        if process and process.alive and process.runs(files, settings):
            return process
        self.unload()
        title, deaths = names.title(files.id), self._deaths.get(files, _Deaths())
        if deaths.count >= _MOST_DEATHS and time.monotonic() < deaths.at + _REST_SECONDS:
            raise ModelFailure(
                f"{title} has stopped {deaths.count} times running: {deaths.cause}. Close other programs "
                "and try again in a minute, or choose a smaller model."
            )
        task.report(0, f"Loading {title}")
        require_memory(title, files.size, settings)
        with self._lock:
            process = self._process = RuntimeProcess(files, settings)
        try:
            process.wait_until_loaded(task)
        except BaseException:
            self.unload()
            raise
        task.report(0, f"Asking {title}")
        return process

    def _stop(self) -> None:
        self._cancel_idle_timer()
        if self._process:
            self._process.stop()
            self._process = None

    def _start_idle_timer(self) -> None:
        def rest() -> None:
            with self._lock:
                # A call may have begun between the timer's end and this moment.
                if self._idle_timer is timer:
                    self._stop()

        timer = threading.Timer(self._idle_seconds, rest)
        timer.daemon = True
        with self._lock:
            if self._process:
                self._idle_timer = timer
                timer.start()

    def _cancel_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
            self._idle_timer = None


RUNTIME = Runtime()
