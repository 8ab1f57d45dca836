"""A version as tiny pictures, and how unlike two of them are whatever their grade."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from core.media.source import OpenMedia
from core.task import Task

Bytes = NDArray[np.uint8]
Places = NDArray[np.intp]  # Frames, counted from a reel's first.
Floats = NDArray[np.float32]

COLOUR_SIZE = (16, 9)
_THUMBNAIL_SIZE = (96, 54)
_REPORTS = 100
_FLAT = 128  # The value of a cell without detail.
_CONTRAST = 40  # The value of a cell whose detail is as strong as that around it.
_FAINTEST = 2.0  # In levels. Fainter detail may be noise, and so is not raised to full strength.
_LEAST_DETAIL = 2.0  # For each cell. It keeps the noise in two blank pictures from making them unlike.
_STANDS_OUT = 3.0  # times the misfit of the better parts of a picture
_BLANK = 3 * _LEAST_DETAIL
_BETWEEN = 0.7
_LEAST_KEPT = 0.15
_CUT, _CUT_OVER_MOTION = 0.4, 1.5


@dataclass(frozen=True, eq=False)
class TinyReel:
    """Each place has a picture. A frame that is missing or stepped over repeats the one before it."""

    grey: Bytes  # places × rows × columns
    colour: Bytes  # places × rows × columns × RGB, at COLOUR_SIZE
    exists: NDArray[np.bool_]
    aspect: float

    @classmethod
    def read(cls, media: OpenMedia, task: Task, see: Callable[[int, Bytes], object] | None = None) -> Self:
        """`see` is given each frame's number and a small picture of it."""
        info = media.info
        count = info.last_frame - info.first_frame + 1
        grey = np.zeros((count, *_THUMBNAIL_SIZE[::-1]), np.uint8)
        colour = np.zeros((count, *COLOUR_SIZE[::-1], 3), np.uint8)
        exists = np.zeros(count, bool)
        with closing(media.glimpses()) as glimpses:
            for done, glimpse in enumerate(glimpses):
                task.check()
                if done % (info.frames // _REPORTS + 1) == 0:
                    task.report(done / info.frames, f"Reading frame {done + 1:,} of {info.frames:,}")
                place = glimpse.number - info.first_frame
                picture = np.ascontiguousarray(glimpse.scaled(_THUMBNAIL_SIZE, True))
                grey[place], exists[place] = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), True
                colour[place] = cv2.resize(picture, COLOUR_SIZE, interpolation=cv2.INTER_AREA)
                if see:
                    see(glimpse.number, picture)
        for gap in np.flatnonzero(~exists[1:]) + 1:
            grey[gap], colour[gap] = grey[gap - 1], colour[gap - 1]
        return cls(grey, colour, exists, info.width / info.height)

    def __len__(self) -> int:
        return len(self.grey)

    @cached_property
    def rendered(self) -> Places:
        return np.flatnonzero(self.exists)

    @cached_property
    def detail(self) -> Bytes:
        """Return a row for each place, which a grade hardly alters."""
        rows = np.empty((len(self), self.grey[0].size), np.uint8)
        for place, picture in enumerate(self.grey):
            rows[place] = np.clip(detail_of(picture).ravel() * _CONTRAST + _FLAT + 0.5, 0, 255)
        return rows

    @cached_property
    def strength(self) -> Floats:
        """Return how much detail each place has."""
        flat = np.full_like(self.detail[0], _FLAT)
        sums = [cv2.norm(row, flat, cv2.NORM_L1) + _LEAST_DETAIL * len(row) for row in self.detail]
        return np.array(sums, np.float32)

    @cached_property
    def motion(self) -> Floats:
        """Return how unlike the one before it each place is."""
        places = np.arange(len(self))
        return distances(self, np.maximum(places - 1, 0), self, places)

    @cached_property
    def shots(self) -> Places:
        """Return the shot that each place belongs to, counting from 0."""
        real = self.rendered
        motion = np.pad(self.motion[real], 2)
        around = np.sort([motion[:-4], motion[1:-3], motion[3:-1], motion[4:]], axis=0)[-2]
        is_cut = np.zeros(len(self), bool)
        is_cut[real] = motion[2:-2] > np.maximum(_CUT, _CUT_OVER_MOTION * around)
        return np.cumsum(is_cut)

    def is_blank(self, place: int) -> bool:
        return bool(self.strength[place] < _BLANK * self.grey[0].size)

    def each_shot(self) -> Iterator[Places]:
        return pieces(self.shots)

    def shot_around(self, place: int) -> range:
        return range(*np.searchsorted(self.shots, [self.shots[place], self.shots[place] + 1]))

    def outlines(self, places: Places) -> Floats:
        """Return short unit vectors, whose products find likely matches quickly."""
        shape, rows = (
            self.grey.shape[1:],
            np.empty((len(places), COLOUR_SIZE[0] * COLOUR_SIZE[1]), np.float32),
        )
        for row, place in enumerate(places):
            cells = self.detail[place].reshape(shape).astype(np.float32) - _FLAT
            rows[row] = cv2.resize(cells, COLOUR_SIZE, interpolation=cv2.INTER_AREA).ravel()
        rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1
        return rows


def products(rows: Floats, others: Floats) -> Floats:
    """Return each row's product with each of the others.

    NumPy's `@` starts threads that wait on each other, which is many times slower on a busy machine.
    """
    return np.asarray(np.einsum("an,bn->ab", rows, others), np.float32)


def pieces(labels: Places) -> Iterator[Places]:
    """Yield the places of each run of equal labels."""
    yield from np.split(np.arange(len(labels)), np.flatnonzero(np.diff(labels)) + 1)


def edges_of(picture: Floats) -> Floats:
    return np.asarray(cv2.GaussianBlur(picture, (5, 5), 1) - cv2.blur(picture, (7, 7)), np.float32)


def detail_of(grey: Bytes | Floats) -> Floats:
    """Return how far each cell is from those around it, in units of the contrast there."""
    detail = edges_of(grey.astype(np.float32))
    return np.asarray(detail / (cv2.blur(np.abs(detail), (7, 7)) + _FAINTEST), np.float32)


def distances(old: TinyReel, before: Places, new: TinyReel, now: Places) -> Floats:
    """Return how unlike each pair is: near 0 for the same picture, and about 0.7 for unrelated ones."""
    sums = [cv2.norm(old.detail[a], new.detail[b], cv2.NORM_L1) for a, b in zip(before, now, strict=True)]
    return np.array(sums, np.float32) / (old.strength[before] + new.strength[now])


def distance_table(old: TinyReel, before: Places, new: TinyReel, now: Places) -> tuple[Floats, Floats]:
    """Return the same distances, with a row for each new place and a column for each old one.

    The second table leaves out the parts of a new frame that even its best match does not explain, such as
    a retouch or a caption, which would drown the small differences between neighbouring frames.
    """
    tables = _tables(old, before, new, now)
    if not (lacking := ~old.exists[before]).any():
        return tables[0], tables[1]
    # What belongs between two rendered frames is like both of them.
    following = _tables(old, old.rendered[np.searchsorted(old.rendered[:-1], before)], new, now)
    whole, explained = np.where(lacking, _BETWEEN * np.maximum(tables, following), tables)
    return whole, explained


def _tables(old: TinyReel, before: Places, new: TinyReel, now: Places) -> Floats:
    columns = old.detail[before]
    whole, explained = tables = np.empty((2, len(now), len(before)), np.float32)
    for row, place in enumerate(now):
        apart = np.asarray(cv2.absdiff(columns, cv2.repeat(new.detail[place : place + 1], len(before), 1)))
        strengths = old.strength[before] + new.strength[place]
        whole[row] = explained[row] = _row_sums(apart) / strengths
        misfit = cv2.blur(apart[whole[row].argmin()].reshape(new.grey.shape[1:]), (5, 5))
        is_new = misfit > _STANDS_OUT * np.partition(misfit.ravel(), misfit.size // 4)[misfit.size // 4] + 6
        kept = 1 - cv2.dilate(is_new.astype(np.uint8), np.ones((3, 3), np.uint8)).reshape(1, -1)
        if _LEAST_KEPT < (share := kept.mean()) < 0.98:
            explained[row] = _row_sums(apart * kept) / (strengths * share)
    return tables


def explained_distances(old: TinyReel, before: Places, new: TinyReel, now: Places) -> Floats:
    """Return that second table where each new place has its own row of old ones."""
    pairs = zip(before, now[:, None], strict=True)
    return np.array([distance_table(old, places, new, row)[1][0] for places, row in pairs], np.float32)


def _row_sums(rows: NDArray[np.number]) -> Floats:
    return (
        cv2.reduce(np.asarray(rows, np.uint8), 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel().astype(np.float32)
    )
