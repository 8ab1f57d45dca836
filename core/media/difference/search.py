"""Finds one kept frame in a newer version, for when nothing else is left of the older one."""

import cv2
import numpy as np
from numpy.typing import NDArray

from core.media.difference.matching.reel import Floats, Places, TinyReel, distance_table
from core.media.pixels import Box, Pixels

# These are distances between tiny pictures, which are 0 for the same one and about 0.7 for unrelated ones.
_SAME_PICTURE = 0.16
_MUCH_THE_SAME, _TIED = 0.02, 0.004
_LEAST_LEFT = 0.25  # A larger region is not left out, since too little would remain to know a frame by.
_SHORTLIST = 300


def find_frame(kept: Pixels, region: Box | None, reel: TinyReel, own: int, gained: int) -> int | None:
    """Return the place in the reel that shows a kept frame, or None if none clearly does.

    `own` is the place that the frame had, and `gained` is how many frames longer the film has become.
    The region plays no part in finding it, or a frame that was left alone would beat the one that was mended.
    """
    grey = cv2.resize(
        np.asarray(kept.image().convert("L")), reel.grey.shape[:0:-1], None, 0, 0, cv2.INTER_AREA
    )
    old = TinyReel(grey.astype(np.uint8)[None], reel.colour[:1], np.ones(1, bool), kept.width / kept.height)
    inside = _cells_in(region, *grey.shape)
    around = _distances(old, reel, ~inside)
    # A trim leaves the frame somewhere between these two places.
    ends = [each for each in (own, own + gained) if 0 <= each < len(reel) and reel.exists[each]]
    best = reel.rendered[np.argsort(around[reel.rendered], kind="stable")[:_SHORTLIST]]
    places = np.union1d(best, ends).astype(np.intp)
    unexplained = distance_table(old, np.zeros(1, np.intp), reel, places)[1][:, 0]
    unexplained = np.minimum(unexplained, around[places])
    if unexplained.min() > _SAME_PICTURE:
        return None
    places = places[unexplained <= unexplained.min() + _MUCH_THE_SAME]
    places = _if_any(places, (places >= min(own, own + gained)) & (places <= max(own, own + gained)))
    tied = places[around[places] <= around[places].min() + _TIED]
    if inside.any():
        # Where frames differ only in the region, a change there must not be passed over.
        within = _distances(old, reel, inside)[tied]
        tied = tied[within >= within.max() - _SAME_PICTURE]
    tied = _if_any(tied, np.isin(tied, ends))
    return int(min(tied, key=lambda each: (round(float(around[each]), 3), abs(each - own))))


def _if_any(places: Places, wanted: NDArray[np.bool_]) -> Places:
    return places[wanted] if wanted.any() else places


def _cells_in(region: Box | None, rows: int, columns: int) -> NDArray[np.bool_]:
    cells = np.zeros((rows, columns), bool)
    if region and region.area <= 1 - _LEAST_LEFT:
        down = slice(int(region.top * rows), int(region.bottom * rows) + 1)
        cells[down, int(region.left * columns) : int(region.right * columns) + 1] = True
    return cells.ravel()


def _distances(old: TinyReel, reel: TinyReel, cells: NDArray[np.bool_]) -> Floats:
    """Return how unlike the kept frame each place is, in these cells alone."""
    mask = cells.astype(np.uint8)
    sums = np.array([cv2.norm(old.detail[0], row, cv2.NORM_L1, mask) for row in reel.detail], np.float32)
    return np.asarray(sums / ((old.strength[0] + reel.strength) * cells.mean()), np.float32)
