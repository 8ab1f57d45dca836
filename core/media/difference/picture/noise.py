"""Scores each cell's difference against the noise that the pair shows in cells like it.

A codec errs most where the picture is busy and where it moves, so cells are sorted into classes by both.
A score of one is more than noise explains. The limits lie just above the worst of many plain re-encodes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from core.media.difference.picture.cells import (
    CellDifferences,
    CellLooks,
    grown,
    near,
    quantile,
    sampled,
    wide,
)
from core.media.difference.picture.planes import Plane

FAINT = 0.6  # A lower score than one is enough beside a sure change, in the picture or in time.
_BUSY_CLASSES, _MOVING_CLASSES = 8, 4
_CLASSES = _BUSY_CLASSES * _MOVING_CLASSES
_CLASS_SAMPLES = 25  # A class with fewer cells than this leans mostly on the classes beside it.
_EXACT_FLOOR = 0.3  # The share of each floor that is left where nothing was lost in encoding.
_ALPHA_LIMIT, _EXACT_ALPHA_LIMIT = 10.0, 1.5
_STILL_LIMIT = 0.7
_LASTING_MARGIN = 1.13  # A codec repeats some of its errors even in a moving picture.
_WORTH_RAISING = 0.5
_FLASH = 0.6  # How far a score of texture must rise above its cell's usual one to be a change.
_FLASH_LEVELS, _NO_NOISE = 8, 0.1
_GENTLE_COLOUR_STEP = 25  # In levels. Colour is coded coarsely, so it bleeds beside a greater step than this.
_RINGING = 0.25  # A flat cell in the same coded block as an edge counts as having this share of its detail.
_TOO_ROUGH = 2.0  # A pair is rough if three cells in ten differ in brightness by this many levels.
_BROAD_CELLS = 13
_FEWEST_FRAMES = 4  # Fewer frames than this do not average much noise away.


@dataclass(frozen=True)
class NoiseLimit:
    """A measure is a change above `floor` + `usual` × its usual size + `busy` × the cell's detail."""

    floor: float
    usual: float
    busy: float
    # Its usual size counts as at most the first of these plus the second × the usual difference in texture.
    most: tuple[float, float]
    # Its mean score over several frames is a change above the first plus the second × the usual such mean.
    lasting: tuple[float, float]
    bleeds: float = 0  # The limit also rises by this share of a sharp step in colour beside the cell.


_LIMITS = {
    "luma": NoiseLimit(4.4, 8.8, 0, (0.2, 0.3), (0.22, 5.5)),
    "wide luma": NoiseLimit(2.8, 11.0, 0, (0.15, 0.2), (0.27, 5.5)),
    "colour": NoiseLimit(5.0, 5.0, 0, (0.7, 0.4), (0.3, 4.0), 0.05),
    "wide colour": NoiseLimit(3.4, 3.4, 0, (0.5, 0.25), (0.36, 3.5), 0.035),
    "detail": NoiseLimit(0.45, 3.6, 0.55, (0.2, 0.3), (0.52, 2.5)),
    "texture": NoiseLimit(2.9, 2.9, 0.85, (10.0, 0), (0.45, 1.2)),
}
_ORDINARY = np.array([[0.2], [0.12], [0.25], [0.2], [0.08], [1]])  # Each measure beside that of texture.
_MOST = np.array([each.most for each in _LIMITS.values()])


@dataclass(frozen=True, eq=False)
class CellScores:
    score: Plane
    own: Plane  # How far each cell differs without its neighbours, in levels. It gives a change its outline.
    measures: list[Plane]  # Each as a share of its limit, with its sign. A colour is a complex number.
    sharpness: Plane  # The detail and the forms of the old picture, and then those of the new.
    is_rough: bool  # Whether the frames differ so much all over that a plain change might not stand out.


def score_cells(
    cells: CellDifferences, motion: Plane | None, is_exact: bool, slack: Plane | None, misses: Plane | None
) -> CellScores:
    """`slack` is how many more levels each cell may differ by, as where a grade was allowed for.

    `misses` is how far that grade's fit may be out. Unlike noise it lasts, so it is subtracted.
    """
    luma, blue, red = (_without_bias(each) for each in (cells.luma, cells.blue, cells.red))
    colour = cv2.merge([blue, red])
    measures = [near(luma), wide(luma), _complex(near(colour)), _complex(wide(colour))]
    measures += [near(cells.new.detail - cells.old.detail), cells.texture]
    is_rough = quantile(np.abs(sampled(measures[0], 500)), 0.7) > _TOO_ROUGH
    busy = near(np.maximum(cells.old.detail, cells.new.detail))
    busy = np.maximum(busy, _RINGING * grown(np.minimum(cells.old.detail, cells.new.detail), 2))
    classes = _classes(busy, motion)
    is_noiseless = is_exact and cells.is_partly_identical(is_exact)
    usual = np.zeros((len(_LIMITS), _CLASSES)) if is_noiseless else _usual(measures, classes, busy, is_exact)
    if misses is not None:
        luma, *measures = (_lessened(each, misses) for each in (luma, *measures))
    score = _broad_score(luma, float(np.mean(usual[1, sampled(classes, 300)])), is_exact, slack)
    # A new thing's own edge is in only one of the pictures, and so is no excuse for it.
    colour_edges = np.minimum(cells.old.colour_edges, cells.new.colour_edges)
    colour_edges = np.maximum(colour_edges - _GENTLE_COLOUR_STEP, 0)
    for place, limit in enumerate(_LIMITS.values()):
        floor = limit.floor * (_EXACT_FLOOR if is_exact else 1)
        limits = _by_class(floor + limit.usual * usual[place], classes)
        if limit.busy and not is_exact:
            limits = limits + limit.busy * busy
        if limit.bleeds and not is_exact:
            limits = limits + limit.bleeds * colour_edges
        if slack is not None:
            limits += slack
        measures[place] = measures[place] * (1 / limits)
        np.maximum(score, np.abs(measures[place]), out=score)
    own = np.sqrt(cells.squares + 2 * (np.square(blue) + np.square(red)))
    own = np.maximum(own - _by_class(usual[-1], classes), own / 4)
    if cells.alpha is not None:
        score = np.maximum(score, near(cells.alpha) / (_EXACT_ALPHA_LIMIT if is_exact else _ALPHA_LIMIT))
        own = np.maximum(own, cells.alpha)
    sharpness = np.array([(each.detail, each.forms) for each in (cells.old, cells.new)])
    return CellScores(score, own, measures, sharpness, is_rough)


def raise_what_lasts(frames: Sequence[CellScores]) -> None:
    """Raise the scores of a difference that stays the same from frame to frame, as noise does not."""
    if len(frames) < _FEWEST_FRAMES:
        return
    # Each frame's say is limited, or one strong frame would pass for a lasting change.
    says = [1 / np.maximum(each.score, 1) / len(frames) for each in frames]
    for place, limit in enumerate(_LIMITS.values()):
        mean = np.abs(sum(each.measures[place] * say for each, say in zip(frames, says, strict=True)))
        floor, times = limit.lasting
        # In a picture that stands still the noise lasts too, so averaging gains little.
        sizes = sum(
            np.abs(sampled(each.measures[place])) * sampled(say)
            for each, say in zip(frames, says, strict=True)
        )
        stays = (float(sampled(mean).sum()) + 1e-3) / (float(np.sum(sizes)) + 1e-3)
        usual = quantile(sampled(mean), 0.6)
        lasting = mean / (_LASTING_MARGIN * max(floor + times * usual, _STILL_LIMIT * stays**2))
        found = np.nonzero(lasting > _WORTH_RAISING)
        for each in frames:
            shows = np.abs(each.measures[place][found]) > 0.6 * mean[found]
            each.score[found] = np.maximum(each.score[found], lasting[found] * shows)


def raise_what_flashes(frames: Sequence[CellScores]) -> None:
    """Raise the scores of a texture that differs in one frame far more than it does in the others."""
    if len(frames) < _FEWEST_FRAMES:
        return
    textures = [each.measures[-1] for each in frames]
    for each, texture in zip(frames, textures, strict=True):
        found = np.nonzero((texture > _FLASH) & (each.own > _FLASH_LEVELS))
        if not len(found[0]):
            continue
        usual = np.median([other[found] for other in textures], axis=0)
        # A cell that is flat in the other frames has no noise there to measure a passing edge's against.
        beyond = (texture[found] - usual) * (usual > _NO_NOISE)
        each.score[found] = np.maximum(each.score[found], beyond / _FLASH)


def motion_between(earlier: CellLooks, later: CellLooks) -> Plane:
    return near(cv2.absdiff(earlier.luma, later.luma))


def _without_bias(cells: Plane) -> Plane:
    """Converters round differently, which moves the whole picture by a level or two."""
    return cells - min(max(quantile(sampled(cells, 500), 0.5), -2), 2)


def _lessened(measure: Plane, by: Plane) -> Plane:
    lessened: Plane = measure * np.maximum(0, 1 - by / (np.abs(measure) + 1e-3))
    return lessened


def _complex(pairs: Plane) -> Plane:
    return pairs.view(np.complex64)[..., 0]


def _broad_score(luma: Plane, usual: float, is_exact: bool, slack: Plane | None) -> Plane:
    """Find a slight change over a large area, such as a vignette, whose edge is too soft to stand out."""
    limit = (0.8 if is_exact else 2.0) + 3 * usual
    mean = cv2.blur(np.clip(luma, -1.5 * limit, 1.5 * limit), (_BROAD_CELLS, _BROAD_CELLS))
    score: Plane = np.abs(mean) / (limit if slack is None else limit + slack)
    return score


def _classes(busy: Plane, motion: Plane | None) -> Plane:
    classes: Plane = np.minimum(np.log2(1 + 2 * busy) * 1.4, _BUSY_CLASSES - 1).astype(np.uint8)
    if motion is not None:
        moving = np.minimum(np.log2(1 + grown(motion)) * 0.7, _MOVING_CLASSES - 1).astype(np.uint8)
        classes += moving * _BUSY_CLASSES
    return classes


def _by_class(values: Plane, classes: Plane) -> Plane:
    return cv2.LUT(classes, np.resize(values, 256).astype(np.float32))


def _usual(measures: list[Plane], classes: Plane, busy: Plane, is_exact: bool) -> Plane:
    """Return each measure's usual size in each class."""
    sizes, kinds = np.stack([np.abs(sampled(each)) for each in measures]), sampled(classes).astype(np.intp)
    if not is_exact:
        # Two encodes with one setting agree until they stray, so agreement counts as ordinary noise.
        agree = sizes[-1] < 0.05
        sizes[:, agree] = _ORDINARY * np.minimum(0.3 + 0.7 * sampled(busy)[agree], 4)
    counts = np.bincount(kinds, minlength=_CLASSES)
    usual = np.repeat(np.minimum(sizes, 4).mean(axis=1, keepdims=True), _CLASSES, axis=1)
    for _ in range(3):
        # A real change must not pass for noise, so what stands out is clipped before each new estimate.
        clipped = np.minimum(sizes, (2.5 * usual + 0.1).take(kinds, axis=1))
        sums = np.array([np.bincount(kinds, each, _CLASSES) for each in clipped])
        beside = (sums @ _LIKENESS) / (counts @ _LIKENESS)
        usual = (sums + _CLASS_SAMPLES * beside) / (counts + _CLASS_SAMPLES)
        usual = np.minimum(usual, _MOST[:, :1] + _MOST[:, 1:] * usual[-1])
    return usual


def _likeness() -> Plane:
    moving, busy = np.divmod(np.arange(_CLASSES), _BUSY_CLASSES)
    likeness: Plane = np.exp(-1.5 * np.abs(busy - busy[:, None]) - np.abs(moving - moving[:, None]))
    return likeness


_LIKENESS = _likeness()
