"""Gathers changed cells into patches, and follows the patches from frame to frame."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from core.media.difference.model import Change, Footprint
from core.media.difference.picture.cells import grown
from core.media.difference.picture.noise import CellScores
from core.media.difference.picture.planes import Layout, Plane

FAINT = 0.6  # A lower score than one is enough beside a sure change, in the picture or in time.
_JOINED_CELLS = 2  # Changed cells that reach each other by growing this far are one patch.
_BRIDGED_FRAMES = 6
_OUTLINE = 0.22  # A cell that differs less than this share of those around it only holds their spill.
_MOST_PATCHES = 24
_MOST_CELLS = 256  # Along the longer side of a stored map.

Bounds = tuple[int, int, int, int]  # The left, top, right and bottom, in cells. The last two lie outside.


@dataclass(frozen=True, eq=False)
class CellPatch:
    place: int  # The frame's place among those compared.
    bounds: Bounds
    bits: Plane  # Its rows of changed cells, packed.
    score: float

    def cells(self) -> Plane:
        return np.unpackbits(self.bits, axis=1, count=self.bounds[2] - self.bounds[0])


@dataclass(eq=False)
class PatchTrail:
    patches: list[CellPatch] = field(default_factory=list)

    def reaches(self, patch: CellPatch) -> bool:
        """Return whether the patch could be this one, a little later and perhaps moved."""
        latest = self.patches[-1].place
        for earlier in reversed(self.patches):
            if earlier.place < min(latest, patch.place - 1):
                break
            (left, top, right, bottom), other = earlier.bounds, patch.bounds
            gap = max(left - other[2], other[0] - right, top - other[3], other[1] - bottom)
            if gap <= _JOINED_CELLS and earlier.place < patch.place:
                return True
        return False


def find_patches(place: int, scores: CellScores) -> list[CellPatch]:
    faint = (scores.score > FAINT).astype(np.uint8)
    if not faint.any():
        return []
    count, labels, stats, _ = cv2.connectedComponentsWithStats(grown(faint, _JOINED_CELLS))
    peaks = np.zeros(count, np.float32)
    np.maximum.at(peaks, labels[faint > 0], scores.score[faint > 0])
    patches = []
    for rank, label in enumerate(np.argsort(-peaks[1:]) + 1):
        if rank >= _MOST_PATCHES and peaks[label] < 1:
            break
        left, top, width, height = stats[label, :4].tolist()
        area = np.s_[top : top + height, left : left + width]
        own, score = scores.own[area], scores.score[area] * (labels[area] == label)
        sure = grown((score >= min(1, 0.8 * peaks[label])).astype(np.uint8), 3)
        cells = (sure & (score > FAINT) & (own >= _OUTLINE * grown(own, 3))).astype(np.uint8)
        cells = cv2.morphologyEx(np.pad(cells, 2), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))[2:-2, 2:-2]
        x, y, width, height = cv2.boundingRect(
            cells := cells if cells.any() else (score > FAINT).view(np.uint8)
        )
        bounds = left + x, top + y, left + x + width, top + y + height
        bits = np.packbits(cells[y : y + height, x : x + width], axis=1)
        patches.append(CellPatch(place, bounds, bits, float(peaks[label])))
    return patches


class PatchTrails:
    def __init__(self) -> None:
        self._open: list[PatchTrail] = []
        self._ended: list[PatchTrail] = []

    def add(self, place: int, patches: list[CellPatch]) -> None:
        self._end_before(place - _BRIDGED_FRAMES - 1)
        for patch in patches:
            trail, *others = [each for each in self._open if each.reaches(patch)] or [PatchTrail()]
            if not trail.patches:
                self._open.append(trail)
            for other in others:
                self._open.remove(other)
                trail.patches = sorted(trail.patches + other.patches, key=lambda each: each.place)
            trail.patches.append(patch)

    def changes(self, numbers: list[int], layout: Layout) -> list[tuple[Change, Footprint]]:
        self._end_before(len(numbers))
        return [_change_of(trail.patches, numbers, layout) for trail in self._ended]

    def _end_before(self, place: int) -> None:
        for trail in [each for each in self._open if each.patches[-1].place < place]:
            self._open.remove(trail)
            if max(each.score for each in trail.patches) >= 1:
                self._ended.append(trail)


def _change_of(patches: list[CellPatch], numbers: list[int], layout: Layout) -> tuple[Change, Footprint]:
    edges = np.array([each.bounds for each in patches])
    (left, top), (right, bottom) = edges[:, :2].min(axis=0).tolist(), edges[:, 2:].max(axis=0).tolist()
    first, last = numbers[patches[0].place], numbers[patches[-1].place]
    step = -(-max(right - left, bottom - top) // _MOST_CELLS)
    columns, rows = -(-(right - left) // step), -(-(bottom - top) // step)
    by_frame: dict[int, list[CellPatch]] = {}
    for patch in patches:
        by_frame.setdefault(numbers[patch.place], []).append(patch)

    def maps() -> Iterator[Plane]:
        cells = np.zeros((rows, columns), bool)
        for number in range(first, last + 1):
            if number in by_frame:  # A frame in a short gap keeps the map of the one before it.
                cells = np.zeros((rows, columns), bool)
                for patch in by_frame[number]:
                    down, across = np.nonzero(patch.cells())
                    cells[
                        (down + patch.bounds[1] - top) // step, (across + patch.bounds[0] - left) // step
                    ] = 1
            yield cells

    region = layout.box_of(left, top, right, bottom).clipped().rounded()
    covered = layout.box_of(left, top, left + columns * step, top + rows * step)
    change = Change(kind="pixels", first=first, last=last, region=region)
    return change, Footprint.of(change, region, covered, maps())
