"""Reads matched spans frame by frame."""

from collections.abc import Iterable, Sequence

from core.media.difference.model import MatchedSpan
from core.media.info import MediaInfo


def shown_by(match: MatchedSpan) -> Sequence[int]:
    """Return the old frame that each frame of the match shows."""
    if match.old_frames:
        return match.old_frames
    if match.length == match.old.length:
        return range(match.old.first, match.old.last + 1)
    return [match.old.first + step * match.old.length // match.length for step in range(match.length)]


def frame_pairs(matches: Iterable[MatchedSpan], old: MediaInfo, new: MediaInfo) -> list[tuple[int, int]]:
    """Return (old, new) for the matched frames that exist in both versions, in the newer one's order."""
    return [
        (before, now)
        for match in matches
        for now, before in enumerate(shown_by(match), match.first)
        if new.nearest(now) == now and old.nearest(before) == before
    ]


def follow_frame(matches: Iterable[MatchedSpan], old_frame: int) -> int | None:
    """Return the new frame that shows an old one, or None if it was taken out.

    A frame that a faster speed passes over goes to its nearest neighbour. Of a shot that is used twice,
    the use that belongs to the longer match is taken.
    """
    found = [
        (abs(before - old_frame), -match.old.length, now)
        for match in matches
        if match.old.first <= old_frame <= match.old.last
        for now, before in enumerate(shown_by(match), match.first)
    ]
    return min(found)[2] if found else None


def old_frame_of(matches: Iterable[MatchedSpan], new_frame: int) -> int | None:
    """Return the old frame that a new one shows, or None if it was added."""
    for match in matches:
        if match.first <= new_frame <= match.last:
            return shown_by(match)[new_frame - match.first]
    return None
