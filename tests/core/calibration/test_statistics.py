import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from core.calibration import statistics
from core.calibration.scoring import meter_win_rate
from core.judges.rubric.model import Curve

WIDE = (-1e9, 1e9)


def parts(estimate):
    return pytest.approx((estimate.value, estimate.low, estimate.high), abs=1e-4)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.integers(-50, 50), min_size=2, max_size=30).filter(lambda values: len(set(values)) > 1))
def test_a_mean_has_students_interval(values):
    interval = stats.ttest_1samp(values, 0).confidence_interval()
    assert (np.mean(values), *interval) == parts(statistics.mean(values, WIDE))


def test_one_value_could_be_anywhere_on_the_scale():
    assert (4, 1, 10) == parts(statistics.mean([4], (1, 10)))  # noqa: SIM300


@pytest.mark.parametrize(("hits", "count"), [(0, 20), (1, 29), (81, 263), (15, 148), (7, 7)])
def test_a_share_has_wilsons_interval(hits, count):
    interval = stats.binomtest(hits, count).proportion_ci(method="wilson")
    assert (hits / count, *interval) == parts(statistics.share(hits, count))


def test_the_pooled_deviation():
    cells = [[1, 2, 3], [10, 14, 12], [5]]
    squares = 2 + 8
    expected = np.sqrt([squares / 4, *(squares / stats.chi2.ppf([0.975, 0.025], 4))])
    assert tuple(expected) == parts(statistics.pooled_deviation(cells))
    assert statistics.pooled_deviation([[5]]) is None


def pairs(both, only_true, only_said, neither):
    return (
        [(True, True)] * both
        + [(True, False)] * only_true
        + [(False, True)] * only_said
        + [(False, False)] * neither
    )


@pytest.mark.parametrize(
    ("table", "kappa"),
    # The worked examples of Wikipedia's "Cohen's kappa", and a judge that always says yes.
    [((20, 5, 10, 15), 0.4), ((45, 15, 25, 15), 0.1304), ((25, 35, 5, 35), 0.2593), ((9, 0, 1, 0), 0)],
)
def test_kappa(table, kappa):
    found = statistics.kappa(pairs(*table))
    assert found.value == pytest.approx(kappa, abs=1e-4) and found.low < found.value < found.high


def test_kappa_needs_labels_both_ways():
    assert statistics.kappa(pairs(5, 2, 0, 0)) is None


def test_rank_correlation():
    # The worked example of Wikipedia's "Spearman's rank correlation coefficient".
    found = statistics.rank_correlation(
        [106, 100, 86, 101, 99, 103, 97, 113, 112, 110], [7, 27, 2, 50, 28, 29, 20, 12, 6, 17]
    )
    assert found.value == pytest.approx(-29 / 165, abs=1e-6) and found.low < -0.7 and found.high > 0.5
    assert statistics.rank_correlation([1, 2, 3, 4], [5, 5, 5, 5]).value == 0


@pytest.mark.parametrize(
    ("deltas", "rate"), [((52, 52, 52), 1), ((33, 33, 33), 0), ((52, 0, 0), 7 / 27), ((52, 52, -28), 4 / 9)]
)
def test_a_win_rate_plays_every_order_of_the_runs(deltas, rate):
    assert meter_win_rate(deltas, Curve()) == pytest.approx(rate)
