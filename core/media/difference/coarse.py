"""Compares two versions by their stored evidence alone, for when an original is gone or overwritten."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from core.media.difference.alignment import align_reels
from core.media.difference.describe import resized
from core.media.difference.matching.reel import COLOUR_SIZE, TinyReel
from core.media.difference.model import Change, Difference, MatchedSpan
from core.media.difference.pairs import shown_by
from core.media.difference.sound import level_figure
from core.media.difference.timing import timing_changes
from core.media.evidence.events import runs
from core.media.evidence.fingerprints import BRIGHTNESS_CELLS, BRIGHTNESS_GRID, COLOUR_GRID, unpack
from core.media.evidence.model import SILENT_LUFS, Evidence, SoundEvidence
from core.media.info import MediaInfo
from core.media.pixels import Box
from core.task import Task

_CELL_CHANGED, _WHOLE_CHANGED = 14, 2.5  # In levels. Encoding the same picture again changes it less.
_AUDIBLE_LU, _OBVIOUS_LU = 1.0, 3.0
_SETTLING = 0.5  # Seconds after a cut during which a momentary loudness still holds what came before.


def coarse_difference(
    old: Evidence,
    old_info: MediaInfo,
    new: Evidence,
    new_info: MediaInfo,
    doubt: str,
    task: Task | None = None,
) -> Difference:
    """Return the changes that fingerprints show. `doubt` says why the originals were not compared."""
    before, now = _reel(old, old_info), _reel(new, new_info)
    matches = align_reels(before, now, old_info, new_info, task or Task())
    changes = list(timing_changes(matches, old_info, new_info))
    changes += resized(
        (old.width, old.height), (new.width, new.height), new_info.first_frame, new_info.last_frame
    )
    changes += _picture_changes(matches, old, new)
    for match in matches if old.sound or new.sound else ():
        changes += _sound_changes(match, old.sound, old_info, new.sound, new_info)
    return Difference(
        matches=matches, changes=tuple(sorted(changes, key=lambda each: each.first)), doubt=doubt
    )


def _reel(evidence: Evidence, info: MediaInfo) -> TinyReel:
    prints, numbers = unpack(evidence.fingerprints), np.array(evidence.fingerprints.numbers)
    grey = prints[:, :BRIGHTNESS_CELLS].reshape(-1, *BRIGHTNESS_GRID)
    colour = np.empty((len(prints), *COLOUR_SIZE[::-1], 3), np.uint8)
    for place, tints in enumerate(prints[:, BRIGHTNESS_CELLS:].reshape(-1, *COLOUR_GRID)):
        red, blue = (cv2.resize(2 * (each - 128), COLOUR_SIZE) for each in tints)
        green = cv2.resize(grey[place], COLOUR_SIZE, interpolation=cv2.INTER_AREA) - 0.3 * red - 0.1 * blue
        colour[place] = np.dstack([green + red, green, green + blue]).clip(0, 255)
    frames = np.arange(info.first_frame, info.last_frame + 1)
    latest = (np.searchsorted(numbers, frames, "right") - 1).clip(0)
    return TinyReel(
        grey.astype(np.uint8)[latest], colour[latest], np.isin(frames, numbers), info.width / info.height
    )


def _picture_changes(matches: Sequence[MatchedSpan], old: Evidence, new: Evidence) -> Iterator[Change]:
    before, now = unpack(old.fingerprints), unpack(new.fingerprints)
    old_numbers, numbers = np.array(old.fingerprints.numbers), np.array(new.fingerprints.numbers)
    for match in matches:
        places = np.flatnonzero((numbers >= match.first) & (numbers <= match.last))
        if not len(places):
            continue
        shown = np.array(shown_by(match))[numbers[places] - match.first]
        # A long film keeps only some prints. One between two that were kept may be like either, or between.
        earlier = before[(np.searchsorted(old_numbers, shown, "right") - 1).clip(0)]
        later = before[np.searchsorted(old_numbers, shown).clip(max=len(before) - 1)]
        expected = now[places].clip(np.minimum(earlier, later), np.maximum(earlier, later))
        graded = np.array([_graded(a, b) for a, b in zip(expected, now[places], strict=True)])
        shift = np.abs(graded - expected)
        is_graded = (
            np.maximum(*(each.mean(axis=1) for each in np.hsplit(shift, [BRIGHTNESS_CELLS]))) > _WHOLE_CHANGED
        )
        cells = np.abs(now[places] - np.where(is_graded[:, None], graded, expected)) > _CELL_CHANGED
        # A change may begin just after the print before it, and last until the next.
        reach = new.fingerprints.every - 1
        firsts, lasts = (
            np.maximum(numbers[places] - reach, match.first),
            np.minimum(numbers[places] + reach, match.last),
        )
        for first, last in runs(is_graded):
            yield Change(kind="grade", first=firsts[first], last=lasts[last])
        for first, last in runs(cells.max(axis=1)):
            region = _region(cells[first : last + 1].max(axis=0))
            yield Change(kind="pixels", first=firsts[first], last=lasts[last], region=region)


def _graded(before: NDArray[np.float64], now: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the old print under the smooth curves that bring most of it nearest to the new one."""
    edges = [BRIGHTNESS_CELLS, (BRIGHTNESS_CELLS + len(before)) // 2]
    parts = []
    for was, is_now, terms in zip(np.split(before, edges), np.split(now, edges), (3, 2, 2), strict=True):
        powers, weights = np.vander(was / 128 - 1, terms), 1 / (1 + np.abs(is_now - was))
        for _ in range(3):
            shift = powers @ np.linalg.lstsq(powers * weights[:, None], (is_now - was) * weights)[0]
            weights = 1 / (1 + np.abs(is_now - was - shift))
        parts.append(was + shift)
    return np.concatenate(parts)


def _region(changed: NDArray[np.bool_]) -> Box:
    cells = changed[:BRIGHTNESS_CELLS].reshape(BRIGHTNESS_GRID)
    if not cells.any():
        cells = np.asarray(changed[BRIGHTNESS_CELLS:].reshape(COLOUR_GRID).any(axis=0))
    found = np.argwhere(cells)
    (top, left), (bottom, right) = found.min(axis=0) / cells.shape, (found.max(axis=0) + 1) / cells.shape
    return Box(left=left, top=top, right=right, bottom=bottom)


def _sound_changes(
    match: MatchedSpan,
    before: SoundEvidence | None,
    old: MediaInfo,
    now: SoundEvidence | None,
    new: MediaInfo,
) -> Iterator[Change]:
    numbers = np.arange(match.first, match.last + 1)
    times, old_times = (
        np.array([new.time_of(n) for n in numbers.tolist()]),
        np.array([old.time_of(n) for n in shown_by(match)]),
    )
    if before is None or now is None:
        if (_loudness_at(before, old_times) != _loudness_at(now, times)).any():
            yield Change(
                kind="sound",
                first=match.first,
                last=match.last,
                figure="sound added" if now else "sound removed",
            )
        return
    is_settled = (times >= times[0] + _SETTLING) & (times <= times[-1] - _SETTLING / 2)
    gains = (_loudness_at(now, times) - _loudness_at(before, old_times))[is_settled]
    if not len(gains):
        return
    if (
        np.quantile(np.abs(gains), 0.2) >= _AUDIBLE_LU
        and np.ptp(np.quantile(gains, [0.2, 0.8])) < _AUDIBLE_LU
    ):
        yield Change(
            kind="sound", first=match.first, last=match.last, figure=level_figure(float(np.median(gains)))
        )
        return
    for sign in (1, -1):
        for first, last in runs(sign * gains > _OBVIOUS_LU):
            figure = level_figure(float(np.median(gains[first : last + 1])))
            yield Change(
                kind="sound", first=numbers[is_settled][first], last=numbers[is_settled][last], figure=figure
            )


def _loudness_at(sound: SoundEvidence | None, times: NDArray[np.float64]) -> NDArray[np.float64]:
    if sound is None or not sound.curve:
        return np.full(len(times), SILENT_LUFS)
    return np.maximum(SILENT_LUFS, np.interp(times / sound.step, np.arange(len(sound.curve)), sound.curve))
