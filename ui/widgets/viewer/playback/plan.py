"""Chooses which frames to decode, and in what order."""

from itertools import groupby

# A film decodes only forwards, so going back reads a run of this many frames for each seek.
_RUN = 24
_AHEAD_AT_REST = 12
_BEHIND_AT_REST = 4


def playing_order(index: int, stride: int, span: range, loop: bool, count: int) -> list[int]:
    """Return up to `count` frames, from `index` on, that playback within `span` will show."""
    order = {index: None}
    while len(order) < count:
        following = next_in_span(index, stride, span, loop)
        if following is None or following in order:
            break
        index = following
        order[index] = None
    return list(order)


def next_in_span(index: int, stride: int, span: range, loop: bool) -> int | None:
    """Return the next frame to play, or None at the end. A fast shuttle still lands on the last frame."""
    start, end = (span[0], span[-1]) if stride > 0 else (span[-1], span[0])
    if index + stride in span:
        return index + stride
    if index not in span:
        return start
    if index != end:
        return end
    return start if loop else None


def resting_order(index: int, heading: int, frames: int) -> list[int]:
    """Return the frame asked for, then those that the next steps are likely to ask for."""
    heading = heading or 1
    ahead = [index + heading * step for step in range(_AHEAD_AT_REST + 1)]
    behind = [index - heading * step for step in range(_BEHIND_AT_REST, 0, -1)]
    return [near for near in ahead + behind if 0 <= near < frames]


def forwards_in_runs(order: list[int], room: int) -> list[int]:
    """Split `order` into runs that each go forwards. Runs keep their bounds as the playhead moves."""
    length = max(1, min(_RUN, room // 3))
    runs = [sorted(run) for _, run in groupby(order[:room], key=lambda index: index // length)]
    if len(runs) > 2 and len(order) >= room:
        runs.pop()  # The budget cut this run short, so it would cost a seek for each frame that it gains.
    return [index for run in runs for index in run]
