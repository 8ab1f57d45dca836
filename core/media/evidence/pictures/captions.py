"""Chooses the fewest frames that show each line of lettering while it is fully on."""

from collections.abc import Iterable

from core.media.evidence.model import Caption, Evidence, Span
from core.media.info import MediaInfo
from core.media.pixels import Box

MOST_CAPTIONS = 18

_COMING_OR_GOING = 0.3  # The share of a line's time, at each end, in which it may be fading or moving.


def caption_frames(
    lines: Iterable[tuple[Span, Box]], evidence: Evidence, info: MediaInfo
) -> tuple[Caption, ...]:
    """Each line is given as the places in which it is on screen, and its region."""
    groups: list[tuple[Span, list[Box]]] = []
    for held, box in sorted(((_held(span), box) for span, box in lines), key=lambda each: each[0].last):
        if groups and held.first <= groups[-1][0].last:
            shared, boxes = groups.pop()
            groups.append((Span(first=max(shared.first, held.first), last=shared.last), [*boxes, box]))
        else:
            groups.append((held, [box]))
    count = min(len(groups), MOST_CAPTIONS)
    kept = (groups[part * (len(groups) - 1) // max(1, count - 1)] for part in range(count))
    return tuple(Caption(frame=_best_in(span, evidence, info), lines=tuple(boxes)) for span, boxes in kept)


def _held(span: Span) -> Span:
    margin = int(span.length * _COMING_OR_GOING)
    return Span(first=span.first + margin, last=span.last - margin)


def _best_in(places: Span, evidence: Evidence, info: MediaInfo) -> int:
    """Return a key frame if one will do, or else the frame nearest the middle that is not on a cut."""
    frames = info.numbers[places.first : places.last + 1]
    middle, passing = frames[len(frames) // 2], (*evidence.flashes, *evidence.fades)

    def drawbacks(frame: int) -> tuple[bool, bool, bool, int]:
        is_passing = any(span.first <= frame <= span.last for span in passing)
        return frame not in evidence.key_frames, is_passing, frame in evidence.cuts, abs(frame - middle)

    return min(frames, key=drawbacks)
