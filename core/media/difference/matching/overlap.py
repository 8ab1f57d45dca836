"""Cuts two reels down to the part of the picture that both show, past bars, crops and zooms."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from core.media.difference.matching.reel import (
    COLOUR_SIZE,
    Bytes,
    Floats,
    Places,
    TinyReel,
    detail_of,
    products,
)
from core.task import Task

# Left, top, right and bottom, in fractions of a picture. It may reach outside the picture.
Window = NDArray[np.float64]

_WHOLE = np.array([0.0, 0.0, 1.0, 1.0])
_MATCHING_SIZE, _SEARCH_SIZE = (64, 36), (40, 24)
_SAMPLES, _MOST_TRIED = 9, 1000
_BAR_LEVEL = 6  # A bar never gets further than this from black.
_FITS = 0.95  # correlation
_LEAST_FIT = 0.6
_CLEARLY_BETTER = 0.6  # A reframing is believed if it leaves no more than this share of the misfit.
_ZOOMS = (1, 1.07, 1.15, 1.25, 1.4, 1.6)
_NUDGES = np.array([[1, 0, 1, 0], [0, 1, 0, 1], [-1, -1, 1, 1], [-1, 0, 1, 0], [0, -1, 0, 1]])


def overlapping(old: TinyReel, new: TinyReel, task: Task) -> tuple[TinyReel, TinyReel]:
    search = _Search(old, new, task)
    window = search.best_window()
    shared = search.shared(window)
    size = min(_MATCHING_SIZE, old.grey.shape[:0:-1])
    return _cut(old, shared, size), _cut(new, _seen_from(window, shared), size)


class _Search:
    """Looks for the window of the old picture that the whole new picture covers."""

    def __init__(self, old: TinyReel, new: TinyReel, task: Task) -> None:
        self._old, self._new, self._task = old, new, task
        self._old_content, self._new_content = _inside_bars(old), _inside_bars(new)
        self._places = np.unique(np.linspace(0, len(new) - 1, _SAMPLES + 2)[1:-1].astype(int))
        self._samples = [_without_bars(new.grey[place], self._new_content) for place in self._places]
        # Of a long film, only an even spread is tried, and the frames at the samples' own times.
        self._in_step = [(self._places + shift).clip(0, len(old) - 1) for shift in {0, len(old) - len(new)}]
        likely = products(new.outlines(self._places), old.outlines(np.arange(len(old)))).argmax(axis=1)
        spread = np.arange(0, len(old), len(old) // _MOST_TRIED + 1)
        self._tried = np.unique(np.concatenate([spread, likely, *self._in_step]))
        pictures = (_without_bars(old.grey[place], self._old_content) for place in self._tried)
        self._details = np.array([_search_detail(each, _WHOLE) for each in pictures])

    def best_window(self) -> Window:
        plain = self._fit(_WHOLE)
        if plain > _FITS:
            return _WHOLE
        shape = np.array([self._new.aspect / self._old.aspect, 1])
        usual: Window = max(
            (np.r_[1 - size, 1 + size] / 2 for size in (shape, shape / shape[0])), key=self._fit
        )
        if self._fit(usual) > _FITS:
            return usual
        guesses = sorted(self._guesses(), key=self._fit)[-2:]
        fit, window = max(map(self._refined, guesses), key=lambda each: each[0])
        if fit < _LEAST_FIT or 1 - fit > _CLEARLY_BETTER * (1 - plain):
            return _WHOLE
        # A slow camera move can pass for a slight reframing, so an ordinary fit is preferred.
        if 1 - self._fit(usual) < 1.6 * (1 - fit) + 0.01:
            return usual
        for places in self._in_step:
            in_step, other = self._refined(window, np.searchsorted(self._tried, places))
            if 1 - in_step < 1.1 * (1 - fit) + 0.002:
                return other
        return window

    def shared(self, window: Window) -> Window:
        """Return the part of the old picture in which neither version has bars."""
        content = np.tile(window[:2], 2) + self._new_content * np.tile(window[2:] - window[:2], 2)
        shared = np.r_[np.maximum(content, self._old_content)[:2], np.minimum(content, self._old_content)[2:]]
        return shared if (shared[2:] - shared[:2]).min() > 0.1 else _WHOLE

    def _guesses(self) -> Iterator[Window]:
        old_size, new_size = (each[2:] - each[:2] for each in (self._old_content, self._new_content))
        old_centre, new_centre = (
            (each[2:] + each[:2]) / 2 for each in (self._old_content, self._new_content)
        )
        stretched, shape = old_size / new_size, np.array([self._new.aspect / self._old.aspect, 1])
        sizes = np.array([np.ones(2), stretched, shape * stretched[1], shape / shape[0] * stretched[0]])
        for size in np.unique(sizes.round(3), axis=0):
            for zoom in sorted({*_ZOOMS, *(1 / each for each in _ZOOMS)}):
                spare = np.abs(old_size - size * zoom * new_size) / 2
                # A crop may have been taken from any side.
                ways = [
                    np.linspace(-each, each, 1 + 2 * min(int(each / 0.04), 3)) * (each > 0.04)
                    for each in spare
                ]
                shifts = [(x, 0) for x in ways[0]] + [(0, y) for y in ways[1] if y]
                shifts += [(x, y) for x in ways[0][[0, -1]] for y in ways[1][[0, -1]] if x and y]
                for shift in shifts:
                    corner = old_centre + shift - new_centre * size * zoom
                    yield np.r_[corner, corner + size * zoom]

    def _refined(self, window: Window, partners: Places | None = None) -> tuple[float, Window]:
        fit = self._fit(window, partners)
        for step in (0.02, 0.02, 0.01, 0.01, 0.005, 0.005, 0.0025, 0.0025, 0.001):
            for nudge in (*_NUDGES, *-_NUDGES):
                if (tried := self._fit(window + step * nudge, partners)) > fit:
                    fit, window = tried, window + step * nudge
        return fit, window

    def _fit(self, window: Window, partners: Places | None = None) -> float:
        """Return how well the samples correlate with their best old frames, when laid on this window."""
        self._task.check()
        if (window[2:] - window[:2]).min() < 0.15:
            return 0.0
        left, top, right, bottom = self.shared(window) * np.tile(_SEARCH_SIZE, 2)
        inside = np.zeros(_SEARCH_SIZE[::-1], np.float32)
        inside[round(top) + 2 : round(bottom) - 2, round(left) + 2 : round(right) - 2] = 1
        mask = inside.ravel()
        samples = (
            np.array([_search_detail(each, _seen_from(window, _WHOLE)) for each in self._samples]) * mask
        )
        likely = (
            self._details[products(samples, self._details).argmax(axis=1) if partners is None else partners]
            * mask
        )
        lengths = np.linalg.norm(likely, axis=1) * np.linalg.norm(samples, axis=1)
        fits = np.sort((likely * samples).sum(axis=1) / (lengths + 1e-3))
        # Some samples may be of shots that are new, and a small part fits something by chance.
        by_chance = 4 / np.sqrt(mask.sum() + 1) - 4 / np.sqrt(0.75 * mask.size)
        return float(fits[len(fits) // 3 :].mean() - by_chance * (1 - fits.mean()) * 3)


def _search_detail(picture: Bytes, window: Window) -> Floats:
    detail = detail_of(_seen(picture, window, _SEARCH_SIZE)).ravel()
    return np.asarray(detail / (np.linalg.norm(detail) + 1) * 100, np.float32)


def _inside_bars(reel: TinyReel) -> Window:
    brightest = reel.grey.max(axis=0)
    lit = brightest > min(int(brightest.min()), 3 * _BAR_LEVEL) + _BAR_LEVEL
    rows, columns = np.flatnonzero(lit.any(axis=1)), np.flatnonzero(lit.any(axis=0))
    size = np.array(lit.shape[::-1])
    if not len(rows):
        return _WHOLE
    before, after = np.array([columns[0], rows[0]]), size - 1 - np.array([columns[-1], rows[-1]])
    # Bars come in pairs, and the cell at a bar's edge is partly bar.
    bar = np.where((np.abs(before - after) <= 1) & (before > 0), np.maximum(before, after) + 2, 0) / size
    return np.concatenate([bar, 1 - bar])


def _without_bars(picture: Bytes, content: Window) -> Bytes:
    """Spread the picture over its bars, whose edges would outweigh a faint picture's own detail."""
    height, width = picture.shape
    side, top = np.maximum(0, np.round(content[:2] * (width, height)).astype(int) - 1)
    return np.pad(picture[top : height - top, side : width - side], ((top, top), (side, side)), "edge")


def _seen_from(window: Window, part: Window) -> Window:
    """Return `part` in fractions of `window`."""
    return (part - np.tile(window[:2], 2)) / np.tile(window[2:] - window[:2], 2)


def _seen(picture: Bytes, window: Window, size: tuple[int, int]) -> Floats:
    """Return the window of the picture at `size`."""
    cells = np.array(picture.shape[1::-1])
    scale = (window[2:] - window[:2]) * cells / size
    left, top = window[:2] * cells + scale / 2 - 0.5
    across, down = np.maximum(0.01, 0.6 * np.sqrt(np.maximum(0, scale**2 - 0.5)))
    smooth = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), across, sigmaY=down)
    matrix = np.array([[scale[0], 0, left], [0, scale[1], top]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(smooth, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE))


def _cut(reel: TinyReel, window: Window, size: tuple[int, int]) -> TinyReel:
    grey, colour = np.empty((len(reel), *size[::-1]), np.uint8), np.empty_like(reel.colour)
    for place in range(len(reel)):
        grey[place] = _seen(reel.grey[place], window, size) + 0.5
        colour[place] = _seen(reel.colour[place], window, COLOUR_SIZE) + 0.5
    return replace(reel, grey=grey, colour=colour)
