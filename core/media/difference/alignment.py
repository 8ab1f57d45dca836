"""Works out which frames of two versions show the same thing."""

from contextlib import closing

import numpy as np
from numpy.typing import NDArray

from core.media.difference.model import MatchedSpan
from core.media.evidence.model import Span
from core.media.source import OpenMedia
from core.task import Task


def align(old: OpenMedia, new: OpenMedia, task: Task) -> tuple[MatchedSpan, ...]:
    """Return the frames that match, in the newer version's order."""
    before, now = _thumbnails(old, task.part(0, 0.5)), _thumbnails(new, task.part(0.5, 1))
    likeness, least = now @ before.T, max(1, min(len(before), len(now)) // 2)
    shifts = range(least - len(now), len(before) - least + 1)
    shift = max(sorted(shifts, key=abs), key=lambda each: round(float(likeness.diagonal(each).mean()), 4))
    first, last = max(0, -shift), min(len(now), len(before) - shift) - 1
    shown = Span(first=old.info.numbers[first + shift], last=old.info.numbers[last + shift])
    return (MatchedSpan(first=new.info.numbers[first], last=new.info.numbers[last], old=shown),)


def _thumbnails(media: OpenMedia, task: Task) -> NDArray[np.float32]:
    rows = []
    with closing(media.glimpses()) as glimpses:
        for place, glimpse in enumerate(glimpses):
            task.report(place / media.info.frames, "Matching frames")
            row = glimpse.scaled((64, 36), True).mean(axis=2).ravel()
            row -= row.mean()
            rows.append(row / (np.linalg.norm(row) + 1))
    return np.array(rows, np.float32)
