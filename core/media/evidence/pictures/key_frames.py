"""Chooses the key frames and the burst from the signals. A `place` counts the decoded frames from 0."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from core.media.evidence.events import FrameRun
from core.media.evidence.signals import BRIEF_SECONDS, Signals

KEY_FRAMES, BURST_FRAMES = 6, 6

_PARTS = 3 * KEY_FRAMES  # A shot offers one frame for each such part of the film that it fills.
_MARGIN = 0.2  # The share of a shot skipped at each end, where things are still coming or going.
_SMEARED = 12.0  # A frame that changes by this many levels counts as half as sharp.
_SHARP_ENOUGH = 0.95  # Frames with this share of the best sharpness are as good, so the middle one is taken.
_SOFT = 0.6  # A part of a shot with less than this share of its best sharpness offers nothing.
_BLANK = 0.2  # contrast
_TWINS, _UNLIKE = 2.0, 25.0  # The mean levels between two pictures that are the same, and quite different.
_FAST = 4.0  # In fast action, the picture changes by this many times its own contrast each second.
_LEAST_CONTRAST = 4.0  # It keeps the noise in a flat picture from passing for action.


@dataclass(frozen=True)
class _Offer:
    place: int
    shot: FrameRun


class KeyFrameChooser:
    def __init__(
        self, signals: Signals, shots: Sequence[FrameRun], passing: Iterable[FrameRun], rate: float
    ) -> None:
        """`passing` holds the flashes and the fades, whose frames do not show a shot as it is."""
        self._rate, self._change = rate, np.asarray(signals.change)
        self._contrast = np.asarray(signals.contrast)
        self._sharpness = np.asarray(signals.detail) / (1 + self._change / _SMEARED)
        self._shots = [each for each in shots if each[1] - each[0] + 1 > BRIEF_SECONDS * rate] or shots
        self._lit = (np.asarray(signals.black) == 0) & (self._contrast > _BLANK)
        self._usable = self._lit.copy()
        for first, last in passing:
            self._usable[first : last + 1] = False

    def key_frames(self, look_of: Callable[[int], NDArray[np.float64]]) -> list[int]:
        """Take one frame from each shot before a second from any, each as unlike the others as can be."""
        offers = [_Offer(place, shot) for shot in self._shots for place in self._sharpest_in(*shot)]
        if not offers:
            return [len(self._change) // 2]
        looks = np.array([look_of(each.place) for each in offers])
        places = np.array([each.place for each in offers])
        lengths = np.array([each.shot[1] - each.shot[0] + 1 for each in offers])
        unlike, apart = np.full(len(offers), _UNLIKE), np.full(len(offers), len(self._change))
        unseen, chosen = np.ones(len(offers), bool), list[int]()
        while len(chosen) < KEY_FRAMES and (distinct := unlike > _TWINS).any():
            wanted = distinct & unseen if (distinct & unseen).any() else distinct
            best = int((wanted * unlike * apart * np.sqrt(lengths * self._sharpness[places])).argmax())
            chosen.append(offers[best].place)
            unlike = np.minimum(unlike, np.abs(looks - looks[best]).mean(axis=1))
            apart = np.minimum(apart, np.abs(places - places[best]))
            unseen &= [each.shot != offers[best].shot for each in offers]
        return sorted(chosen)

    def burst(self) -> FrameRun | None:
        """Return the run of frames within one shot whose action is fastest, if any is fast."""
        speeds = self._usable * self._change * self._rate / np.maximum(self._contrast, _LEAST_CONTRAST)
        fastest, start = _FAST, None
        for first, last in self._shots:
            if last - first >= BURST_FRAMES:
                runs = sliding_window_view(speeds[first + 1 : last + 1], BURST_FRAMES)
                # The median passes over a single jolt. Animation on twos still moves in half of its frames.
                typical = np.median(runs, axis=1)
                typical *= sliding_window_view(self._usable[first + 1 : last + 1], BURST_FRAMES).all(axis=1)
                if typical.max() > fastest:
                    fastest, start = float(typical.max()), first + 1 + int(typical.argmax())
        return None if start is None else (start, start + BURST_FRAMES - 1)

    def _sharpest_in(self, first: int, last: int) -> Iterator[int]:
        """Yield the sharpest frame of each part of a shot, away from its ends."""
        margin = min(math.ceil((last - first) * _MARGIN), round(self._rate), (last - first) // 2)
        whole = np.arange(first, last + 1)
        middle = whole[margin : len(whole) - margin]
        choices = middle[self._usable[middle]], whole[self._usable[whole]], middle[self._lit[middle]]
        places = next((each for each in choices if len(each)), None)
        if places is None:
            return
        for part in np.array_split(
            places, min(len(places), math.ceil(len(places) * _PARTS / len(self._lit)))
        ):
            sharpness = self._sharpness[part]
            if sharpness.max() >= _SOFT * self._sharpness[places].max():
                good = part[sharpness >= _SHARP_ENOUGH * sharpness.max()]
                yield int(good[len(good) // 2])
