"""Statistical estimates with their 95% intervals."""

import math
from collections.abc import Sequence

import numpy as np

from core.frozen import Frozen

_Z = 1.959964
_TAIL = 0.025


class Estimate(Frozen):
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, value: float, low: float, high: float, limits: tuple[float, float]) -> "Estimate":
        """Make a rounded estimate whose interval is clipped to the limits of its scale."""
        least, most = limits
        return cls(value=round(value, 6), low=round(max(least, low), 6), high=round(min(most, high), 6))

    def times(self, factor: float) -> "Estimate":
        return Estimate(**{name: round(each * factor, 4) for name, each in self})


def mean(values: Sequence[float], limits: tuple[float, float]) -> Estimate:
    """Return the mean with Student's t interval. For a single value, the interval is the whole scale."""
    from scipy.special import stdtrit

    middle, count = float(np.mean(values)), len(values)
    error = float(np.std(values, ddof=1)) / math.sqrt(count) if count > 1 else 0
    reach = float(stdtrit(count - 1, 1 - _TAIL)) * error if count > 1 else math.inf
    return Estimate.of(middle, middle - reach, middle + reach, limits)


def share(hits: float, count: int) -> Estimate:
    """Return a proportion with Wilson's interval, which stays meaningful at 0 and 1."""
    rate, pull = hits / count, _Z**2 / count
    middle = (rate + pull / 2) / (1 + pull)
    reach = _Z * math.sqrt(max(0, rate * (1 - rate)) / count + pull / (4 * count)) / (1 + pull)
    return Estimate.of(rate, middle - reach, middle + reach, (0, 1))


def mean_rate(rates: Sequence[float]) -> Estimate:
    """Return the mean rate with Wilson's interval. Rates pile up at 0 and 1, where t's would vanish."""
    return share(math.fsum(rates), len(rates))


def pooled_deviation(cells: Sequence[Sequence[float]]) -> Estimate | None:
    """Return the standard deviation from run to run, with its chi-squared interval."""
    from scipy.special import chdtri

    freedom = sum(len(cell) - 1 for cell in cells if cell)
    if not freedom:
        return None
    squares = sum(float(np.var(cell)) * len(cell) for cell in cells if cell)
    low, high = (math.sqrt(squares / float(chdtri(freedom, tail))) for tail in (_TAIL, 1 - _TAIL))
    return Estimate.of(math.sqrt(squares / freedom), low, high, (0, math.inf))


def kappa(pairs: Sequence[tuple[bool, bool]]) -> Estimate | None:
    """Return Cohen's kappa of (truth, answer) pairs, or None if the truth is always the same."""
    if len({truth for truth, _ in pairs}) < 2:
        return None
    count = len(pairs)
    agreed = sum(truth == said for truth, said in pairs) / count
    true, passed = (sum(side) / count for side in zip(*pairs, strict=True))
    chance = true * passed + (1 - true) * (1 - passed)
    # Through the interval of the share agreed, so that a few cases in full agreement claim no certainty.
    bounds = share(agreed * count, count)
    value, low, high = ((each - chance) / (1 - chance) for each in (agreed, bounds.low, bounds.high))
    return Estimate.of(value, low, high, (-1, 1))


def rank_correlation(labels: Sequence[float], scores: Sequence[float]) -> Estimate | None:
    """Return Spearman's correlation with Fieller's interval. It is 0 if the scores never differ."""
    from scipy.stats import spearmanr

    if len(labels) < 4 or len(set(labels)) < 2:
        return None
    rho = float(spearmanr(labels, scores).statistic) if len(set(scores)) > 1 else 0.0
    middle, reach = math.atanh(max(-0.999, min(0.999, rho))), _Z * math.sqrt(1.06 / (len(labels) - 3))
    return Estimate.of(rho, min(rho, math.tanh(middle - reach)), max(rho, math.tanh(middle + reach)), (-1, 1))
