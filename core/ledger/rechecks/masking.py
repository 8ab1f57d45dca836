"""Leaving burn-ins and slates out of what changed."""

from collections.abc import Sequence

from core.media.difference.model import Change, Difference
from core.media.masks import Mask
from core.media.pixels import Box

_MARGIN = 0.02  # A change's box is a little larger than the pixels that changed.
_MOSTLY = 0.8


def without_masked(difference: Difference, masks: Sequence[Mask]) -> Difference:
    left = tuple(change for change in difference.changes if not any(_hides(mask, change) for mask in masks))
    return difference.model_copy(update={"changes": left})


def grown(box: Box, margin: float) -> Box:
    return Box(
        left=box.left - margin, top=box.top - margin, right=box.right + margin, bottom=box.bottom + margin
    )


def _hides(mask: Mask, change: Change) -> bool:
    if change.kind not in ("pixels", "grade", "added"):
        return False
    if not (mask.applies_at(change.first) and mask.applies_at(change.last)):
        return False
    if mask.region is None:
        return mask.frames is not None
    box = change.region
    return box is not None and grown(mask.region, _MARGIN).shared_area(box) >= _MOSTLY * box.area
