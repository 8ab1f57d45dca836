"""Says what became of one place in the older version, from the stored difference alone."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.frozen import Frozen
from core.media.difference.model import Change, Difference, Footprint
from core.media.difference.pairs import follow_frame, shown_by
from core.media.pixels import WHOLE_PICTURE, Box

_SPILL = (
    0.5  # A change is known to the nearest cell, so this much of a cell at a region's edge is not counted.
)
_FAINT_SHARE = 0.08
# Hints put a region in doubt if they fill this many cells and this share of the rest, or half of a tiny one.
_HINTED_CELLS, _HINTED_SHARE = 5, 0.1
_TOO_SLIGHT = "It differs, but too little to tell a change from encoding noise."
_MOSTLY_KEPT = 0.9  # A region that keeps less of itself in a crop has changed.


class PlaceChange(Frozen):
    """Where a place is in the newer version, and the changes that touch it."""

    is_gone: bool = False
    frame: int | None = None  # None if it is gone, or if the place was the whole version.
    last_frame: int | None = None  # None unless a last frame was asked about.
    region: Box | None = None
    picture: tuple[Change, ...] = ()  # New pixels, and any crop or added or removed frames inside the place.
    grade: tuple[Change, ...] = ()
    timing: tuple[Change, ...] = ()  # Frames added, removed, moved or retimed.
    sound: tuple[Change, ...] = ()
    size: tuple[Change, ...] = ()
    figure: str = ""  # How much the picture changed, such as "38% of the region". Empty if it did not.
    doubt: str = ""  # Why it may have changed all the same, if no change touches its picture.

    @property
    def looks_different(self) -> bool:
        return bool(self.picture or self.grade)


def change_at(
    difference: Difference, old_frame: int | None, old_last_frame: int | None, region: Box | None
) -> PlaceChange:
    """Follow a place into the newer version. No frame means everywhere, and no region the whole picture."""
    placed = (region or WHOLE_PICTURE).placed_in(difference.old_picture)
    left_of_it = placed.shared_area(WHOLE_PICTURE) / placed.area if placed.area else 1.0
    is_reframed = difference.old_picture != WHOLE_PICTURE
    new_region = placed.clipped().rounded() if region and is_reframed else region
    if old_frame is None:
        frames, touching = None, list(difference.changes)
    else:
        first, last = sorted((old_frame, old_frame if old_last_frame is None else old_last_frame))
        frames = _followed(difference, first, last)
        touching = [each for each in difference.changes if _touches(each, first, last, frames)]
    timing = tuple(each for each in touching if each.kind in ("added", "removed", "moved", "retimed"))
    if frames == [] or (is_reframed and not (left_of_it and WHOLE_PICTURE.holds(placed.clipped().centre))):
        return PlaceChange(is_gone=True, timing=timing)
    shares = [
        (each, _share(difference, each, frames, new_region)) for each in touching if each.kind == "pixels"
    ]
    picture = [each for each, share in shares if share]
    share = min(1.0, sum(share for each, share in shares if each.region))
    figures = [f"{max(share, 0.01):.0%} of the {'region' if region else 'picture'}"] if share else []
    grade, sound, size = (
        tuple(each for each in touching if each.kind == kind) for kind in ("grade", "sound", "size")
    )
    figures += [each.figure or "the whole picture" for each in (*picture, *grade) if each.region is None]
    if not picture and not grade and new_region and (faint := _faint_change(difference, frames, new_region)):
        picture, figures = [faint], [faint.figure]
    unmatched = [each for each in timing if each.kind in ("added", "removed")]
    figures += [each.figure for each in unmatched]
    if is_reframed and (left_of_it < _MOSTLY_KEPT or region is None):
        picture += size
        figures.append("reframed" if region is None else f"{1 - left_of_it:.0%} of the region cropped off")
    return PlaceChange(
        frame=frames[0] if frames else None,
        last_frame=frames[-1] if frames and old_last_frame is not None else None,
        region=new_region,
        picture=(*picture, *unmatched),
        grade=grade,
        timing=timing,
        sound=sound,
        size=size,
        figure="; ".join(dict.fromkeys(filter(None, figures))),
        doubt=_TOO_SLIGHT if not (picture or grade) and _is_hinted(difference, frames, new_region) else "",
    )


def _followed(difference: Difference, first: int, last: int) -> list[int]:
    """Return the new frames that show these old ones, in order."""
    shown = [
        now
        for match in difference.matches
        for now, before in enumerate(shown_by(match), match.first)
        if first <= before <= last
    ]
    if shown and first < last:
        return shown
    nearest = follow_frame(difference.matches, first)
    return [] if nearest is None else [nearest]


def _touches(change: Change, first: int, last: int, frames: Sequence[int]) -> bool:
    if change.kind == "removed":
        return change.old is not None and change.old.first <= last and first <= change.old.last
    if change.kind == "added":
        return bool(frames) and frames[0] < change.first and change.last < frames[-1]
    return any(change.first <= each <= change.last for each in frames)


def _share(difference: Difference, change: Change, frames: Sequence[int] | None, region: Box | None) -> float:
    """Return the most of the region that a change covers in any of these frames."""
    region = region or WHOLE_PICTURE
    if change.region is None:
        return 1.0
    footprint = difference.footprint_of(change)
    if footprint is None:
        shared = change.region.shared_area(region)
        return shared / region.area if shared else float(change.region.holds(region.centre))
    return _covered_share(footprint, frames, region)


def _faint_change(difference: Difference, frames: Sequence[int] | None, region: Box) -> Change | None:
    """A difference too faint to list is seldom chance when it fills the very region that was asked about."""
    for each in difference.footprints:
        if each.is_faint and _covered_share(each, frames, region) >= _FAINT_SHARE:
            figure = "a faint change, which may be encoding noise"
            return Change(kind="pixels", first=each.first, last=each.last, region=each.region, figure=figure)
    return None


def _is_hinted(difference: Difference, frames: Sequence[int] | None, region: Box | None) -> bool:
    if region is None or not difference.hints:
        return False
    grid = difference.hints[0]
    room = max(1.0, grid.columns * grid.rows * region.area / grid.covered.area)
    least = min(0.5, _HINTED_CELLS / room + _HINTED_SHARE)
    # The more frames a note covers, the likelier is chance to fill its region in one of them.
    needed = 1 + (sum(each.length for each in difference.matches) if frames is None else len(frames)) // 8
    shares = (share for each in difference.hints for share in _covered_shares(each, frames, region))
    return sum(share >= least for share in shares) >= needed


def _covered_share(footprint: Footprint, frames: Sequence[int] | None, region: Box) -> float:
    return max(_covered_shares(footprint, frames, region), default=0.0)


def _covered_shares(footprint: Footprint, frames: Sequence[int] | None, region: Box) -> list[float]:
    """Return how much of a region a footprint covers in each of these frames that it has."""
    covered, own = footprint.covered, range(footprint.first, footprint.last + 1)
    wanted = set(own) if frames is None else set(own).intersection(frames)
    rows, down = _inside(region.top, region.bottom, covered.top, covered.bottom, footprint.rows)
    columns, across = _inside(region.left, region.right, covered.left, covered.right, footprint.columns)
    if not (wanted and rows.any() and columns.any()):
        return []
    maps = (cells for number, cells in enumerate(footprint.maps(), footprint.first) if number in wanted)
    return [min(1.0, int(cells[rows][:, columns].sum()) / (down * across)) for cells in maps]


def _inside(
    start: float, end: float, first: float, last: float, count: int
) -> tuple[NDArray[np.bool_], float]:
    """Along one side, return which of a map's cells lie in a region, and how many the region has room for."""
    cell = (last - first) / count
    low, high = (start - first) / cell, (end - first) / cell
    # Nothing spills in over the picture's own edge.
    low, high = low + (_SPILL if start > 0 else -1), high - (_SPILL if end < 1 else -1)
    middle, reach = (low + high) / 2, max(0.5, (high - low) / 2)
    return np.abs(np.arange(count) + 0.5 - middle) <= reach, max(1.0, (end - start) / cell - 2 * _SPILL)
