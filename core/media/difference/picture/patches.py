"""Gathers changed cells into patches, and follows the patches from frame to frame."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from core.media.difference.model import Change, Footprint
from core.media.difference.picture.cells import grown
from core.media.difference.picture.noise import FAINT, CellScores
from core.media.difference.picture.planes import Layout, Plane

_JOINED_CELLS = 2  # Changed cells that reach each other by growing this far are one patch.
_BRIDGED_FRAMES = 6
_OUTLINE = 0.22  # A cell that differs less than this share of those around it only holds their spill.
_SPILL = 0.6  # So does one that scores less than this share of them, unless it differs much itself.
_LEAP = 4  # How many of its own lengths a change may move from one frame to the next.
_SAME_PLACE = 0.6  # A change outlasts a cut only if its bounds on both sides overlap by this share.
_STANDS_OUT = 2.5
_GHOST = 0.4
_NEAR_MISS = 0.8
_WIDESPREAD = 0.5  # The share of the picture from which a patch is too large to be one thing.
_SPECK = 4  # Noise seldom gives more cells than this in one patch a score of one.
_MOST_PATCHES = 24  # A frame with more has them joined from further apart.
_WORTH_KEEPING, _MOST_FAINT = 0.7, 16
_MOST_CELLS = 256  # Along the longer side of a stored map.

Bounds = tuple[int, int, int, int]  # The left, top, right and bottom, in cells. The last two lie outside.


@dataclass(frozen=True, eq=False)
class CellPatch:
    place: int  # The frame's place among those compared.
    bounds: Bounds
    bits: Plane  # Its rows of changed cells, packed.
    score: float
    sure_cells: int
    is_widespread: bool = False

    @property
    def side(self) -> int:
        return max(self.bounds[2] - self.bounds[0], self.bounds[3] - self.bounds[1])

    def gap_to(self, other: "CellPatch") -> int:
        (left, top, right, bottom), theirs = self.bounds, other.bounds
        return max(left - theirs[2], theirs[0] - right, top - theirs[3], theirs[1] - bottom)

    def overlap(self, other: "CellPatch") -> float:
        """Return the share that both fill of the bounds around the two."""
        starts, ends = np.sort([self.bounds, other.bounds], axis=0).reshape(2, 2, 2).swapaxes(0, 1)
        return float((ends[0] - starts[1]).clip(0).prod() / (ends[1] - starts[0]).prod())

    def cells(self) -> Plane:
        return np.unpackbits(self.bits, axis=1, count=self.bounds[2] - self.bounds[0])


def find_patches(place: int, scores: CellScores) -> list[CellPatch]:
    if scores.score.max() <= FAINT:
        return []
    # A score spills past a change's edge, so only the cells that differ most themselves are kept.
    own = scores.own / (grown(scores.own, 3) + 1e-3)
    is_source = (own >= _OUTLINE) & (scores.score >= (_SPILL - own / 3) * grown(scores.score, 2))
    score = np.where(is_source & (scores.score > FAINT), scores.score, 0)
    changed = np.nonzero(score)
    for reach in (_JOINED_CELLS * 2**doublings for doublings in range(5)):
        count, labels, stats, _ = cv2.connectedComponentsWithStats(grown((score > 0).view(np.uint8), reach))
        peaks = np.zeros(count, np.float32)
        np.maximum.at(peaks, labels[changed].astype(np.intp), score[changed])
        if np.count_nonzero(peaks >= 1) <= _MOST_PATCHES:
            break
    patches = []
    for label in np.argsort(-peaks[1:])[:_MOST_PATCHES] + 1:
        left, top, width, height = stats[label, :4].tolist()
        area = np.s_[top : top + height, left : left + width]
        cells = _outlined(score[area] * (labels[area] == label))
        x, y, width, height = cv2.boundingRect(cells)
        bits = np.packbits(cells[y : y + height, x : x + width], axis=1)
        bounds = left + x, top + y, left + x + width, top + y + height
        sure_cells = int(np.count_nonzero((score[area] >= 1) & (labels[area] == label)))
        is_widespread = width * height > _WIDESPREAD * score.size
        patches.append(CellPatch(place, bounds, bits, float(peaks[label]), sure_cells, is_widespread))
    return patches


def _outlined(score: Plane) -> Plane:
    """Return the sure cells and the faint ones beside them, with pinholes filled."""
    cells = grown((score >= min(1, 0.8 * score.max())).view(np.uint8), 3) & (score > 0)
    return cv2.morphologyEx(np.pad(cells, 2), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))[2:-2, 2:-2]


class PatchTrails:
    """Each trail is the patches of one change, in order."""

    def __init__(self) -> None:
        self._open: list[list[CellPatch]] = []
        self._ended: list[list[CellPatch]] = []
        self._cuts: list[int] = []

    def cut_at(self, place: int) -> None:
        self._cuts.append(place)

    def add(self, place: int, patches: list[CellPatch]) -> None:
        self._end_before(place - _BRIDGED_FRAMES - 1)
        loose, shot_start = [], max((each for each in self._cuts if each <= place), default=0)
        for patch in patches:
            touched = [each for each in self._open if _leads_to(each, patch, shot_start)]
            if not touched:
                loose.append(patch)
                continue
            # Only a sure patch shows that two trails are one change.
            for other in touched[1:] if patch.score >= 1 else ():
                self._open.remove(other)
                touched[0][:] = sorted(touched[0] + other, key=lambda each: each.place)
            touched[0].append(patch)
        for patch in loose:
            # Something that moves fast is clear of its last place, but its trail has just broken off.
            broken = [
                each
                for each in self._open
                if shot_start <= each[-1].place == place - 1 and each[-1].score >= 1
            ]
            nearest = min(broken, key=lambda each: _gap_to(each, patch), default=None)
            if (
                nearest
                and patch.score >= 1
                and _gap_to(nearest, patch) <= _LEAP * min(patch.side, nearest[-1].side)
            ):
                nearest.append(patch)
            else:
                self._open.append([patch])

    def changes(
        self, numbers: list[int], layout: Layout, overall: list[tuple[int, int]]
    ) -> tuple[list[Change], list[Footprint]]:
        """Return the sure changes, and the footprints both of those and of the likeliest faint ones."""
        self._end_before(len(numbers))
        for first, last in overall:
            # Where the whole picture differs, only what stands well out of that is a change of its own.
            self._ended = [
                each
                for each in self._ended
                if _peak(each) >= _STANDS_OUT or each[0].place < first or each[-1].place > last
            ]
        reach = _reach_of_noise(self._ended)
        sure = [_change_of(each, numbers, layout) for each in self._ended if _is_sure(each, reach)]
        faint = sorted((each for each in self._ended if not _is_sure(each, reach)), key=_peak, reverse=True)
        faint = faint[: _MOST_FAINT + sum(_peak(each) >= 1 for each in faint)]
        footprints = [
            _change_of(each, numbers, layout)[1].model_copy(update={"is_faint": True}) for each in faint
        ]
        return [change for change, _ in sure], [footprint for _, footprint in sure] + footprints

    def _end_before(self, place: int) -> None:
        ended = [each for each in self._open if each[-1].place < place]
        self._open = [each for each in self._open if each[-1].place >= place]
        self._ended += [_without_ghosts(each) for each in ended if _peak(each) >= _WORTH_KEEPING]


def _peak(trail: list[CellPatch]) -> float:
    return max(each.score for each in trail)


def _reach_of_noise(trails: list[list[CellPatch]]) -> float:
    """The more specks of noise come near a score of one, as in a long film, the further some go past it."""
    near_misses = sum(_NEAR_MISS <= _peak(each) < 1 for each in trails)
    return 1 + min(0.5, 0.13 * math.log(max(1, near_misses / 2)))


def _is_sure(trail: list[CellPatch], reach: float) -> bool:
    return any(each.score >= reach or each.sure_cells > _SPECK for each in trail)


def _last_seen(trail: list[CellPatch], patch: CellPatch) -> list[CellPatch]:
    """Return the latest patches of a trail that this one might follow."""
    if trail[0].is_widespread != patch.is_widespread:
        return []  # It touches everything, and would swallow a small change in the frames beside it.
    earlier = [each for each in trail[-2 * _MOST_PATCHES :] if each.place < patch.place]
    return [each for each in earlier if each.place >= earlier[-1].place - 1]


def _gap_to(trail: list[CellPatch], patch: CellPatch) -> float:
    """Return how many cells lie between a patch and where a trail was last seen before it."""
    return min(map(patch.gap_to, _last_seen(trail, patch)), default=math.inf)


def _leads_to(trail: list[CellPatch], patch: CellPatch, shot_start: int) -> bool:
    """Within a shot it is enough to touch. Only what stays put, such as a caption, carries on over a cut."""
    return any(
        patch.gap_to(each) <= _JOINED_CELLS
        and (each.place >= shot_start or patch.overlap(each) >= _SAME_PLACE)
        for each in _last_seen(trail, patch)
    )


def _without_ghosts(trail: list[CellPatch]) -> list[CellPatch]:
    """A codec smears a strong change into the frames around it, so faint patches at its ends are dropped."""
    least = min(1.0, _GHOST * _peak(trail))
    clear = [each.place for each in trail if each.score >= least]
    return [each for each in trail if clear[0] <= each.place <= clear[-1]]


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

    # An edge that only trembles with the noise is put where it usually is.
    usual, furthest = np.median(edges, axis=0).round().astype(int), np.array([left, top, right, bottom])
    trembles = (np.abs(usual - furthest) <= _JOINED_CELLS) & (
        len(by_frame) >= 0.9 * len(patches) > _BRIDGED_FRAMES
    )
    region = layout.box_of(*np.where(trembles, usual, furthest).tolist()).clipped().rounded()
    covered = layout.box_of(left, top, left + columns * step, top + rows * step)
    change = Change(kind="pixels", first=first, last=last, region=region)
    return change, Footprint.of(change, region, covered, maps())
