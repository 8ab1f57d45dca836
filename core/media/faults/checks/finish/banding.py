"""Finds visible steps in a gradient.

Compression leaves staircases too, but theirs fall on any level. Those of lost bits keep to even steps.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import median
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from core.media.evidence.model import Evidence
from core.media.faults.check import PictureCheck, graph
from core.media.faults.checks.finish.comb import fit_comb
from core.media.faults.checks.finish.drawn import steps_like_paint
from core.media.faults.checks.finish.looks import SparseLooks
from core.media.faults.checks.finish.treads import find_treads, level_pixels
from core.media.faults.model import Certainty, FigureGraph, Suspect
from core.media.faults.specimen import Grey, Specimen
from core.media.info import MediaInfo
from core.media.pixels import WHOLE_PICTURE, Box

_TARGET = "banding"
_LEAST_SIDE = 64
_LINES = 24  # How many rows are searched for treads, and as many columns.
_RIPPLE, _COLOUR_RIPPLE = 1, 2  # Compression leaves a band this many levels uneven.
_LIKE_STEP = 0.25  # Steps are alike if they differ by less than this share.
# Cel shading and flat illustration have fewer even tones. Four bits may leave a whole sky only four.
_FEWEST_BANDS, _FEWEST_AT_FOUR_BITS, _FOUR_BITS = 5, 4, (15.5, 19.5)
_MOST_DRAWN_TONES = 8  # Nobody draws more tones than this in one even run.
# Where the whole picture keeps to steps, a little staircase is enough to show that they can be seen.
_PLAIN_COMB = 1.9  # A comb's teeth times its evenness.
_LEAST_SHARE = 0.002
# Where only the staircases do, they must cover more of the picture than compression's ever do.
_EVEN_TREADS, _LEAST_SHARE_ALONE = 0.85, 0.035
_FAINT = 0.6  # The strength of bands that keep an alarm going, or that a strict check raises.
_DITHERED = 0.07  # Dither makes about a sixth of its pixels into dots.
_MOST_MISSED = 3
_MOST_PUT_OFF = 2  # Banding lasts, so this many looks are put off, and made only if the next finds some.
_TREAD = np.dtype([(name, np.float64) for name in ("step", "level", "area", *Box.model_fields)])


@dataclass(frozen=True)
class _Bands:
    strength: float  # They are plain to see from 1 up.
    step: float
    count: int
    region: Box | None


@dataclass(frozen=True)
class _Look:
    place: int
    grey: Grey
    tiny: Grey
    colour: NDArray[np.uint8]


class Banding(PictureCheck):
    targets = (_TARGET,)

    def __init__(self, info: MediaInfo) -> None:
        super().__init__(info)
        self._looks = SparseLooks(info)
        self._found: dict[int, _Bands] = {}
        self._put_off: list[_Look] = []
        self._is_watchful = True  # No look is put off at the start, or after one that found bands.

    def why_not(self, target: str) -> str:
        return "the picture is too small" if min(self.info.width, self.info.height) < _LEAST_SIDE else ""

    def see(self, specimen: Specimen) -> None:
        if not self._looks.include(specimen.place) or min(specimen.grey.shape) < _LEAST_SIDE:
            return
        look = _Look(specimen.place, specimen.grey, specimen.tiny, specimen.colour)
        if not self._is_watchful and len(self._put_off) < _MOST_PUT_OFF and look.place < self.info.frames - 1:
            self._put_off.append(look)
            return
        bands = _bands_in(look)
        self._is_watchful = bands is not None and not _is_dithered(specimen.luma.plane, bands)
        if bands and self._is_watchful:
            self._found |= {each.place: found for each in self._put_off if (found := _bands_in(each))}
            self._found[look.place] = bands
        self._put_off.clear()

    def finish(self, evidence: Evidence | None) -> Iterator[Suspect | FigureGraph]:
        for run in self._looks.runs(self._found, _MOST_MISSED):
            seen = [self._found[place] for place in run]
            plain = [each for each in seen if each.strength >= 1]
            certainty: Certainty = "likely" if plain else "faint"
            if regions := [each.region for each in plain or seen if each.region]:
                figure = f"steps of {median(each.step for each in plain or seen):.0f} levels"
                yield self.suspect(_TARGET, *self._looks.stretch(run), certainty, figure, Box.around(regions))
        steps = {place: each.step for place, each in self._found.items()}
        yield graph(_TARGET, "Step between bands", "levels", self._looks.for_each_frame(steps))


def _bands_in(look: _Look) -> _Bands | None:
    treads = _treads(look.grey, _RIPPLE)
    candidates = [
        _in_one_part(treads),
        _in_whole_picture(look.tiny, _RIPPLE, treads),
        *(_in_whole_picture(cast(Grey, channel), _COLOUR_RIPPLE) for channel in cv2.split(look.colour)),
    ]
    found = [each for each in candidates if each and each.strength >= _FAINT]
    if not found:
        return None
    bands = max(found, key=lambda each: (min(each.strength, 1), each.step))
    is_drawn = bands.count <= _MOST_DRAWN_TONES and steps_like_paint(look.colour)
    return replace(bands, strength=_FAINT) if is_drawn else bands


def _in_one_part(treads: NDArray[np.void]) -> _Bands | None:
    """Compression is rougher with colour, so only staircases in brightness are believed by themselves."""
    if treads["area"].sum() < _FAINT * _LEAST_SHARE_ALONE:
        return None
    comb = fit_comb(np.bincount(treads["level"].round().astype(int), treads["area"], 256))
    # The bands at the two ends of a staircase are not treads.
    if comb.evenness < _EVEN_TREADS or comb.teeth + 2 < _FEWEST_BANDS:
        return None
    share, region = _extent(treads, comb.step)
    return _Bands(share / _LEAST_SHARE_ALONE, comb.step, comb.teeth + 2, region)


def _in_whole_picture(picture: Grey, ripple: int, treads: NDArray[np.void] | None = None) -> _Bands | None:
    comb = fit_comb(cv2.calcHist([picture], [0], level_pixels(picture, ripple), [256], [0, 256]).ravel())
    strength = comb.teeth * comb.evenness / _PLAIN_COMB
    fewest = _FEWEST_AT_FOUR_BITS if _FOUR_BITS[0] < comb.step < _FOUR_BITS[1] else _FEWEST_BANDS
    if strength < _FAINT or comb.teeth < fewest:
        return None
    share, region = _extent(_treads(picture, ripple) if treads is None else treads, comb.step)
    return _Bands(min(strength, max(_FAINT, share / _LEAST_SHARE)), comb.step, comb.teeth, region)


def _treads(picture: Grey, ripple: int) -> NDArray[np.void]:
    """Return a table of the treads in some rows and columns, with their places as shares of the picture."""
    tables = []
    for view, (start, before, end, after) in (
        (picture, ("left", "top", "right", "bottom")),
        (picture.T, ("top", "left", "bottom", "right")),
    ):
        gap = len(view) // _LINES
        lines = np.ascontiguousarray(view[gap // 2 :: gap])
        found, (count, length) = find_treads(lines, ripple), lines.shape
        table = np.empty(len(found.step), _TREAD)
        table["step"], table["level"], table["area"] = found.step, found.level, found.length / lines.size
        table[start], table[end] = found.start / length, (found.start + found.length) / length
        table[before], table[after] = found.line / count, (found.line + 1) / count
        tables.append(table)
    return np.concatenate(tables)


def _is_dithered(plane: Grey, bands: _Bands) -> bool:
    """Return whether most rows are dotted with the next level, which a smaller copy does not show."""
    (rows, columns), box = plane.shape, bands.region or WHOLE_PICTURE
    crop = plane[
        int(box.top * rows) : int(box.bottom * rows) + 1,
        int(box.left * columns) : int(box.right * columns) + 1,
    ]
    rises = np.diff(crop[:: len(crop) // _LINES | 1].astype(np.int16))
    into, out = rises[:, :-1], rises[:, 1:]
    is_dot = (np.abs(into + out) <= _RIPPLE) & (np.abs(into) > _RIPPLE) & (np.abs(out) > _RIPPLE)
    is_dot &= np.abs(into) <= (1 + _LIKE_STEP) * bands.step
    return bool(is_dot.size and np.quantile(is_dot.mean(axis=1), 0.5) > _DITHERED)


def _extent(treads: NDArray[np.void], step: float) -> tuple[float, Box | None]:
    """Return the share of the picture that is in treads of this step, and where they are."""
    alike = treads[np.abs(treads["step"] - step) <= _LIKE_STEP * step]
    if not len(alike):
        return 0.0, None
    # A stray tread far from the rest must not stretch the box.
    left, top = (float(np.quantile(alike[side], 0.02)) for side in ("left", "top"))
    right, bottom = (float(np.quantile(alike[side], 0.98)) for side in ("right", "bottom"))
    return float(alike["area"].sum()), Box(left=left, top=top, right=right, bottom=bottom)
