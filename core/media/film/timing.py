"""A film's rate and times, from its frames' timestamps: the rate that it claims may be untrue."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from core.media.options import exact_rate


@dataclass(frozen=True)
class FilmTiming:
    rate: Fraction
    variable_times: tuple[float, ...]
    duration: float


def timing_of(stamps: NDArray[np.int64], end: int, tick: Fraction, claimed: Fraction | None) -> FilmTiming:
    """`stamps` are in order; they and `end`, when the last frame leaves, count in `tick` seconds."""
    count, times = len(stamps), (stamps - stamps[0]) * float(tick)
    length = max(1, end - int(stamps[0])) * tick
    average = (count / length).limit_denominator(1001)
    for rate in filter(None, (claimed and exact_rate(claimed), exact_rate(average))):
        # Containers round timestamps, many of them to the millisecond.
        slack = min(max(float(tick), 0.001), 0.4 / rate) + 1e-6
        holds_last = length - count / rate > 1 / rate
        if np.abs(times - np.arange(count) / float(rate)).max() <= slack and not holds_last:
            return FilmTiming(rate, (), float(count / rate))
    # A few dropped or held frames do not change what rate a film is.
    keeps_to_claim = (
        claimed and count > 1 and (np.abs(np.diff(times) * float(claimed) - 1) < 0.1).mean() >= 0.9
    )
    rate = exact_rate(claimed) if claimed and keeps_to_claim else average or count / length
    return FilmTiming(rate, tuple(times.round(6).tolist()), float(length))
