"""Says what the matches mean for the cut: what was removed, added, moved or retimed."""

from collections.abc import Sequence

from core.media.difference.model import Change, MatchedSpan
from core.media.evidence.model import Span
from core.media.info import MediaInfo


def timing_changes(matches: Sequence[MatchedSpan], old: MediaInfo, new: MediaInfo) -> tuple[Change, ...]:
    changes = []
    for match in matches:
        for first, last, at in (
            (old.first_frame, match.old.first - 1, match.first),
            (match.old.last + 1, old.last_frame, match.last),
        ):
            if first <= last:
                gone = Span(first=first, last=last)
                figure = f"{gone.length} frames trimmed"
                changes.append(Change(kind="removed", first=at, last=at, old=gone, figure=figure))
        for first, last in ((new.first_frame, match.first - 1), (match.last + 1, new.last_frame)):
            if first <= last:
                figure = f"{last - first + 1} frames added"
                changes.append(Change(kind="added", first=first, last=last, figure=figure))
    return tuple(changes)
