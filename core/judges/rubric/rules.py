"""Turning a model's sub-scores into points on a meter. The model gives nothing but the sub-scores."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from typing import Literal

from core.judges.rubric.model import Curve, Play, Rubric, Weights

# This is slightly over a half, because floating-point error can leave an exact half just short.
HALF = 0.5 + 1e-9


@dataclass(frozen=True)
class Meter:
    deltas: tuple[int, ...]
    curve: Curve

    @property
    def levels(self) -> tuple[int, ...]:
        return tuple(accumulate(self.deltas))

    @property
    def level(self) -> int:
        return sum(self.deltas)

    @property
    def state(self) -> Literal["won", "lost", "open"]:
        if any(level >= self.curve.threshold for level in self.levels[: self.curve.turns]):
            return "won"
        return "lost" if len(self.deltas) >= self.curve.turns else "open"


def clamped(score: float) -> float:
    return min(1.0, max(0.0, score))


def weighted(scores: Mapping[str, float], weights: Weights) -> float:
    return math.fsum(clamped(scores[axis]) * weight for axis, weight in weights.items())


def delta(scores: Mapping[str, float], weights: Weights, curve: Curve) -> int:
    """Return the points that a turn adds to the meter. Halves round up, even below zero."""
    return math.floor(curve.low + curve.span * weighted(scores, weights) + HALF)


def meter_of(play: Play) -> Meter:
    curve = play.rubric.curve
    return Meter(tuple(delta(turn.reading.scores, play.weights, curve) for turn in play.turns), curve)


def is_provisional(play: Play) -> bool:
    return any(turn.standing == "provisional" for turn in play.turns)


def schedule(rubric: Rubric) -> Sequence[Weights]:
    """Return each step's weights. They move on by one axis a step, so each axis is heaviest in turn."""
    names, weights = list(rubric.weights), list(rubric.weights.values())
    steps = 1 if rubric.rotation == "never" else len(names)
    return [{name: weights[place - step] for place, name in enumerate(names)} for step in range(steps)]


def step_for_demand(demand: str) -> int:
    return hashlib.sha256(" ".join(demand.casefold().split()).encode(errors="replace")).digest()[0]


def weights_for(rubric: Rubric, demand: str, day: date) -> Weights:
    steps = schedule(rubric)
    step = step_for_demand(demand) if rubric.rotation == "by demand" else day.toordinal()
    return steps[step % len(steps)]


def outcome(play: Play) -> str:
    meter, curve = meter_of(play), play.rubric
    turns = f"{len(play.turns)} {'turn' if len(play.turns) == 1 else 'turns'}"
    said = {
        "won": f"Won: {meter.level} of {curve.threshold} in {turns}.",
        "lost": f"Lost: {meter.level} of {curve.threshold} after {turns}.",
        "open": f"{meter.level} of {curve.threshold} after {len(play.turns)} of {curve.turns} turns.",
    }[meter.state]
    return f"{said} Provisional: a person must look." if is_provisional(play) else said
