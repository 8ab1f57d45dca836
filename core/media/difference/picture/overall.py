"""Finds changes that lie thinly over the whole picture: its sharpness, its grain, or a slight shift."""

import numpy as np

from core.media.difference.picture.cells import CellDifferences, sampled

NOISE_DIFFERS = "the noise or grain differs"


def overall_change(cells: CellDifferences, is_exact: bool, is_rescaled: bool) -> str:
    """Return what differs all over, or an empty string."""
    old, new = sampled(cells.old.detail), sampled(cells.new.detail)
    texture = np.sqrt(np.maximum(sampled(cells.squares) - np.square(sampled(cells.luma)), 0))
    both = old + new
    edges = both >= np.quantile(both, 0.95)
    sharpness = (new[edges].mean() + 0.5) / (old[edges].mean() + 0.5)
    if abs(np.log(sharpness)) > (0.08 if is_exact else 0.35):
        return "sharper" if sharpness > 1 else "softer"
    if is_exact and np.quantile(texture, 0.7) > 0.8:
        return NOISE_DIFFERS
    return ""
