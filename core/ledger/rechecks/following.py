"""Following a place from one version into a newer one, through trims, recuts and retimes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from core.ledger.entries import Ask
from core.media.difference.model import Difference, MatchedSpan
from core.media.difference.pairs import follow_frame, shown_by
from core.media.difference.places import change_at
from core.media.drawing import Stroke
from core.media.evidence.model import Span
from core.media.pixels import Box


@dataclass(frozen=True)
class NotedPlace:
    """The frames and the region that a fix is about, in one version."""

    spans: tuple[Span, ...]  # Empty for a still or the whole film. A recut can split a range into several.
    region: Box | None
    strokes: tuple[Stroke, ...] = ()

    @classmethod
    def of(cls, ask: Ask) -> Self:
        if ask.frame is None:
            return cls((), ask.region, ask.strokes)
        return cls(
            (Span(first=ask.frame, last=max(ask.frame, ask.last_frame or ask.frame)),),
            ask.region,
            ask.strokes,
        )

    @property
    def frame(self) -> int | None:
        return self.spans[0].first if self.spans else None

    @property
    def last_frame(self) -> int | None:
        return self.spans[0].last if self.spans and self.spans[0].length > 1 else None

    @property
    def length(self) -> int:
        return sum(span.length for span in self.spans)

    def meets(self, other: Span, slack: int = 0) -> bool:
        """Return whether any of its frames is among these, or within `slack` frames of them."""
        near = (span.first - slack <= other.last and other.first <= span.last + slack for span in self.spans)
        return not self.spans or any(near)

    def followed(self, difference: Difference) -> "NotedPlace | None":
        """Return the place that shows the same thing in the newer version, or None if it is gone."""
        seen = change_at(
            difference, self.frame, self.spans[-1].last if self.length > 1 else None, self.region
        )
        strokes = tuple(_reframed(each, difference.old_picture) for each in self.strokes)
        if seen.is_gone:
            return None
        if self.length < 2:
            spans = () if seen.frame is None else (Span(first=seen.frame, last=seen.frame),)
            return NotedPlace(spans, seen.region, strokes)
        parts = [part for match in difference.matches for span in self.spans if (part := _part(match, span))]
        added = [change for change in difference.changes if change.kind == "added"]
        return NotedPlace(_joined(parts, added), seen.region, strokes) if parts else None


def _reframed(stroke: Stroke, old_picture: Box) -> Stroke:
    dots = (Box(left=x, top=y, right=x, bottom=y).placed_in(old_picture).clipped() for x, y in stroke.points)
    return stroke.model_copy(update={"points": tuple(dot.centre for dot in dots)})


def _part(match: MatchedSpan, old: Span) -> Span | None:
    """Return the newer frames of a match that show some of these old ones."""
    first, last = max(old.first, match.old.first), min(old.last, match.old.last)
    if first > last:
        return None
    shown = [now for now, before in enumerate(shown_by(match), match.first) if first <= before <= last]
    shown = shown or [follow_frame([match], first) or match.first]
    return Span(first=min(shown), last=max(shown))


def _joined(parts: list[Span], added: Sequence[Span]) -> tuple[Span, ...]:
    """Join the parts that touch, or that have only new frames between them."""
    joined: list[Span] = []
    for part in sorted(parts, key=lambda each: each.first):
        end = joined[-1].last + 1 if joined else None
        bridged = end is not None and any(each.first <= end and part.first <= each.last + 1 for each in added)
        if end is not None and (part.first <= end or bridged):
            joined[-1] = Span(first=joined[-1].first, last=max(part.last, joined[-1].last))
        else:
            joined.append(part)
    return tuple(joined)
