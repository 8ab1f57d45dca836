"""Reads a playlist's sound and its thumbnails, one file at a time. Do not call this on the UI thread."""

import bisect
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing, suppress

import numpy as np
from numpy.typing import NDArray

from core.errors import StoplineError
from core.media import PLAYBACK_RATE, Frame, OpenMedia
from core.task import Task
from ui.widgets.viewer.playback.opened import OpenedSource
from ui.widgets.viewer.playlist.reel import ListedClip, PlaylistReel

_SILENT_SAMPLES = 2048
AlreadyOpen = Callable[[ListedClip], OpenMedia | None]


def playlist_sound(reel: PlaylistReel, already: AlreadyOpen, start: float) -> Generator[NDArray[np.int16]]:
    """Yield stereo samples from `start` seconds on. Each clip gives exactly as many as it lasts."""
    reached = round(start * PLAYBACK_RATE)
    for position in range(max(0, bisect.bisect_right(reel.times, start) - 1), len(reel.clips)):
        listed, end = reel.clips[position], round(reel.times[position + 1] * PLAYBACK_RATE)
        into = listed.trimmed_seconds + max(0.0, start - reel.times[position])
        with closing(_sound_then_silence(listed, already, into)) as chunks:
            while reached < end:
                chunk = next(chunks)[: end - reached]
                reached += len(chunk)
                yield chunk


def _sound_then_silence(
    listed: ListedClip, already: AlreadyOpen, start: float
) -> Generator[NDArray[np.int16]]:
    if listed.clip.info.sound and not listed.is_still:
        # A file that cannot be read is reported by its picture.
        with suppress(StoplineError), ExitStack() as stack:
            media = already(listed) or stack.enter_context(closing(OpenedSource(listed.clip.source))).media
            yield from media.sound(start)
    while True:
        yield np.zeros((_SILENT_SAMPLES, 2), np.int16)


class PlaylistFrames:
    """Any frame of a playlist, for one thread. Only the clip that was read last is kept open."""

    def __init__(self, reel: PlaylistReel) -> None:
        self.reel = reel
        self._opened: OpenedSource | None = None

    def frame_aside(self, index: int, task: Task) -> Frame:
        listed, own = self.reel.locate(index)
        if not self._opened or self._opened.source is not listed.clip.source:
            self.close()
            self._opened = OpenedSource(listed.clip.source)
        return self._opened.frame_aside(self._opened.reel.index_of(listed.whole.numbers[own]), task)

    def close(self) -> None:
        opened, self._opened = self._opened, None
        if opened:
            opened.close()
