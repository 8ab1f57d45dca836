"""Finds the patches of one frame that have the colour which renderers give to a missing texture."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from core.media.faults.model import Certainty
from core.media.pixels import WHOLE_PICTURE, Box

Picture = NDArray[Any]

# Hues are OpenCV's, in steps of two degrees. Saturation and value run from 0 to 255.
_MAGENTA_HUE = 150
_OTHER_PURE_HUES = (90, 60, 30)  # Cyan, green and yellow, which colour bars and test cards also have.
_EXACT_HUE = 2  # Red and blue are equal, but for compression.
_LIT_HUE = 7  # Warm or cool light moves the hue this far.
_WIDEST_HUE = 10
_VIOLET_HUE = 146  # Many flowers and dyes are bluer than this, but they all reflect a little green.
# The surface reflects no green. A sheen or a tone-mapped highlight adds some, and a pale view adds more.
_NONE_AT_ALL, _NO_GREEN, _LITTLE_GREEN, _SOME_GREEN = 245, 225, 175, 115
_WITHOUT_SHEEN = 0.08  # At least this share of a glossy surface shows its own colour.
_BLENDED_GREEN = 170  # Compression mixes this much from the surroundings into a small patch.
_DARKEST_WORLD, _DARKEST, _WELL_LIT = 14, 40, 100

# Areas are in samples of the 256 × 144 picture. A block of 24 pixels at 1080p has about nine.
_LEAST_AREA, _UNMISTAKABLE_AREA = 4, 30
_WORLD_SHARE = 0.3
_MOST_PATCHES = 4
_LEAST_PURITY, _NEARBY = 0.6, 3
_GRAPHIC_FLATNESS = 0.7
_SQUARE, _WIDE_SQUARE = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)


@dataclass(frozen=True)
class Patch:
    box: Box
    share: float  # of the picture
    colour: tuple[int, ...]  # the median red, green and blue
    certainty: Certainty


def magenta_patches(rgb: Picture) -> list[Patch]:
    """Return the largest patches of the small picture that may be missing textures."""
    if _is_lit_by_magenta(rgb):
        return [Patch(WHOLE_PICTURE, 1.0, _medians(rgb, None), "likely")]
    if not _has_purple(rgb):
        return []
    hsv = cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV)
    magenta = _near_hue(hsv, _MAGENTA_HUE, _WIDEST_HUE, _SOME_GREEN)
    if cv2.countNonZero(magenta) < _LEAST_AREA or not _has_a_core(hsv, magenta):
        return []
    # Growing the mask joins the squares of a chequer, and leaves room around each patch to see its edge.
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(magenta, _WIDE_SQUARE))
    areas = np.bincount(labels[magenta > 0])
    patches = []
    for label in np.argsort(-areas)[:_MOST_PATCHES]:
        if areas[label] < _LEAST_AREA:
            break
        left, top, width, height = stats[label, :4]
        window = np.s_[top : top + height, left : left + width]
        around = labels[window] == label
        inside = (around & (magenta[window] > 0)).view(np.uint8)
        if certainty := _judge(rgb, hsv, window, inside, around):
            x, y, across, down = cv2.boundingRect(inside)
            rows, columns = magenta.shape
            x, y = x + left, y + top
            box = Box(left=x / columns, top=y / rows, right=(x + across) / columns, bottom=(y + down) / rows)
            patches.append(Patch(box, areas[label] / magenta.size, _medians(rgb[window], inside), certainty))
    return patches


def _is_lit_by_magenta(rgb: Picture) -> bool:
    """A missing sky lights the scene with no green. The hue then varies with each surface's own colour."""
    red, green, blue = cv2.mean(rgb)[:3]
    weaker = min(red, blue)
    if weaker < max(_DARKEST_WORLD, max(red, blue) / 2) or green > weaker / 6:
        return False
    return min(_medians(rgb, None)[::2]) >= _DARKEST_WORLD / 2  # It is not a magenta thing on black.


def _has_purple(rgb: Picture) -> bool:
    """Clear most frames cheaply. Even pale magenta has half as much again of red and blue as of green."""
    red, green, blue = cv2.split(rgb[::2])
    excess = cv2.addWeighted(cv2.min(red, blue), 1, green, -1.5, -_DARKEST / 4)
    return cv2.countNonZero(excess) >= _LEAST_AREA / 2


def _has_a_core(hsv: Picture, magenta: Picture) -> bool:
    """Return whether enough samples are vivid or exact in hue to be worth a closer look."""
    counts = cv2.calcHist([hsv], [0, 1], magenta, [180, 51], [0, 180, 0, 255 + 1])
    vivid = counts[_MAGENTA_HUE - _LIT_HUE : _MAGENTA_HUE + _LIT_HUE + 1, _LITTLE_GREEN // 5 - 1 :]
    exact = counts[_MAGENTA_HUE - _EXACT_HUE : _MAGENTA_HUE + _EXACT_HUE + 1]
    return bool(vivid.sum() >= _LEAST_AREA / 2 or exact.sum() >= _UNMISTAKABLE_AREA / 2)


def _judge(
    rgb: Picture, hsv: Picture, window: tuple[slice, slice], inside: Picture, around: Picture
) -> Certainty | None:
    area = cv2.countNonZero(inside)
    is_large = area >= _UNMISTAKABLE_AREA
    hue, saturation, value = _medians(hsv[window], inside)
    if not is_large:
        if saturation < _BLENDED_GREEN or hue < _VIOLET_HUE:
            return None
        hue, saturation, value = _medians(hsv[window], _heart(rgb[window], inside))
    is_exact, is_bright = abs(hue - _MAGENTA_HUE) <= _EXACT_HUE, value >= _WELL_LIT
    if abs(hue - _MAGENTA_HUE) > _LIT_HUE or not _stands_alone(hsv, window, inside, hue):
        return None
    # The less else there is to go on, the more completely the green has to be missing.
    needed = _LITTLE_GREEN if is_exact or (is_large and hue >= _VIOLET_HUE) else _NO_GREEN
    needed = _NONE_AT_ALL if hue < _VIOLET_HUE else needed
    is_dim = not is_bright and not (is_exact and is_large and saturation >= _NO_GREEN)
    if saturation < needed or is_dim or _is_test_card(hsv, area):
        return "faint" if is_large or (is_bright and saturation >= _LITTLE_GREEN) else None
    if area >= _WORLD_SHARE * hsv[..., 0].size:
        return "likely"
    if not _has_hard_edge(rgb[window], inside, around):
        return "likely" if is_exact and is_large and _is_even(hsv[window], inside, value) else "faint"
    is_plain = is_exact and is_large and is_bright and _reflects_no_green(hsv[window], inside)
    return "certain" if is_plain and _is_solid(inside) and not _is_graphic(rgb) else "likely"


def _stands_alone(hsv: Picture, window: tuple[slice, slice], inside: Picture, hue: int) -> bool:
    """A petal only passes through magenta on its way from pink to purple, and has more of those about it."""
    near = hsv[tuple(slice(max(0, each.start - _NEARBY), each.stop + _NEARBY) for each in window)]
    purplish = cv2.countNonZero(_near_hue(near, _MAGENTA_HUE, 2 * _WIDEST_HUE, _SOME_GREEN))
    # Compression gives the rim of a small patch every hue, so its own samples are not held against it.
    area = cv2.countNonZero(inside)
    alike = cv2.countNonZero(_near_hue(near, hue, _LIT_HUE - _EXACT_HUE, _SOME_GREEN))
    return (alike if area >= _UNMISTAKABLE_AREA else area) >= _LEAST_PURITY * purplish


def _near_hue(hsv: Picture, hue: int, reach: int, saturation: int) -> Picture:
    return cv2.inRange(hsv, (hue - reach, saturation, _DARKEST), (hue + reach, 255, 255))


def _levels_below(picture: Picture, channel: int, mask: Picture | None) -> Picture:
    """Return how many of the masked samples are at or below each level."""
    return cv2.calcHist([picture], [channel], mask, [256], [0, 256]).cumsum()


def _medians(picture: Picture, mask: Picture | None) -> tuple[int, ...]:
    counts = (_levels_below(picture, channel, mask) for channel in range(3))
    return tuple(int(each.searchsorted(each[-1] / 2)) for each in counts)


def _strength(rgb: Picture) -> Picture:
    """Return how much magenta each sample has."""
    red, green, blue = cv2.split(rgb)
    return cv2.subtract(cv2.min(red, blue), green)


def _heart(rgb: Picture, inside: Picture) -> Picture:
    """Return the strongest samples of a small patch. Compression mixes the rest with their surroundings."""
    strength = _strength(rgb) * inside
    heart: Picture = (strength >= 0.85 * strength.max()).view(np.uint8)
    return heart


def _has_hard_edge(rgb: Picture, inside: Picture, around: Picture) -> bool:
    """A surface stops at its outline, while neon and coloured light fade away."""
    strength = _strength(rgb)
    rim, beyond = inside - cv2.erode(inside, _SQUARE), around.view(np.uint8) - cv2.dilate(inside, _SQUARE)
    return cv2.mean(strength, beyond)[0] < cv2.mean(strength, rim)[0] / 2


def _is_even(hsv: Picture, inside: Picture, median: int) -> bool:
    """A blurred surface is still evenly bright, while a glow has a core far brighter than the rest."""
    counts = _levels_below(hsv, 2, inside)
    return bool(median >= 0.8 * counts.searchsorted(0.95 * counts[-1]))


def _reflects_no_green(hsv: Picture, inside: Picture) -> bool:
    """A dye's green is all over the surface. A sheen's is only where the surface mirrors something bright."""
    counts = _levels_below(hsv, 1, inside)
    return bool(counts.searchsorted((1 - _WITHOUT_SHEEN) * counts[-1]) >= _NO_GREEN)


def _is_solid(inside: Picture) -> bool:
    """Most of a surface is away from its outline, which is not so for lettering and tubes."""
    return cv2.countNonZero(cv2.erode(inside, _SQUARE)) >= 0.4 * cv2.countNonZero(inside)


def _is_graphic(rgb: Picture) -> bool:
    """In a picture made of flat colours, a designer may have chosen this one too."""
    green = cv2.extractChannel(rgb, 1)
    changes = cv2.countNonZero(cv2.absdiff(green[1:, 1:], green[:-1, :-1]))
    return changes < (1 - _GRAPHIC_FLATNESS) * green.size


def _is_test_card(hsv: Picture, area: int) -> bool:
    others = (_near_hue(hsv, hue, _LIT_HUE, _NO_GREEN) for hue in _OTHER_PURE_HUES)
    return all(cv2.countNonZero(each) >= area / 4 for each in others)
