"""Takes a grade, a softening or a slight reframing out of the new reel, once a first route shows it.

In a slow shot any of these differs more than neighbouring frames do, and would pull the match off its frame.
"""

from dataclasses import replace

import cv2
import numpy as np

from core.media.difference.matching.reel import (
    Bytes,
    Floats,
    Places,
    TinyReel,
    edges_of,
    explained_distances,
    products,
)
from core.media.difference.matching.route import NOWHERE

_SAMPLES = 12
_REACH = np.arange(-2, 3)  # The route may itself be this many frames out.
# The share of the distance that a correction may leave. One shot alone is weaker evidence than all of them.
_WORTHWHILE, _WORTHWHILE_IN_A_SHOT = 0.93, 0.75
_LEAST_GAIN = 0.002


def corrected(route: Places, old: TinyReel, new: TinyReel) -> TinyReel:
    """Return `new` made as like `old` as its looks allow, or `new` itself if nothing needs correcting."""
    grey, shots = new.grey.copy(), list(new.each_shot())
    parts = [(np.arange(len(new)), _WORTHWHILE), *((each, _WORTHWHILE_IN_A_SHOT) for each in shots)]
    for part, worthwhile in parts[: None if len(shots) > 1 else 1]:
        rows = part[(route[part] != NOWHERE) & new.exists[part] & old.exists[route[part]]]
        if len(rows) < _SAMPLES:
            continue
        rows = rows[np.linspace(0, len(rows) - 1, _SAMPLES).astype(int)]
        samples = replace(new, grey=grey[rows], colour=new.colour[rows])
        amounts = _fitted(samples, old, route[rows])
        tried = replace(samples, grey=_applied(amounts, samples.grey, samples.colour))
        before, after = (_distance(each, old, route[rows]) for each in (samples, tried))
        if after < min(worthwhile * before, before - _LEAST_GAIN):
            grey[part] = _applied(amounts, grey[part], new.colour[part])
    return new if np.array_equal(grey, new.grey) else replace(new, grey=grey)


def _distance(samples: TinyReel, old: TinyReel, places: Places) -> float:
    near = (places[:, None] + _REACH).clip(0, len(old) - 1)
    return float(
        np.mean([each.min() for each in explained_distances(old, near, samples, np.arange(len(near)))])
    )


def _applied(amounts: Floats, greys: Bytes, colours: Bytes) -> Bytes:
    results = np.empty_like(greys)
    for place, (grey, colour) in enumerate(zip(greys, colours, strict=True)):
        results[place] = (grey + np.einsum("t,tyx->yx", amounts, _terms(grey, colour)) + 0.5).clip(0, 255)
    return results


def _terms(picture: Bytes, colour: Bytes) -> Floats:
    """Return the pictures that, added in some amounts, amount to a grade, a blur, a shift or a zoom."""
    grey = picture.astype(np.float32)
    height, width = grey.shape
    down, across = np.gradient(grey)
    y, x = np.linspace(-1, 1, height)[:, None], np.linspace(-1, 1, width)
    red, green, blue = np.moveaxis(cv2.resize(colour, (width, height)).astype(np.float32), 2, 0)
    tones = [np.maximum(0, grey - level) for level in (0, 24, 56, 100, 150, 200)]
    moves = [across, across * x, down, down * y, grey - cv2.blur(grey, (3, 3))]
    return np.array([np.ones_like(grey), *tones, red - green, blue - green, *moves], np.float32)


def _fitted(samples: TinyReel, old: TinyReel, places: Places) -> Floats:
    """Return the amounts of the terms that bring the samples' detail nearest to that of their old frames."""
    terms, misfits = [], []
    for index, place in enumerate(places):
        # Each sample may also be a little early or late, which must not be taken for a reframing.
        shot = old.shot_around(place)
        earlier, later = np.clip(place + _REACH[[0, -1]], shot[0], shot[-1])
        in_time = np.zeros((_SAMPLES, old.grey[0].size), np.float32)
        in_time[index] = _band(old.grey[later].astype(np.float32) - old.grey[earlier])
        terms.append(np.vstack([*map(_band, _terms(samples.grey[index], samples.colour[index])), in_time]))
        misfits.append(_band(old.grey[place].astype(np.float32) - samples.grey[index]))
    table, misfit = np.hstack(terms), np.concatenate(misfits)
    left, amounts = misfit, np.zeros(len(table), np.float32)
    for _ in range(6):
        # Cells that fit badly count for less each time, so that a retouch is not taken for a grade.
        weighted = table / (1 + (left / (np.median(np.abs(left)) + 0.2)) ** 2)
        normal = products(weighted, table) + np.eye(len(table))
        amounts = np.linalg.solve(normal, np.einsum("an,n", weighted, misfit)).astype(np.float32)
        left = misfit - np.einsum("a,an", amounts, table)
    return amounts[:-_SAMPLES]


def _band(picture: Floats) -> Floats:
    # A little of the plain picture keeps the whole brightness in place.
    return (edges_of(picture) + 0.02 * picture).ravel()
