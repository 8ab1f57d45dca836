"""Working out which of a version's frames a cut uses."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from core.errors import BadInput
from core.media.info import MediaInfo
from core.media.timecode import from_timecode, is_drop_frame
from core.usecases.dailies.edits.model import EditClip

_FIRST_HOUR = "01:00:00:00"  # Editing programs start media here that has no timecode of its own.
_SAME_SPEED = 0.005


def frames_used(clip: EditClip, info: MediaInfo) -> tuple[int, int] | None:
    """Return a clip's lowest and highest frame, or None if it starts outside the version.

    The highest frame may lie past the version's end.
    """
    assert info.rate
    speed, first_hour = speed_of(clip, info), _FIRST_HOUR
    pace = abs(clip.motion) if clip.motion else abs(speed) * info.rate
    length = max(1, round(clip.length * pace))
    if isinstance(clip.source, Fraction):
        count = round(clip.source * info.rate)
    else:
        # An EDL often gives only the timeline's way of counting, so a film's own timecode decides.
        drops = is_drop_frame(info.start_timecode or clip.source[0], info.rate)
        first_hour = with_drop_frame(_FIRST_HOUR, drops)
        try:
            count, end = (from_timecode(with_drop_frame(each, drops), info.rate) for each in clip.source)
        except BadInput:
            return None
        # An EDL's own rate is only a guess, so the source's timecodes give the length where they can.
        length = length if clip.partly_hidden or clip.motion is not None else end - count
    span = info.last_frame - info.first_frame
    start = next((count - zero for zero in _zeros(clip, info, first_hour) if 0 <= count - zero <= span), None)
    if start is None or length < 1:
        return None
    first = info.first_frame + start + round(clip.skipped * speed * info.rate)
    if not info.first_frame <= first <= info.last_frame:
        return None
    return (first, first + length - 1) if speed >= 0 else (max(info.first_frame, first - length + 1), first)


def speed_of(clip: EditClip, info: MediaInfo) -> Fraction:
    """Return how many times its own speed a version has in the edit."""
    assert info.rate
    speed = clip.speed if clip.motion is None else clip.motion / info.rate
    # An EDL gives a motion to a clip whose rate is not the timeline's, and rounds it.
    return Fraction(1) if abs(speed - 1) < _SAME_SPEED else speed


def with_drop_frame(timecode: str, drops: bool) -> str:
    return re.sub(r"\D(?=\d+$)", ";" if drops else ":", timecode)


def _zeros(clip: EditClip, info: MediaInfo, first_hour: str) -> Iterator[int]:
    """Yield what the edit may count the version's first frame as, the likeliest first."""
    assert info.rate
    if clip.media_start is not None:
        yield round(clip.media_start * info.rate)
    if info.start_timecode:
        with suppress(BadInput):
            yield from_timecode(info.start_timecode, info.rate)
    yield from (info.first_frame, 0, from_timecode(first_hour, info.rate))
