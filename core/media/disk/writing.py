"""Detects that a renderer or a copy has not finished writing a file."""

import statistics
import time
from itertools import pairwise
from pathlib import Path

from core.errors import BadInput
from core.media.decoder import media_files, open_media
from core.media.disk.files import Original
from core.task import Task

QUIET_SECONDS = 3.0  # an incomplete file left alone this long is damaged, not unfinished
_GLANCE_SECONDS = 0.1
_LONGEST_FRAME_SECONDS = 600.0


def is_being_written(path: Path) -> bool:
    """Return whether the media is unfinished. Only a freshly changed file is watched, for a moment."""
    try:
        before = _originals(path)
    except BadInput:
        return False
    times = sorted(original.modified / 1e9 for original in before)
    age = time.time() - times[-1]
    # A sequence is unfinished until its next frame is overdue, at the pace of its latest ones.
    steps = [later - earlier for earlier, later in pairwise(times[-9:])]
    if len(steps) > 1 and 0 <= age < min(2 * statistics.median(steps), _LONGEST_FRAME_SECONDS):
        return True
    if abs(age) > QUIET_SECONDS:
        return False
    time.sleep(_GLANCE_SECONDS)
    try:
        open_media(max(before, key=lambda original: original.modified).path).close()
        return _originals(path) != before
    except BadInput:
        return True


def wait_until_written(path: Path, task: Task) -> None:
    while is_being_written(path):
        task.report(0.0, f"Waiting for {path.name} to be written")
        task.cancel.wait(2 * _GLANCE_SECONDS)


def _originals(path: Path) -> list[Original]:
    return [Original.at(file) for file in media_files(path)]
