"""Takes matching frames one pair at a time, and gathers what changed in their pictures."""

from dataclasses import dataclass, field

import numpy as np

from core.media.difference.model import Change, Footprint
from core.media.difference.picture.cells import CellDifferences
from core.media.difference.picture.grade import ColourMapping, fit_mapping, may_be_graded, name_grade
from core.media.difference.picture.noise import motion_between, score_cells
from core.media.difference.picture.overall import overall_change
from core.media.difference.picture.patches import PatchTrails, find_patches
from core.media.difference.picture.planes import Layout, Picture, Plane, Planes, in_eight_bits, planes_of
from core.media.evidence.events import runs_of


@dataclass(frozen=True)
class PairTraits:
    """What the two files' formats mean for comparing them."""

    is_exact: bool = False  # Whether neither lost anything in encoding.
    has_alpha: bool = False
    coded_depths: tuple[int, int] | None = None  # Their bit depths, if their stored planes mean the same.


@dataclass
class PictureComparer:
    layout: Layout
    traits: PairTraits
    _numbers: list[int] = field(default_factory=list)
    _trails: PatchTrails = field(default_factory=PatchTrails)
    _grades: dict[int, tuple[float, Plane]] = field(default_factory=dict)
    _overall: dict[int, str] = field(default_factory=dict)
    _previous: CellDifferences | None = None

    def add(self, old: Picture, new: Picture) -> None:
        place = len(self._numbers)
        self._numbers.append(new.number)
        cells, mapping = self._measure(old, new)
        previous, self._previous = self._previous, cells
        if cells is None:
            return
        if mapping:
            self._grades[place] = mapping.strength, mapping.effects
        is_exact = self.traits.is_exact and not self.layout.is_rescaled
        if said := overall_change(cells, is_exact, self.layout.is_rescaled):
            self._overall[place] = said
        motion = previous and np.minimum(
            motion_between(previous.old, cells.old), motion_between(previous.new, cells.new)
        )
        self._trails.add(place, find_patches(place, score_cells(cells, motion, is_exact and not mapping)))

    def changes(self) -> tuple[list[Change], list[Footprint]]:
        numbers, found = self._numbers, self._trails.changes(self._numbers, self.layout)
        changes = [change for change, _ in found]
        for first, last in runs_of((place for place, (size, _) in self._grades.items() if size >= 1), 2):
            effects = np.median(
                [self._grades[each][1] for each in range(first, last + 1) if each in self._grades], axis=0
            )
            changes.append(
                Change(kind="grade", first=numbers[first], last=numbers[last], figure=name_grade(effects))
            )
        for first, last in runs_of(self._overall, 6):
            changes.append(
                Change(kind="pixels", first=numbers[first], last=numbers[last], figure=self._overall[first])
            )
        return changes, [footprint for _, footprint in found]

    def _measure(self, old: Picture, new: Picture) -> tuple[CellDifferences | None, ColourMapping | None]:
        """Return what differs once any grade is allowed for, and that grade. Identical frames give neither."""
        layout, traits = self.layout, self.traits
        cells = None
        if coded := self._coded(old, new):
            if coded[0].equals(coded[1]):
                return None, None
            cells = CellDifferences.between(*coded)
            if not may_be_graded(cells):
                return cells, None
        before, now = layout.rgb(old, True), layout.rgb(new, False)
        old_alpha = layout.alpha(old, True) if traits.has_alpha else None
        planes = planes_of(now, layout.alpha(new, False) if traits.has_alpha else None)
        if cells is None:
            if np.array_equal(before, now) and np.array_equal(old_alpha, planes.alpha):
                return None, None
            cells = CellDifferences.between(planes_of(before, old_alpha), planes)
            if not may_be_graded(cells):
                return cells, None
        mapping = fit_mapping(before, now, traits.is_exact)
        if mapping is None:
            return cells, None
        return CellDifferences.between(planes_of(mapping.apply(before), old_alpha), planes), mapping

    def _coded(self, old: Picture, new: Picture) -> tuple[Planes, Planes] | None:
        depths = self.traits.coded_depths
        before, now = (
            (self.layout.coded(old, True), self.layout.coded(new, False)) if depths else (None, None)
        )
        if not (depths and before and now):
            return None
        return in_eight_bits(before, depths[0]), in_eight_bits(now, depths[1])
