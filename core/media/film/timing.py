"""Works out a film's rate and times from its timestamps, because the rate that it claims may be wrong."""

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
    """Return the timing of sorted `stamps`. They and `end`, when the last frame ends, count in `tick`s."""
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
    on_time = np.abs(np.diff(times) * float(claimed or 0) - 1) < 0.1
    keeps_to_claim = count > 1 and on_time.mean() >= 0.9
    rate = exact_rate(claimed) if claimed and keeps_to_claim else average or count / length
    return FilmTiming(rate, tuple(times.round(6).tolist()), float(length))
