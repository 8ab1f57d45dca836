"""Finds where the sound under the same pictures is louder, quieter, different or out of step."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from core.media.difference.model import Change, MatchedSpan
from core.media.difference.pairs import shown_by
from core.media.info import MediaInfo
from core.media.source import OpenMedia
from core.task import Task

Levels = NDArray[np.float32]  # In dB below full scale: moments × channels × bands.

_RATE, _WINDOW, _HOP = 16_000, 1024, 160
_MOMENT = _HOP / _RATE  # seconds
# The bands stop below the pitch at which a hard encode cuts the sound off.
_BAND_EDGES = np.unique(np.geomspace(3, 6000 * _WINDOW / _RATE, 25).astype(int))
_FLOOR, _SILENT = -90.0, -62.0
_PROMINENT = 25.0  # dB below the loudest band. A codec takes liberties with what is quieter.
_PIECE, _PASSAGE = 25, 1000  # In moments. A piece is compared as one, and a passage slips as one.
_EDGE = 5  # Moments beside a cut, whose windows reach across it.
_FARTHEST_SLIP, _LEAST_SLIP = 300, 3  # moments
_AUDIBLE, _OBVIOUS, _DIFFERENT, _NEW_BAND = 0.8, 2.0, 4.0, 7.0  # dB
_LEVEL, _SAME, _QUIET = "level", "same", "quiet"


@dataclass(frozen=True)
class _Finding:
    start: int  # moments of the newer version
    end: int
    what: str  # A figure, or one of the three words above.
    gain: float = 0.0


def sound_changes(
    old: OpenMedia, new: OpenMedia, matches: Sequence[MatchedSpan], task: Task
) -> tuple[Change, ...]:
    """Return the changes in the sound of matched frames. A track that is absent counts as silence."""
    if not matches or not (old.info.sound or new.info.sound):
        return ()
    before, now = _listen(old, task.part(0, 0.45)), _listen(new, task.part(0.45, 0.9))
    changes = []
    if old.info.sound and new.info.sound and (old.info.sound.channels == 1) != (new.info.sound.channels == 1):
        figure = "mono now" if new.info.sound.channels == 1 else "no longer mono"
        changes.append(_change(new.info, 0, len(now), figure))
        before, now = (_decibels(_power(each).mean(axis=1, keepdims=True)) for each in (before, now))
        now += _gain(before, now).clip(-3.1, 3.1)  # Programs differ by this much in how they mix down.
    levels, slips = [], []
    for done, match in enumerate(matches):
        task.report(0.9 + 0.1 * done / len(matches), "Comparing sound")
        for moments, sources in _passages(match, old.info, new.info):
            if np.ptp(sources - moments) > 2 * _EDGE:
                levels.append(_retimed(_at(before, sources), now[moments], moments))
                continue
            slip = _slip(before, sources, now[moments])
            if abs(slip) >= _LEAST_SLIP:
                figure = (
                    f"{abs(slip) * _MOMENT:.2f} s {'later' if slip > 0 else 'earlier'} against the picture"
                )
                slips.append(_Finding(moments[0], moments[-1] + 1, figure))
            levels += _compared(
                _at(before, sources - slip), now[moments], moments, sources - slip, len(before)
            )
    for found in (*_joined(slips), *_joined(levels)):
        if found.what != _LEVEL:
            changes.append(_change(new.info, found.start, found.end, found.what))
        elif abs(found.gain) >= _least_gain(found.end - found.start, len(now)):
            changes.append(_change(new.info, found.start, found.end, level_figure(found.gain)))
    return tuple(sorted(changes, key=lambda change: change.first))


def _least_gain(moments: int, whole: int) -> float:
    """A codec can lose a decibel for a second or so, and more for a moment."""
    if moments <= 2 * _PIECE:
        return _OBVIOUS
    return _AUDIBLE if moments > min(10 * _PIECE, whole / 2) else (_AUDIBLE + _OBVIOUS) / 2


def level_figure(gain: float) -> str:
    return f"{abs(gain):.1f} dB {'louder' if gain > 0 else 'quieter'}"


def _change(info: MediaInfo, start: int, end: int, figure: str) -> Change:
    first, last = (info.frame_at(max(0, each) * _MOMENT) for each in (start - _EDGE, end + _EDGE - 1))
    return Change(kind="sound", first=first, last=last, figure=figure)


def _listen(media: OpenMedia, task: Task) -> Levels:
    count = int((media.info.duration or 0) / _MOMENT) + 1
    levels = np.full((count, 2, len(_BAND_EDGES) - 1), _FLOOR, np.float32)
    taper = np.hanning(_WINDOW) / (32768 * _WINDOW / 4)
    waiting, reached = np.zeros((_WINDOW // 2, 2)), 0
    with closing(media.sound(rate=_RATE)) as blocks:
        for block in blocks:
            task.report(reached / count, "Reading the sound")
            waiting = np.concatenate([waiting, block])
            if len(waiting) < _WINDOW:
                continue
            windows = sliding_window_view(waiting, _WINDOW, axis=0)[::_HOP][: count - reached]
            bands = np.add.reduceat(np.abs(np.fft.rfft(windows * taper)) ** 2, _BAND_EDGES, axis=2)
            levels[reached : reached + len(windows)] = _decibels(bands[..., :-1])
            waiting, reached = waiting[len(windows) * _HOP :], reached + len(windows)
            if reached == count:
                break
    return levels


def _power(levels: Levels) -> Levels:
    return np.asarray(10 ** (levels / 10), np.float32)


def _decibels(power: NDArray[np.floating]) -> Levels:
    return np.asarray(10 * np.log10(np.maximum(power, 10 ** (_FLOOR / 10))), np.float32)


def _gain(before: Levels, now: Levels) -> Levels:
    """Return what must be added to `now` to make it as loud as `before`."""
    return np.asarray(_decibels(_power(before).mean()) - _decibels(_power(now).mean()))


def _at(levels: Levels, moments: NDArray[np.intp]) -> Levels:
    return levels.take(moments, axis=0, mode="clip")


def _passages(
    match: MatchedSpan, old: MediaInfo, new: MediaInfo
) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """Yield moments of the newer version, and those of the older one that lie under the same picture."""
    start, end = new.time_of(match.first), new.time_of(match.last + 1)
    moments = np.arange(round(start / _MOMENT) + _EDGE, round(end / _MOMENT) - _EDGE)
    if len(moments) < _EDGE:
        return
    times = np.array([new.time_of(number) for number in range(match.first, match.last + 1)])
    offsets = np.array([old.time_of(number) for number in shown_by(match)]) - times
    # At another rate the frames wander about their times, and the sound does not.
    is_steady = np.ptp(offsets) < 1.5 / min(old.rate or 1, new.rate or 1)
    if is_steady and np.ptp(offsets) > _MOMENT and offsets.min() <= 0 <= offsets.max():
        offsets[:] = 0
    shifts = np.median(offsets) if is_steady else np.interp(moments * _MOMENT, times, offsets)
    sources = moments + np.round(shifts / _MOMENT).astype(np.intp)
    parts = max(1, round(len(moments) / _PASSAGE)) if is_steady else 1
    yield from zip(np.array_split(moments, parts), np.array_split(sources, parts), strict=True)


def _slip(before: Levels, sources: NDArray[np.intp], now: Levels) -> int:
    """Return by how many moments the sound comes later than it did, or 0 if no slip explains it better."""
    if len(now) < 2 * _PIECE or now.max() < _SILENT:
        return 0

    def shape(levels: Levels) -> Levels:
        return np.asarray(np.maximum(levels.max(axis=1) - levels.max(), -2 * _PROMINENT))

    reach = min(_FARTHEST_SLIP, len(now) // 2)
    around = np.arange(sources[0] - reach, sources[0] + len(now) + reach)
    wide, part = shape(_at(before, around)), shape(now)
    is_known = (around >= _EDGE) & (around < len(before) - _EDGE)

    def misfit(slip: int) -> float:
        seen = np.s_[reach - slip : reach - slip + len(part) : 3]
        apart = (wide[seen] - part[::3])[is_known[seen]]
        return float((apart - apart.mean(axis=0)).std()) if len(apart) > len(part) / 7 else np.inf

    slips = sorted(range(-reach, reach + 1), key=abs)
    misfits = np.array([misfit(slip) for slip in slips])
    # A sound that repeats fits in several places, of which the nearest is taken.
    fits = misfits < 1.1 * misfits.min() + 0.05
    best = int(fits.argmax())
    return slips[best] if misfits[0] > 0.5 and misfits[best] < 0.6 * misfits[0] else 0


def _compared(
    before: Levels, now: Levels, moments: NDArray[np.intp], sources: NDArray[np.intp], count: int
) -> Iterator[_Finding]:
    known = (
        np.flatnonzero((sources >= _EDGE) & (sources < count - _EDGE)) if count > 1 else np.arange(len(now))
    )
    for piece in np.array_split(known, max(1, len(known) // _PIECE)) if len(known) else ():
        yield _Finding(moments[piece[0]], moments[piece[-1]] + 1, *_verdict(before[piece], now[piece]))


def _retimed(before: Levels, now: Levels, moments: NDArray[np.intp]) -> _Finding:
    """A retime alters the sound's shape by itself, so only its presence and a large step of level count."""
    what, gain = _verdict(before, now)
    if what != _QUIET and min(before.max(), now.max()) > _SILENT:
        gain = -float(_gain(before, now))
        what = _LEVEL if abs(gain) > 2 * _OBVIOUS else _SAME
    return _Finding(moments[0], moments[-1] + 1, what, gain)


def _verdict(before: Levels, now: Levels) -> tuple[str, float]:
    was, is_now = (_decibels(_power(each).mean(axis=0)) for each in (before, now))
    if max(was.max(), is_now.max()) < _SILENT:
        return _QUIET, 0.0
    if min(was.max(), is_now.max()) < _FLOOR + 10:
        return "sound added" if is_now.max() > was.max() else "sound removed", 0.0
    gain = -float(_gain(before, now))
    if _is_other_sound(before + gain, now, _FLOOR + 5 + max(0, gain)):
        return "different sound", 0.0
    return _LEVEL if abs(gain) >= _AUDIBLE else _SAME, gain


def _is_other_sound(before: Levels, now: Levels, quietest: float) -> bool:
    """Return whether two equally loud pieces differ in pitch, in rhythm or from left to right."""
    power = np.array([_power(before), _power(now)])
    bands = _decibels(power.mean(axis=(1, 2)))
    # Whatever is too quiet to matter is raised to one level, where it cannot differ.
    floor = max(bands.max() - _PROMINENT, quietest)
    one, other = np.maximum(_decibels(power.mean(axis=2)), floor)
    heard = (one > floor) | (other > floor)
    if heard.any() and np.abs(other - one)[heard].mean() > _DIFFERENT:
        return True
    rise = np.diff(np.maximum(bands, floor), axis=0)
    sides = np.diff(np.maximum(_decibels(power.sum(axis=3).mean(axis=1)), floor), axis=0)
    # A starved codec drops a band more readily than it makes one up.
    return bool(rise.max() > _NEW_BAND or rise.min() < -2 * _NEW_BAND or np.ptp(sides) > _NEW_BAND)


def _joined(findings: Sequence[_Finding]) -> Iterator[_Finding]:
    """Join neighbours that say the same, across the silences between them."""
    groups: list[list[_Finding]] = []
    reached, is_open = 0, False
    for found in findings:
        is_open = is_open and found.what != _SAME and found.start - reached <= _PIECE
        reached = found.end
        if found.what in (_SAME, _QUIET):
            continue
        if is_open and groups[-1][-1].what == found.what and groups[-1][-1].gain * found.gain >= 0:
            groups[-1].append(found)
        else:
            groups.append([found])
        is_open = True
    for place, group in enumerate(groups):
        # The piece in which a long change begins or ends is only half changed, and so seems different.
        beside = [each for each in groups[max(0, place - 1) : place + 2] if len(each) > 2]
        if len(group) == 1 and any(group[0].start == b[-1].end or group[0].end == b[0].start for b in beside):
            continue
        yield replace(group[0], end=group[-1].end, gain=float(np.median([each.gain for each in group])))
