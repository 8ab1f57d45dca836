"""Working out which of a version's frames a cut uses."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from core.errors import BadInput
from core.media.info import MediaInfo
from core.media.timecode import from_timecode
from core.usecases.dailies.edits.model import EditClip

_FIRST_HOUR = "01:00:00:00"  # Editing programs start media here that has no timecode of its own.


def frames_used(clip: EditClip, info: MediaInfo) -> tuple[int, int] | None:
    """Return a clip's first and last frame, or None if it starts outside the version.

    The last frame may lie past the version's end.
    """
    assert info.rate
    length = max(1, round(clip.length * info.rate))
    if isinstance(clip.source, Fraction):
        count = round(clip.source * info.rate)
    else:
        try:
            count, end = (from_timecode(each, info.rate) for each in clip.source)
        except BadInput:
            return None
        # An EDL's own rate is only a guess, so the source's timecodes give the length where they can.
        length = length if clip.partly_hidden else end - count
    span = info.last_frame - info.first_frame
    start = next((count - zero for zero in _zeros(clip, info) if 0 <= count - zero <= span), None)
    if start is None or length < 1:
        return None
    first = info.first_frame + start + round(clip.skipped * info.rate)
    return (first, first + length - 1) if first <= info.last_frame else None


def _zeros(clip: EditClip, info: MediaInfo) -> Iterator[int]:
    """Yield what the edit may count the version's first frame as, the likeliest first."""
    assert info.rate
    if clip.media_start is not None:
        yield round(clip.media_start * info.rate)
    if info.start_timecode:
        with suppress(BadInput):
            yield from_timecode(info.start_timecode, info.rate)
    yield from (info.first_frame, 0, from_timecode(_FIRST_HOUR, info.rate))
