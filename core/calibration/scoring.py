"""Turning one run's raw scores into a score, and a sample's runs into its win rate."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.calibration.record import SampleRun, StudyPlan
from core.calibration.samples import weights_of
from core.judges.jury.rules import CRITERIA, marks_for
from core.judges.rubric.model import Curve
from core.judges.rubric.rules import delta

CHOSEN = "better chosen"  # The raw score for the share of a comparison's choices that were right.
_MOST_GAMES = 256


def score_of(plan: StudyPlan, reading: SampleRun) -> float:
    raw = reading.raw
    if plan.rubric:
        return delta(raw, weights_of(plan.samples[reading.sample], plan.rubric), plan.rubric.curve)
    if plan.role == "observer":
        return 100 * reading.verdicts.count("match") / len(reading.verdicts)
    if CHOSEN in raw:
        return 100 * raw[CHOSEN]
    if plan.role == "jury":
        return marks_for({name: raw[name] for name in CRITERIA}, int(raw["severity"])).total
    return fmean(raw.values())


def win_rate(plan: StudyPlan, cell: Sequence[SampleRun]) -> float:
    scores = [score_of(plan, each) for each in cell]
    if plan.rubric:
        return meter_win_rate(scores, plan.rubric.curve)
    if plan.role == "observer":
        # A run wins if an audit would pass it: no mismatch, and at least half of the fields checked.
        return fmean(
            "mismatch" not in each.verdicts and score >= 50 for each, score in zip(cell, scores, strict=True)
        )
    return fmean(score > plan.scale.line for score in scores)


def meter_win_rate(deltas: Sequence[float], curve: Curve) -> float:
    return float(meter_win_rates(np.array(deltas), curve.turns, np.array(curve.threshold)))


def meter_win_rates(deltas: NDArray[Any], turns: int, thresholds: NDArray[Any]) -> NDArray[np.float64]:
    """Return the share of games won. The last axis holds a sample's runs, and each turn draws one."""
    games = _games(deltas.shape[-1], turns)
    level = np.zeros((*deltas.shape[:-1], len(games)), deltas.dtype)
    won = np.zeros(level.shape, bool)
    for turn in range(turns):
        level += deltas[..., games[:, turn]]
        won |= level >= thresholds
    rates: NDArray[np.float64] = won.mean(axis=-1)
    return rates


@cache
def _games(runs: int, turns: int) -> NDArray[np.intp]:
    """Return every sequence of runs that a game could draw, or a fixed selection if there are too many."""
    if runs**turns <= _MOST_GAMES:
        return np.array(list(product(range(runs), repeat=turns)))
    # NumPy promises that this generator's stream never changes.
    return np.random.RandomState(0).randint(runs, size=(_MOST_GAMES, turns))
