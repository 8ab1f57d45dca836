"""Works out which frames of two versions show the same thing."""

from typing import NamedTuple

import numpy as np

from core.media.difference.matching.correction import corrected
from core.media.difference.matching.detours import without_detours
from core.media.difference.matching.overlap import overlapping
from core.media.difference.matching.reel import Places, TinyReel
from core.media.difference.matching.repairs import repaired
from core.media.difference.matching.route import find_route
from core.media.difference.matching.spans import steady_spans
from core.media.difference.matching.speeds import steadied
from core.media.difference.model import MatchedSpan
from core.media.evidence.events import find_cuts
from core.media.evidence.model import Span
from core.media.evidence.signals import Signals
from core.media.info import MediaInfo
from core.media.source import OpenMedia
from core.task import Task


class FrameAlignment(NamedTuple):
    matches: tuple[MatchedSpan, ...]  # In the newer version's order.
    cuts: frozenset[int] = frozenset()  # The new frames that follow a cut.


STILLS = FrameAlignment((MatchedSpan(first=0, last=0, old=Span(first=0, last=0)),))


def align(old: OpenMedia, new: OpenMedia, task: Task) -> FrameAlignment:
    """Each version is decoded once."""
    if old.info.kind == new.info.kind == "still":
        return STILLS
    info, signals = new.info, Signals()
    before = TinyReel.read(old, task.part(0, 0.4))
    now = TinyReel.read(
        new, task.part(0.4, 0.8), lambda number, picture: signals.add(picture, info.time_of(number), 1)
    )
    matches = align_reels(before, now, old.info, info, task.part(0.8, 1))
    # A reel's own shots miss the cuts in fast action.
    numbers = (info.first_frame + now.rendered).tolist()
    times = np.array([info.time_of(number) for number in (*numbers, info.last_frame + 1)])
    return FrameAlignment(matches, frozenset(numbers[place] for place in find_cuts(signals, [], times)))


def align_reels(
    before: TinyReel, now: TinyReel, old: MediaInfo, new: MediaInfo, task: Task
) -> tuple[MatchedSpan, ...]:
    before, now = overlapping(before, now, task)
    due = _due(old, new)
    pace = _pace(old, new, due)
    route = find_route(before, now, due, task.part(0, 0.5))
    for start in (0.5, 0.75):
        if (better := corrected(route, before, now)) is now:
            break
        now, route = better, find_route(before, better, due, task.part(start, start + 0.25))
    route = without_detours(route, before, now, due)
    route = repaired(steadied(route, before, now, pace), before, now, due)
    return tuple(
        _match(new.first_frame + span.start, old.first_frame + route[span.start : span.stop])
        for span in steady_spans(route, pace)
    )


def _due(old: MediaInfo, new: MediaInfo) -> Places:
    """Return the old place that each new frame would show if nothing had been edited."""
    places = np.arange(new.last_frame - new.first_frame + 1)
    if old.kind == new.kind == "sequence":
        share_numbers = new.first_frame <= old.last_frame and old.first_frame <= new.last_frame
        return places + (new.first_frame - old.first_frame if share_numbers else 0)
    is_same_pace = old.rate == new.rate and not old.variable_times and not new.variable_times
    if is_same_pace or len(places) == old.last_frame - old.first_frame + 1 or not old.rate or not new.rate:
        return places
    # The middle of a frame's time is safe from rounding at either end.
    times = np.array([new.time_of(new.first_frame + place) for place in range(len(places))])
    times += 0.5 / max(old.rate, new.rate)
    if not old.variable_times:
        return np.asarray(times * float(old.rate), np.intp)
    beyond = np.maximum(0, times - (old.duration or 0)) * float(old.rate)
    return np.asarray(np.searchsorted(old.variable_times, times) - 1 + np.ceil(beyond), np.intp)


def _pace(old: MediaInfo, new: MediaInfo, due: Places) -> float:
    """Return how many old frames pass for each new one, if nothing has been edited."""
    if (np.diff(due) == 1).all():
        return 1.0
    is_steady = not old.variable_times and not new.variable_times
    return float(old.rate / new.rate) if is_steady and old.rate and new.rate else float(np.diff(due).mean())


def _match(first: int, shown: Places) -> MatchedSpan:
    return MatchedSpan(
        first=first,
        last=first + len(shown) - 1,
        old=Span(first=int(shown.min()), last=int(shown.max())),
        old_frames=() if (np.diff(shown) == 1).all() else tuple(shown.tolist()),
    )
