"""Measures colours, highlights and the lit side of a thing straight from the pixels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from core.media.colour.curves import Floats
from core.media.pixels import WHOLE_PICTURE, Box

NEUTRALS = ("black", "grey", "white")
# Pairs of colours that a different light, or a different viewer, may confuse.
_NEAR = [
    ("black", "grey"),
    ("grey", "white"),
    ("brown", "orange"),
    ("brown", "yellow"),
    ("orange", "yellow"),
    ("red", "orange"),
    ("red", "brown"),
    ("red", "pink"),
    ("pink", "purple"),
    ("cyan", "blue"),
    ("cyan", "green"),
]
_PATCH = 64
# How far in RGB (0 to 1) a pixel must be from everything round a box to be part of the thing in it.
_APART = 0.07


def near_colours(colour: str) -> set[str]:
    return {other for pair in _NEAR if colour in pair for other in pair} - {colour}


def colour_shares(rgb: Floats) -> dict[str, float]:
    """Return each colour name's share of the pixels (n by 3, from 0 to 1), largest first."""
    strip = Image.fromarray((rgb[None] * 255).astype(np.uint8)).convert("HSV")
    hue, saturation, value = (np.asarray(strip)[0] / 255).T
    hue = hue * 360
    neutral = (saturation < 0.2) | (saturation * value < 0.05)
    rules = [
        (neutral & (value < 0.2), "black"),
        (neutral & (value > 0.75), "white"),
        (neutral, "grey"),
        (((hue < 14) | (hue >= 340)) & (saturation < 0.45) & (value > 0.7), "pink"),
        ((hue < 14) | (hue >= 340), "red"),
        ((hue < 42) & (value > 0.7) & (saturation > 0.55), "orange"),
        (hue < 42, "brown"),
        (hue < 70, "yellow"),
        (hue < 162, "green"),
        (hue < 197, "cyan"),
        (hue < 255, "blue"),
        (hue < 310, "purple"),
    ]
    named = np.select([rule for rule, _ in rules], [name for _, name in rules], "pink")
    names, counts = np.unique(named, return_counts=True)
    return {str(names[index]): float(counts[index] / len(named)) for index in np.argsort(-counts)}


def small_copy(image: Image.Image, box: Box | None = None) -> Floats:
    region = pixel_region(image, box) if box else None
    small = image.resize((_PATCH, _PATCH), Image.Resampling.BOX, region)
    return np.asarray(np.asarray(small) / 255, np.float32)


def pixel_region(image: Image.Image, box: Box) -> tuple[int, int, int, int]:
    """Convert a box to a region of at least one pixel inside the picture."""
    left = min(int(box.left * image.width), image.width - 1)
    top = min(int(box.top * image.height), image.height - 1)
    right = max(left + 1, round(box.right * image.width))
    bottom = max(top + 1, round(box.bottom * image.height))
    return left, top, right, bottom


def inside(boxes: list[Box], frame: Box | None = None) -> NDArray[np.bool_]:
    """Mark the cells of a small copy of `frame` (by default the whole picture) that lie in any box."""
    frame = frame or WHOLE_PICTURE
    across, down = np.meshgrid(
        np.linspace(frame.left, frame.right, _PATCH), np.linspace(frame.top, frame.bottom, _PATCH)
    )
    covered = np.zeros((_PATCH, _PATCH), dtype=bool)
    for box in boxes:
        covered |= (across >= box.left) & (across <= box.right) & (down >= box.top) & (down <= box.bottom)
    return covered


@dataclass(frozen=True)
class Paint:
    """The surface of one thing."""

    colours: dict[str, float]
    glints: bool  # it has a highlight far brighter than the rest of it
    lean: float  # how much brighter its left is than its right, from -1 to 1

    @property
    def main_colour(self) -> str:
        return next(iter(self.colours))


def paint_of(image: Image.Image, box: Box, others: list[Box]) -> Paint:
    """Measure the surface of the thing in `box`. `others` are boxes of things that may hide part of it."""
    patch = small_copy(image, box)
    down, across = np.mgrid[-1 : 1 : _PATCH * 1j, -1 : 1 : _PATCH * 1j]
    body = across**2 + down**2 < 0.75
    corners = patch[(abs(across) > 0.93) & (abs(down) > 0.93)]
    stands_out = np.linalg.norm(patch[:, :, None] - corners, axis=-1).min(-1) > _APART
    for narrower in (~inside(others, box), stands_out):
        if (body & narrower).sum() > 0.3 * body.sum():
            body &= narrower
    light = patch.mean(-1)
    left, right = (
        float(np.median(light[side])) if side.any() else 0.0
        for side in (body & (across < -0.2), body & (across > 0.2))
    )
    return Paint(
        colours=_own_colours(colour_shares(patch[body])),
        glints=bool(np.percentile(light[body], 99.7) - np.percentile(light[body], 90) > 0.15),
        lean=(left - right) / (left + right) if left and right else 0.0,
    )


def is_shade(image: Image.Image, box: Box, others: list[Box]) -> bool:
    """Return whether a box holds only a shadow: evenly darkened ground. A solid is shaded unevenly."""
    across, down = (box.right - box.left) / 4, (box.bottom - box.top) / 4
    frame = Box(
        left=max(box.left - across, 0),
        top=max(box.top - down, 0),
        right=min(box.right + across, 1),
        bottom=min(box.bottom + down, 1),
    )
    patch, clear, within = small_copy(image, frame), ~inside(others, frame), inside([box], frame)
    held, around = patch[clear & within], patch[clear & ~within]
    if min(len(held), len(around)) < _PATCH:
        return False
    ground = np.median(around, axis=0) + 0.01
    kept = (held + 0.01) / ground  # how much of the ground's light is left, in each channel
    level = kept.mean(-1)
    foreign = (np.ptp(kept, axis=-1) > 0.15) | (level > 1.1)
    dark = level[~foreign & (level < 0.9)]
    if foreign.mean() > 0.1 or len(dark) < 0.2 * len(held):
        return False
    low, high = np.percentile(dark, (15, 70))
    return bool(high - low < 0.06)


def is_isolated(image: Image.Image) -> bool:
    """Return whether one light, even colour fills the edges and much of the rest, as in a cut-out."""
    small = small_copy(image)
    edge = np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]])
    backdrop = np.median(edge, axis=0)
    at_edge, in_all = ((np.linalg.norm(each - backdrop, axis=-1) < _APART).mean() for each in (edge, small))
    # A dark edge may only be an unlit part of a real place.
    return bool(at_edge >= 0.8 and in_all >= 0.3 and backdrop.mean() >= 0.5)


def _own_colours(shares: dict[str, float]) -> dict[str, float]:
    """Favour the lit colours, since shadow turns orange to brown and greys part of any coloured thing."""
    for lit, shaded in (("orange", "brown"), ("white", "grey"), ("pink", "red")):
        if shares.get(lit, 0) >= 0.35:
            shares = {**shares, lit: shares[lit] + shares.get(shaded, 0)}
            shares.pop(shaded, None)
    weighed = {name: share * (0.5 if name in NEUTRALS else 1) for name, share in shares.items()}
    total = sum(weighed.values())
    return {name: share / total for name, share in sorted(weighed.items(), key=lambda pair: -pair[1])}
