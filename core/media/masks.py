"""The parts of a film that judges must ignore."""

from core.frozen import Frozen
from core.media.evidence.model import Span
from core.media.pixels import Box


class Mask(Frozen):
    """A burn-in, which has a region, or a slate, which has frames. A mask may have both."""

    region: Box | None = None
    frames: Span | None = None

    def applies_at(self, frame: int) -> bool:
        return self.frames is None or self.frames.first <= frame <= self.frames.last

    def hides(self, frame: int, box: Box | None = None) -> bool:
        """Return whether the mask covers the whole frame, or at least half of a box in it."""
        if not self.applies_at(frame):
            return False
        if self.region is None:
            return self.frames is not None
        return box is not None and self.region.shared_area(box) >= box.area / 2
