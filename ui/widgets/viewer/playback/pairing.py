"""Which frame of the previous version to show beside each frame of A, after a trim or a recut."""

from collections.abc import Sequence

from core.media import MatchedSpan, shown_by


class FramePairing:
    def __init__(self, matches: Sequence[MatchedSpan] = ()) -> None:
        self.matches = tuple(matches)
        self._old = {now: old for each in matches for now, old in enumerate(shown_by(each), each.first)}

    def is_new(self, number: int) -> bool:
        """Return whether the previous version has no frame that shows the same thing."""
        return bool(self.matches) and number not in self._old

    def old_frame(self, number: int) -> int:
        """Return the matching frame. For a new frame, that is the one it replaces, or the last to match."""
        if number in self._old:
            return self._old[number]
        earlier = [each for each in self.matches if each.last < number]
        if not earlier:
            return self._old[self.matches[0].first]
        since = earlier[-1]
        running_on = since.old.last + number - since.last
        kept = (each.old.first for each in self.matches if each.old.first > since.old.last)
        return min(running_on, min(kept, default=running_on + 1) - 1)
