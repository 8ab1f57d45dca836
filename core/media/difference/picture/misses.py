"""Says how far a fitted grade may miss each cell, from how far it misses the same old colour elsewhere.

A grade can be any function of colour, so no fit follows it exactly. But where the fit is at fault, it misses
a colour wherever that colour is, whereas new pixels lie in one place. Noise that the grade amplifies, and
tones that the old picture had clipped, go with the colour too.
"""

import cv2
import numpy as np

from core.media.difference.picture.cells import CellDifferences, grown, near
from core.media.difference.picture.planes import Plane

_STRIPS = 10  # A cell is judged by all but the two upright strips that are nearest to it.
_BINS = 16  # For each of red, green and blue.
_BESIDE = 0.15  # The say of the colours in the next bin.
_FEW_CELLS = 1.5  # A colour that fills fewer cells elsewhere is mostly unknown.
_MARGIN = 2.0  # A miss may be this many times the mean one for its colour.
_NOISE = 2.5  # In levels. So much is allowed for already.
_CLIPPED = 5  # A channel within this many levels of either end may have clipped.
# A miss as a share of how far the grade moves colours: at most, for an unknown colour and for a clipped one.
_MOST, _UNKNOWN, _UNCLIPPED = 0.8, 0.5, 0.3

_SPREAD = (_BESIDE ** np.square(np.arange(_BINS) - np.arange(_BINS)[:, None])).round(4).astype(np.float32)


def likely_misses(old_colours: Plane, graded: Plane, cells: CellDifferences, shift: float) -> Plane:
    """Return levels for each cell. `cells` is what the grade leaves, and `shift` how far it moves colours."""
    missed = np.maximum(np.abs(near(cells.luma)), cv2.magnitude(near(cells.blue), near(cells.red)))
    missed = np.minimum(missed, _MOST * shift)
    bins = old_colours.astype(np.intp) // (256 // _BINS)
    colours = (bins[..., 0] * _BINS + bins[..., 1]) * _BINS + bins[..., 2]
    across = (np.arange(missed.shape[1]) + 0.5) * _STRIPS / missed.shape[1]
    own = (across.astype(np.intp) * _BINS**3 + colours).ravel()
    nearest = (across - 0.5).astype(np.intp).clip(0, _STRIPS - 2) * _BINS**3 + colours
    total, count = (_elsewhere(own, each).take(nearest) for each in (missed.ravel(), None))
    usual = (_MARGIN * total + _FEW_CELLS * _UNKNOWN * shift) / (count + _FEW_CELLS)
    # Where the old picture had clipped, one colour stood for many, which the new one may tell apart again.
    is_unclipped = (_clips(old_colours) & ~_clips(graded)).any(axis=2)
    usual = np.maximum(usual - _NOISE, _UNCLIPPED * shift * is_unclipped)
    return grown(np.minimum(usual, _MOST * shift).astype(np.float32))


def _clips(colours: Plane) -> Plane:
    clips: Plane = (colours < _CLIPPED) | (colours > 255 - _CLIPPED)
    return clips


def _elsewhere(places: Plane, weights: Plane | None) -> Plane:
    """For each pair of neighbouring strips and each colour, sum the weights of like colours in the others."""
    sums = np.bincount(places, weights, _STRIPS * _BINS**3).astype(np.float32).reshape(_STRIPS, -1)
    others = (sums.sum(axis=0) - sums[1:] - sums[:-1]).reshape(-1, _BINS, _BINS, _BINS)
    for _ in range(3):
        others = np.moveaxis(others, 1, 3) @ _SPREAD
    return np.ravel(others)
