"""The parts of a film that judges must ignore."""

import math
from collections.abc import Iterable

from core.frozen import Frozen
from core.media.evidence.model import Span
from core.media.pixels import WHOLE_PICTURE, Box, Pixels

_PAINT = (128, 128, 128)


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


def painted_over(pixels: Pixels, frame: int, masks: Iterable[Mask]) -> Pixels:
    """Return a picture of the whole of this frame, at any size, with what is masked in it painted grey."""
    boxes = [
        mask.region or WHOLE_PICTURE
        for mask in masks
        if mask.applies_at(frame) and (mask.region or mask.frames)
    ]
    if not boxes:
        return pixels
    image = pixels.image()
    for box in boxes:
        # The edges are rounded outwards, so that no sliver of a burn-in is left in a small picture.
        start = math.floor(box.left * image.width), math.floor(box.top * image.height)
        end = math.ceil(box.right * image.width), math.ceil(box.bottom * image.height)
        image.paste(_PAINT, (*start, *end))
    return Pixels.from_image(image)
