"""Takes matching frames one pair at a time, and gathers what changed in their pictures."""

from collections.abc import Container
from dataclasses import dataclass, field

import numpy as np

from core.media.difference.model import Change, ChangeKind, Footprint
from core.media.difference.picture.cells import CellDifferences, grown
from core.media.difference.picture.grade import ColourMapping, fit_mapping, graded_runs, may_be_graded
from core.media.difference.picture.hints import Hints
from core.media.difference.picture.noise import (
    CellScores,
    motion_between,
    raise_what_flashes,
    raise_what_lasts,
    score_cells,
)
from core.media.difference.picture.overall import OverallChanges
from core.media.difference.picture.patches import PatchTrails, find_patches
from core.media.difference.picture.planes import (
    Layout,
    PairTraits,
    Picture,
    Plane,
    Planes,
    in_eight_bits,
    planes_of,
)

_FRAMES_AVERAGED = 10
_SCALER_SLACK = 0.5  # Scalers ring at edges, by about this share of their detail.
_PLAINLY_CHANGED = 2.0  # A score that no encoding reaches.
_GRADE_IN_NOISE = 4.0  # The strength that a grade needs where the grain has changed too.
_ROUGH_DOUBT = (
    "The versions differ so much all over, as after a rough encode, that a small change may be hidden."
)


@dataclass
class PictureComparer:
    layout: Layout
    traits: PairTraits
    cuts: Container[int] = ()  # The new frames that follow a cut.
    _numbers: list[int] = field(default_factory=list)
    _trails: PatchTrails = field(default_factory=PatchTrails)
    _grades: dict[int, tuple[float, Plane]] = field(default_factory=dict)
    _mapping: ColourMapping | None = None  # The latest that was found.
    _continued_grades: set[int] = field(default_factory=set)
    _waiting: dict[int, CellScores] = field(default_factory=dict)
    _previous: CellDifferences | None = None
    _rough_frames: int = 0

    def __post_init__(self) -> None:
        self._overall = OverallChanges(self.traits, self.layout.is_rescaled)
        self._hints = Hints(self.layout)

    @property
    def _is_rough(self) -> bool:
        return self._rough_frames > len(self._numbers) / 2

    @property
    def doubt(self) -> str:
        return _ROUGH_DOUBT if self._is_rough else self._overall.doubt

    @property
    def grain_doubt(self) -> str:
        return self._overall.grain_doubt

    @property
    def hints(self) -> list[Footprint]:
        self._settle()
        return self._hints.footprints

    def add(self, old: Picture, new: Picture) -> None:
        place = len(self._numbers)
        self._numbers.append(new.number)
        if new.number in self.cuts:
            self._trails.cut_at(place)
        cells, mapping = self._measure(old, new)
        previous, self._previous = self._previous, cells
        if cells is None:
            self._settle()
            return
        self._overall.add(place, cells, mapping is not None)
        motion, slack, misses = None, None, None
        if previous:
            motion = np.minimum(
                motion_between(previous.old, cells.old), motion_between(previous.new, cells.new)
            )
        if mapping:
            self._grades[place] = mapping.strength, mapping.effects
            if self._mapping and mapping.is_like(self._mapping):
                self._continued_grades.add(place)
            self._mapping, slack = mapping, mapping.slack(cells)
            # Only a grade that is sure to be listed may excuse so much.
            misses = mapping.misses(cells) if mapping.strength > _GRADE_IN_NOISE else None
        if self.layout.is_rescaled:
            slack = _SCALER_SLACK * grown(cells.new.detail) + (0 if slack is None else slack)
        self._waiting[place] = score_cells(cells, motion, self.traits.is_exact, slack, misses)
        if len(self._waiting) == _FRAMES_AVERAGED:
            self._settle()

    def changes(self) -> tuple[list[Change], list[Footprint]]:
        self._settle()
        numbers = self._numbers
        overall = self._overall.runs()
        unsettled = [(0, len(numbers))] if self._is_rough else [each[:2] for each in overall]
        changes, footprints = self._trails.changes(numbers, self.layout, unsettled)
        # Noise that is clipped or encoded moves the mean colour a little, which is no grade.
        noisy = {place for a, b, said in overall if "grain" in said for place in range(a, b + 1)}
        grades = {
            at: each for at, each in self._grades.items() if at not in noisy or each[0] > _GRADE_IN_NOISE
        }
        wholes: dict[ChangeKind, list[tuple[int, int, str]]] = {
            "grade": graded_runs(grades, self._continued_grades),
            "pixels": overall,
        }
        for kind, runs in wholes.items():
            changes += [
                Change(kind=kind, first=numbers[a], last=numbers[b], figure=said) for a, b, said in runs
            ]
        return changes, footprints

    def _settle(self) -> None:
        """Find the patches in the frames that have been waiting to be averaged."""
        frames = list(self._waiting.values())
        raise_what_lasts(frames)
        raise_what_flashes(frames)
        for place, scores in self._waiting.items():
            self._trails.add(place, find_patches(place, scores))
            # A frame that was plainly made anew says nothing about the encoding of the others.
            self._rough_frames += scores.is_rough and float(scores.score.max()) < _PLAINLY_CHANGED
        self._hints.add({self._numbers[place]: scores for place, scores in self._waiting.items()})
        self._waiting.clear()

    def _measure(self, old: Picture, new: Picture) -> tuple[CellDifferences | None, ColourMapping | None]:
        """Return what differs beyond any grade, and that grade. Identical frames give neither."""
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
            old_planes = planes_of(before, old_alpha)
            if old_planes.equals(planes):
                return None, None
            cells = CellDifferences.between(old_planes, planes)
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
