"""Finds one mapping of colours that turns the old picture into the new one, and says what it does."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from core.media.difference.picture.cells import CellDifferences, grown, near, quantile, sampled, wide
from core.media.difference.picture.misses import likely_misses
from core.media.difference.picture.planes import Plane, cell_means
from core.media.evidence.events import runs_of

_KNOTS = np.array([0, 8, 20, 40, 64, 96, 128, 160, 192, 224, 244, 255], np.float32)
_LEVELS = np.arange(256, dtype=np.float32)
_CURVE_BASIS = np.stack([np.interp(_LEVELS, _KNOTS, row) for row in np.eye(len(_KNOTS))], axis=1)
_BENDS = np.diff(np.diff(np.eye(len(_KNOTS)), axis=0) / np.diff(_KNOTS)[:, None], axis=0) * 24
_PRICES = np.diag([1e-3] * len(_KNOTS) + [300.0] * 2) + np.pad(_BENDS.T @ _BENDS, (0, 2))
_LUMA = np.array([0.2126, 0.7152, 0.0722])
_TINTS = np.array([[0.5, 0, -0.5], [0.5, -1, 0.5]]).T  # Towards orange, and towards magenta.
_BLANK, _PICTURED = 1.0, 8.0  # How far the levels spread in a blank frame, and at the least in a picture.
_LEAST_LIT = 0.1  # With less of the picture lit than this, a new colour is that of one thing in it.
_SUSPECT_SHIFT, _GRADE_SHIFT, _EXACT_GRADE_SHIFT = 0.8, 1.25, 0.6  # In levels.
_CONVERSION_BIAS = 1.2  # Converters between RGB and video round differently, by up to this many levels.
_WEAK = 0.5  # A frame beside graded ones belongs with them from this strength on.
_CLEAR = 2.0  # No encoding passes for a grade of this strength.
_OTHER_GRADE = 0.2  # Effects that jump by this much from one frame to the next may begin another grade.
_SAME_GRADE = 0.15  # Two fits of one grade agree to within this share of how far it moves colours.
_LEEWAYS = (0.5, 0.2, 0.1, 0.1)  # The share of the first leeway that is left after each round of fitting.
_LEFT_OVER = 0.6  # A grade leaves at most this share of the difference unexplained.


@dataclass(frozen=True, eq=False)
class ColourMapping:
    """The channels are mixed by a matrix, and then each goes through a curve."""

    matrix: Plane
    curves: Plane  # 256 levels × 3 channels
    old_colours: Plane  # Those of the cells of the picture that it was fitted to.
    shift: float  # How far it usually moves a colour, in levels.
    strength: float  # One is the least that counts as a grade.
    effects: Plane  # Stops, warmth, magenta, and the logarithms of the gains in contrast and saturation.

    def apply(self, rgb: Plane) -> Plane:
        table = np.clip(self.curves.round(), 0, 255).astype(np.uint8)
        return cv2.LUT(cv2.transform(rgb, self.matrix), table.reshape(256, 1, 3))

    def is_like(self, other: "ColourMapping") -> bool:
        """Return whether both do much the same to the colours of both pictures."""
        apart = []
        for each in (self, other):
            colours = _some(each.old_colours)[None]
            apart.append(np.median(cv2.absdiff(self.apply(colours), other.apply(colours)).mean(axis=2)))
        return bool(max(apart) < _SAME_GRADE * min(self.shift, other.shift))

    def slack(self, cells: CellDifferences) -> Plane:
        """Return how many more levels of noise to expect in each cell, since no fit is perfect."""
        colourful = cv2.magnitude(cells.new.blue - 128, cells.new.red - 128)
        # Where a channel clips, the old picture no longer says what the new one should be.
        extreme = np.clip((np.abs(cells.new.luma - 120) + 1.5 * colourful - 85) / 8, 0, 5)
        misses = 1.5 + grown(0.08 * colourful + extreme) + 0.5 * near(cells.new.detail)
        slack: Plane = min(1.2, self.shift / 9) * misses
        return slack

    def misses(self, cells: CellDifferences) -> Plane:
        """Return by how many levels it is likely to miss each cell's colour."""
        return likely_misses(self.old_colours, self.apply(self.old_colours), cells, self.shift)


def may_be_graded(cells: CellDifferences) -> bool:
    """A quick test: whether most of the lit picture has moved in brightness or in colour."""
    lit = _lit(sampled(cells.old.luma, 1000), sampled(cells.new.luma, 1000), 18)
    if lit.mean() < _LEAST_LIT:
        return False
    before = np.stack(
        [sampled(wide(each), 1000)[lit] for each in (cells.old.luma, cells.old.blue, cells.old.red)], axis=1
    )
    moves = np.stack([sampled(wide(each), 1000)[lit] for each in (cells.luma, cells.blue, cells.red)], axis=1)
    most = 2 * np.array([quantile(each, 0.7) for each in np.abs(moves).T]) + 0.3
    moves = np.clip(moves, -most, most) * (1, 1.7, 1.7)
    before -= before.mean(axis=0)
    terms = np.column_stack([np.ones(len(before)), before, np.square(before[:, 0]) / 64])
    explained = terms @ np.linalg.solve(terms.T @ terms + np.eye(5), terms.T @ moves)
    return bool(np.sqrt(np.square(explained).sum(axis=1).mean()) > _SUSPECT_SHIFT)


def fit_mapping(old: Plane, new: Plane, is_exact: bool) -> ColourMapping | None:
    """Return the mapping that most of the picture follows, or None if there is none."""
    old_colours, new_colours = (near(cell_means(each)) for each in (old, new))
    before, now = (_some(each).astype(np.float64) for each in (old_colours, new_colours))
    # A picture that turns black or white has not been graded, and nor has one that is mended.
    flatter, fuller = sorted(float(each.std(axis=0).max()) for each in (before, now))
    if flatter < _BLANK and fuller > _PICTURED:
        return None
    lit = _lit(before.max(axis=1), now.max(axis=1), 4)
    if lit.mean() < _LEAST_LIT or lit.sum() < 2 * len(_KNOTS):
        return None
    matrix, curves, mapped = _fit(before, now, np.where(lit, 1, 0.05))
    before, now, mapped = before[lit], now[lit], mapped[lit]
    moved, left = (quantile(np.abs(now - each).mean(axis=1), 0.6) for each in (before, mapped))
    shift = mapped - before
    if not is_exact:
        shift -= np.clip(np.median(shift), -_CONVERSION_BIAS, _CONVERSION_BIAS)
    # A grade moves a dark or a grey picture little, so the cells that it moves most count too.
    sizes = np.sqrt(np.square(shift).mean(axis=1))
    size = max(quantile(sizes, 0.6), quantile(sizes, 0.88) / 1.3)
    if left > _LEFT_OVER * moved + 1.5:
        return None
    strength = size / ((_EXACT_GRADE_SHIFT if is_exact else _GRADE_SHIFT) + 0.2 * left)
    effects = _effects(before, mapped)
    return ColourMapping(matrix, curves, old_colours.round().astype(np.uint8), size, strength, effects)


def graded_runs(
    grades: dict[int, tuple[float, Plane]], continued: Container[int] = ()
) -> list[tuple[int, int, str]]:
    """Turn each frame's strength and effects into runs of frames that share a grade, and name each.

    One grade has other effects on another picture, so no run begins at a place that is `continued`: one whose
    mapping is like the one before it.
    """
    runs: list[tuple[int, int, str]] = []
    for places in _graded_places({place: strength for place, (strength, _) in grades.items()}, _WEAK):
        effects = np.array([grades[each][1] for each in places])
        jumps = np.flatnonzero(np.abs(np.diff(effects, axis=0)).max(axis=1, initial=0) > _OTHER_GRADE) + 1
        jumps = jumps[[places[each] not in continued for each in jumps]]
        for part in np.split(np.arange(len(places)), jumps[np.diff(jumps, prepend=-9) > 3]):
            run = int(places[part[0]]), int(places[part[-1]]), _name_grade(np.median(effects[part], axis=0))
            runs.append((runs.pop()[0], *run[1:]) if part[0] and runs[-1][2] == run[2] else run)
    return runs


def _graded_places(strengths: dict[int, float], least: float) -> Iterator[Plane]:
    for start, end in runs_of((place for place, strength in strengths.items() if strength >= least), 2):
        own = {place: strengths[place] for place in range(start, end + 1) if place in strengths}
        sizes = np.array(list(own.values()))
        is_brief = len(own) < 3 and len(strengths) > 3
        if least == _CLEAR or (np.quantile(sizes, 0.7) >= 1 and not is_brief):
            yield np.array(list(own))
        else:
            # A rough encode passes for a weak grade all through, which must not swallow a real one on a shot.
            yield from _graded_places(own, _CLEAR)


def _name_grade(effects: Plane) -> str:
    """Return a phrase such as "0.4 stops brighter, warmer"."""
    stops, warmth, magenta, contrast, saturation = effects.tolist()
    said = []
    if abs(stops) >= 0.05:
        said.append(f"{abs(stops):.1f} stops {'brighter' if stops > 0 else 'darker'}")
    is_tinted = max(abs(warmth), abs(magenta)) >= 0.06
    for size, least, more, less in (
        (warmth, 0.06, "warmer", "cooler"),
        (magenta, max(0.1, abs(warmth)), "more magenta", "greener"),
        (contrast, 0.04, "more contrast", "less contrast"),
        (saturation, 0.2 if is_tinted else 0.1, "more saturated", "less saturated"),
    ):
        if abs(size) >= least:
            said.append(more if size > 0 else less)
    return ", ".join(said) or "other colours"


def _some(colours: Plane) -> Plane:
    cells = colours.reshape(-1, 3)
    return cells[:: len(cells) // 1500 | 1]


def _lit(old: Plane, new: Plane, black: int) -> Plane:
    """Bars and a black ground stay black under most grades, so they say nothing about one."""
    lit: Plane = np.maximum(old, new) > black
    return lit


def _fit(before: Plane, now: Plane, trust: Plane) -> tuple[Plane, Plane, Plane]:
    """Fit the matrix and the curves in turn. Cells that do not follow, such as a retouch, lose their say."""
    moves = now - before
    # The stronger a grade is, the further it may take rare colours from what it does to the usual ones.
    leeway = quantile(np.square(moves).sum(axis=1), 0.5)
    weights = trust * _agreement(moves - np.median(moves, axis=0), leeway)
    unclipped = (now > 3) & (now < 250)
    # The matrix mixes in only the differences between channels, so that it leaves greys to the curves.
    tints = np.stack([np.roll(before, turn, axis=1) - before for turn in (1, 2)], axis=2)
    matrix, curves, mapped = np.eye(3), np.tile(_LEVELS[:, None], 3).astype(np.float64), before.copy()
    for share in _LEEWAYS:
        for channel in range(3):
            mixed = np.clip(before @ matrix[channel], 0, 255)
            levels = mixed.round().astype(np.intp)
            slopes = np.gradient(curves[:, channel])[levels] * unclipped[:, channel]
            terms = np.hstack([_CURVE_BASIS.take(levels, axis=0), tints[:, channel] * slopes[:, None]])
            solved = _smoothly(terms, now[:, channel] - mixed, weights)
            curves[:, channel] = _LEVELS + _CURVE_BASIS @ solved[:-2]
            matrix[channel, [(channel - 1) % 3, (channel - 2) % 3]] += solved[-2:]
            matrix[channel, channel] -= solved[-2:].sum()
            on_knots = _KNOTS + solved[:-2]
            mapped[:, channel] = np.interp(before @ matrix[channel], _KNOTS, on_knots).clip(0, 255)
        weights = trust * _agreement(now - mapped, share * leeway)
    return matrix, curves, mapped


def _smoothly(terms: Plane, wanted: Plane, weights: Plane) -> Plane:
    """Solve by least squares, with a small price on bends, so that unseen levels follow their neighbours."""
    weighted = terms.T * weights
    return np.linalg.solve(weighted @ terms + _PRICES, weighted @ wanted)


def _agreement(errors: Plane, leeway: float) -> Plane:
    squares = np.einsum("nc,nc->n", errors, errors)
    weights: Plane = 1 / np.square(1 + squares / (6 * quantile(squares, 0.5) + 2 + leeway))
    return weights


def _effects(before: Plane, now: Plane) -> Plane:
    old, new = before @ _LUMA, now @ _LUMA
    gain = (new.mean() + 1) / (old.mean() + 1)
    contrast = (new.std() + 1) / (old.std() + 1) / gain
    # Saturation scales every tint, whereas a cast adds the same tint to all. Dark cells have little say.
    tints = [(rgb @ _TINTS / (luma[:, None] + 10)) for rgb, luma in ((before, old), (now, new))]
    weights = np.square(np.minimum(old, new) + 1) * np.where(now.max(axis=1) < 250, 1, 0.01)
    was, became = (np.average(each, axis=0, weights=weights) for each in tints)
    spreads = (
        np.average(np.square(each - mean).sum(axis=1), weights=weights)
        for each, mean in zip(tints, (was, became), strict=True)
    )
    old_spread, new_spread = np.sqrt(np.fromiter(spreads, float) + 1e-5)
    saturation = new_spread / old_spread
    warmth, magenta = 2.2 / np.log(2) * (became - saturation * was)
    return np.array([2.2 * np.log2(gain), warmth, magenta, np.log(contrast), np.log(max(saturation, 0.3))])
