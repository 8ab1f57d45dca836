"""Plays a film's sound. With no device or no library, films play silently and `problem` says why."""

import importlib
import queue
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QIODevice, QLoggingCategory, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from core.errors import StoplineError
from core.media import PLAYBACK_RATE
from core.task import Task
from ui.widgets.background import Background
from ui.widgets.viewer.playback.playhead import Playhead

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QAudioSink

_SAMPLE_BYTES = 4  # 16-bit stereo
_BUFFER_SECONDS = 0.25
_CHUNKS_AHEAD = 64
_PUMP_MS = 15

SoundTrack = Callable[[float], Generator[NDArray[np.int16]]]  # It yields stereo samples from a time on.


class NoSound(StoplineError):
    pass


def open_sink(parent: QObject) -> "QAudioSink":
    try:
        from PySide6.QtMultimedia import QAudioFormat, QAudioSink, QMediaDevices
    except ImportError as error:
        raise NoSound(f"Qt's sound library cannot be loaded ({error}). Install it to hear films.") from error
    device = QMediaDevices.defaultAudioOutput()
    if device.isNull():
        raise NoSound("No sound device was found. Connect one, then play again.")
    layout = QAudioFormat()
    layout.setSampleRate(PLAYBACK_RATE)
    layout.setChannelCount(2)
    layout.setSampleFormat(QAudioFormat.SampleFormat.Int16)
    return QAudioSink(device, layout, parent)


class SoundPlayer(QObject):
    """A player that follows a playhead, and sounds only while that runs on time at normal speed."""

    changed = Signal()  # `problem` has changed

    def __init__(self, owner: QWidget, playhead: Playhead) -> None:
        super().__init__(owner)
        self.muted = False
        self.problem = ""
        self._track: SoundTrack | None = None
        self._playhead = playhead
        self._background = Background(owner)
        self._sink: QAudioSink | None = None
        self._output: QIODevice | None = None
        self._decoding: Task | None = None
        self._chunks: queue.Queue[bytes] = queue.Queue()
        self._unwritten = b""
        self._start = 0.0  # the time in the film of the first sample written
        self._timer = QTimer(self, interval=_PUMP_MS)
        self._timer.timeout.connect(self._pump)
        playhead.jumped.connect(self._restart)

    @property
    def available(self) -> bool:
        return self._track is not None

    def load(self, track: SoundTrack | None) -> None:
        self._track = track
        self._set_problem("")
        if self._track:
            # On loading, Qt warns of each sound system that is not installed, although one is enough.
            QLoggingCategory.setFilterRules("qt.multimedia.symbolsresolver=false\nqt.multimedia.*.info=false")
            self._background.run(_import_library)
        self._restart()

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        self._restart()

    def close(self) -> None:
        self._stop()
        self._background.close(wait=True)

    def _set_problem(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            self.changed.emit()

    def _restart(self) -> None:
        self._stop()
        if self._track and self._playhead.speed == 1 and not self.muted:
            self._timer.start()

    def _stop(self) -> None:
        self._timer.stop()
        if self._decoding:
            self._decoding.cancel.set()
        if self._sink:
            self._sink.reset()
            self._sink.deleteLater()
        self._sink = self._output = self._decoding = None
        self._unwritten = b""

    def _fail(self, error: StoplineError) -> None:
        self._stop()
        self._set_problem(str(error))

    def _begin(self, track: SoundTrack) -> None:
        """Start the sound on a new sink, so that headphones plugged in since the last play are used."""
        self._sink = open_sink(self)
        self._sink.setBufferSize(int(PLAYBACK_RATE * _BUFFER_SECONDS) * _SAMPLE_BYTES)
        self._output = self._sink.start()
        if self._output is None:
            raise NoSound("The sound device refused 48 kHz stereo. Choose another in the system's settings.")
        self._set_problem("")
        self._chunks = chunks = queue.Queue[bytes](_CHUNKS_AHEAD)
        self._start = start = max(0.0, self._playhead.seconds)
        self._decoding = self._background.run_task(partial(_decode, track, start, chunks), failed=self._fail)

    def _pump(self) -> None:
        if not self._sink and self._track and self._playhead.keeping_time:
            try:
                self._begin(self._track)
            except NoSound as error:
                self._fail(error)
        if not self._sink or not self._output:
            return
        while room := self._sink.bytesFree() // _SAMPLE_BYTES * _SAMPLE_BYTES:
            if not self._unwritten and self._chunks.empty():
                return  # the track may be shorter than the film, and then its clock has stopped
            self._unwritten = self._unwritten or self._chunks.get_nowait()
            written = self._output.write(self._unwritten[:room])
            if written <= 0:
                return
            self._unwritten = self._unwritten[written:]
        self._playhead.follow(self._start + self._sink.processedUSecs() / 1e6)


def _import_library() -> None:
    """Load Qt's sound library ahead of the first play, which is where a failure is reported."""
    with suppress(ImportError):
        importlib.import_module("PySide6.QtMultimedia")


def _decode(track: SoundTrack, start: float, chunks: queue.Queue[bytes], task: Task) -> None:
    with closing(track(start)) as samples:
        for chunk in samples:
            while chunks.full():
                task.cancel.wait(0.02)
                task.check()
            task.check()
            chunks.put(chunk.tobytes())
