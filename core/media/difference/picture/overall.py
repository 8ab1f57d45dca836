"""Finds changes that lie thinly over the whole picture: its sharpness, its grain, or a slight shift.

Any estimate of noise would swallow these, so they are told from encoding noise by their form.
"""

from collections import Counter
from dataclasses import dataclass, field

import cv2
import numpy as np

from core.media.difference.picture.cells import CellDifferences, near, quantile, sampled, wide
from core.media.difference.picture.planes import CELL, PairTraits, Plane
from core.media.evidence.events import runs_of

_EDGES, _EDGE_SIDE = 150, 12  # How many of the strongest edges are looked at, and how many pixels of each.
_LEAST_SHIFT = 0.3  # In pixels.
_LEAST_BLUR, _LEAST_EXACT_BLUR = 0.07, 0.03  # In square pixels: half of the variance of the blur.
_RESCALED_BLUR = 0.25
_EXPLAINED = 0.2  # A real blur or shift explains at least this share of the difference at edges.
# Grain is all fine, whereas a codec also leaves blotches, which are more than this share of the difference.
_BLOTCHES = 0.105
_ROUNDING = 0.8  # Dither and rounding leave less than this, in levels.
_SLIGHTLY_OTHER_GRAIN = 1.25
_SLIGHT_GRAIN_DOUBT = "The grain differs a little, which may come from the encoding or from a denoise."
_NOISE_DIFFERS, _PERHAPS_GRAIN = "the noise or grain differs", "perhaps grain"
_GRAIN_DOUBT = "One version has much less grain, which may come from its encoding or from a denoise."


@dataclass
class OverallChanges:
    traits: PairTraits
    is_rescaled: bool
    _found: dict[int, str] = field(default_factory=dict)
    _compared: int = 0
    _grains: list[float] = field(default_factory=list)  # The new picture's, as a multiple of the old one's.

    def add(self, place: int, cells: CellDifferences, is_graded: bool) -> None:
        self._compared += 1
        if cells.is_partly_identical(self.traits.is_exact):
            return
        is_exact = self.traits.is_exact and not is_graded
        if said := self._at_edges(cells, is_exact) or self._in_flat_areas(cells, is_exact):
            self._found[place] = said

    def runs(self) -> list[tuple[int, int, str]]:
        """Return the first and last place of each change, and what it is."""
        sure = {place: said for place, said in self._found.items() if said != _PERHAPS_GRAIN}
        runs = []
        for first, last in runs_of(sure, 6):
            said = [sure[place] for place in range(first, last + 1) if place in sure]
            # A codec keeps grain in some frames and not in others, so a few frames prove nothing about it.
            is_chance = len(said) < min(self._compared / 2, 12) and all("grain" in each for each in said)
            if self.traits.is_exact or not is_chance:
                runs.append((first, last, Counter(said).most_common(1)[0][0]))
        return runs

    @property
    def doubt(self) -> str:
        unsure = sum(said == _PERHAPS_GRAIN for said in self._found.values())
        return _GRAIN_DOUBT if unsure > self._compared / 3 else ""

    @property
    def grain_doubt(self) -> str:
        """Say why a mild denoise cannot be ruled out, if it cannot."""
        apart = np.abs(np.log(self._grains)) > np.log(_SLIGHTLY_OTHER_GRAIN)
        return _SLIGHT_GRAIN_DOUBT if apart.sum() > self._compared / 4 else ""

    def _at_edges(self, cells: CellDifferences, is_exact: bool) -> str:
        edges = _edge_patches(cells)
        if edges is None:
            return ""
        shift, shift_share, blur, blur_share = _fit_edges(*edges)
        if shift > _LEAST_SHIFT and shift_share > 2 * _EXPLAINED:
            return "shifted slightly"
        least = _LEAST_EXACT_BLUR if is_exact else _RESCALED_BLUR if self.is_rescaled else _LEAST_BLUR
        if abs(blur) > least and blur_share > _EXPLAINED:
            return "softer" if blur > 0 else "sharper"
        return ""

    def _in_flat_areas(self, cells: CellDifferences, is_exact: bool) -> str:
        old, new, texture = (
            sampled(near(cells.old.detail)),
            sampled(near(cells.new.detail)),
            sampled(cells.texture),
        )
        both = old + new
        low, middle = quantile(both, 0.1), quantile(both, 0.6)
        flat = (both >= low) & (both <= middle)
        before, now, differs = (float(each[flat].mean()) for each in (old, new, texture))
        rougher, smoother = max(before, now), min(before, now)
        said = "more noise or grain" if now > before else "less noise or grain"
        if is_exact:
            if np.mean(texture > _ROUNDING) < 0.03:
                return ""
            return said if rougher > 1.3 * smoother + 0.1 else _NOISE_DIFFERS
        self._grains.append((now + 0.1) / (before + 0.1))
        if rougher < 1.2:
            return ""
        blotches = float(np.abs(sampled(near(cells.luma - wide(cells.luma))))[flat].mean())
        is_fine = blotches < _BLOTCHES * differs
        if rougher < 1.3 * smoother:
            return _NOISE_DIFFERS if is_fine and differs > 1.7 * rougher else ""
        if self.traits.keep_grain[now < before] and not self.is_rescaled:
            return said
        if is_fine and rougher > (4 if now < before else 2.5) * smoother:
            return said
        if now > before and blotches < 0.8 * _BLOTCHES * differs:
            return said
        return _PERHAPS_GRAIN if rougher > 2.5 * smoother else ""


def _edge_patches(cells: CellDifferences) -> tuple[Plane, Plane] | None:
    """Return squares of each picture from around its strongest edges, or None if these are in few places."""
    margin = 2
    strength = np.minimum(cells.old.detail, cells.new.detail)[margin:-margin, margin:-margin]
    if strength.size < _EDGES:
        return None
    # The strongest of each tile is taken, so that one retouch cannot speak for the whole picture.
    side = int(np.sqrt(strength.size / _EDGES))
    rows, columns = strength.shape[0] // side, strength.shape[1] // side
    squares = strength[: rows * side, : columns * side].reshape(rows, side, columns, side)
    tiles = squares.swapaxes(1, 2).reshape(rows * columns, side * side)
    chosen = np.flatnonzero(tiles.max(axis=1) > 0.8)
    if len(chosen) < _EDGES / 5:
        return None
    (row, column), (down, across) = np.divmod(chosen, columns), np.divmod(tiles[chosen].argmax(axis=1), side)
    tops, lefts = ((each + margin - 1) * CELL for each in (row * side + down, column * side + across))
    old, new = (
        np.lib.stride_tricks.sliding_window_view(each.pixels, (_EDGE_SIDE, _EDGE_SIDE))[tops, lefts]
        for each in (cells.old, cells.new)
    )
    return old, new


def _fit_edges(old: Plane, new: Plane) -> tuple[float, float, float, float]:
    """A shift differs by the picture's slope and a blur by its curvature. Return their sizes and shares."""
    before, now = (
        cv2.GaussianBlur(each.reshape(-1, _EDGE_SIDE).astype(np.float32), (3, 3), 0).reshape(each.shape)
        for each in (old, new)
    )
    mean, inner = (before + now) / 2, np.s_[:, 2:-2, 2:-2]
    left, right, above, below = (
        mean[:, 2:-2, 1:-3],
        mean[:, 2:-2, 3:-1],
        mean[:, 1:-3, 2:-2],
        mean[:, 3:-1, 2:-2],
    )
    differs = (now - before)[inner]
    # Each square has an equal say, however much it differs.
    say = 1 / (np.square(differs).mean(axis=(1, 2), keepdims=True) + 1)
    total = float((say * np.square(differs)).sum()) + 1e-6

    def fitted(term: Plane) -> tuple[float, float]:
        together = float((say * term * differs).sum())
        size = together / (float((say * np.square(term)).sum()) + 1e-6)
        return size, size * together / total

    (across, across_share), (down, down_share) = fitted((right - left) / 2), fitted((below - above) / 2)
    return (
        float(np.hypot(across, down)),
        across_share + down_share,
        *fitted(left + right + above + below - 4 * mean[inner]),
    )
