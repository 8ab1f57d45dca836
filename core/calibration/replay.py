"""Scoring a stored study again under other curves and weights, without asking any model."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.calibration.findings import LOSES, WINS, assess
from core.calibration.record import Findings, Study, StudyPlan
from core.calibration.samples import axis_named, weights_of
from core.calibration.scoring import meter_win_rates, score_of
from core.calibration.suite import TIERS
from core.documents import checked
from core.errors import BadInput
from core.judges.rubric.model import MOST_POINTS, Curve, Rubric
from core.judges.rubric.rules import HALF, weighted

_CURVES_AT_ONCE = 64


@dataclass(frozen=True)
class Swept:
    curve: Curve
    weak: float  # These three are mean win rates, in percent.
    middling: float
    strong: float


def reproduces(study: Study) -> bool:
    """Return whether the stored raw scores give every score and figure of the original run again."""
    plan = study.plan
    scored = [each for each in study.readings if not each.failure]
    same = all(score_of(plan, each) == each.score for each in scored)
    return same and _figures(assess(plan, study.readings)) == _figures(study.findings)


class Replay:
    """A rubric's study that can be scored again. It must first reproduce its original run."""

    def __init__(self, study: Study) -> None:
        if not reproduces(study):
            raise BadInput("This study's stored scores do not reproduce its live run, so it cannot be swept.")
        if study.plan.rubric is None:
            raise BadInput("Only a rubric's study has a curve and weights to try.")
        self.study, self.rubric = study, study.plan.rubric

    def changed(self, curve: Mapping[str, int], weights: Mapping[str, float]) -> Rubric:
        """Return the changed rubric. Weights are proportions, and an omitted axis keeps its percentage."""
        given = {name: 100 * weight for name, weight in self.rubric.weights.items()}
        for written, weight in weights.items():
            if (axis := axis_named(self.rubric, written)) is None:
                raise BadInput(f"There is no axis '{written}'. Choose from: {', '.join(given)}.")
            given[axis] = weight
        total = sum(given.values())
        if not total > 0:
            raise BadInput("At least one axis needs a weight.")
        axes = [axis.model_dump() | {"weight": given[axis.name] / total} for axis in self.rubric.axes]
        return checked(Rubric, self.rubric.model_dump() | dict(curve) | ({"axes": axes} if weights else {}))

    def plan_under(self, rubric: Rubric) -> StudyPlan:
        return self.study.plan.model_copy(update={"rubric": rubric})

    def under(self, rubric: Rubric) -> Findings:
        return assess(self.plan_under(rubric), self.study.readings)

    def sweep(self, curves: Sequence[Curve], rubric: Rubric | None = None) -> list[Swept]:
        """Return the mean win rate of each tier under each of the curves."""
        rates = np.zeros((len(curves), len(TIERS)))
        by_turns = defaultdict(list)
        for place, curve in enumerate(curves):
            by_turns[curve.turns].append(place)
        for (tier, _), (cells, count) in self._weighted(rubric or self.rubric).items():
            scores = np.array(cells)
            for turns, places in by_turns.items():
                for start in range(0, len(places), _CURVES_AT_ONCE):
                    some = places[start : start + _CURVES_AT_ONCE]
                    figures = [(curves[at].low, curves[at].span, curves[at].threshold) for at in some]
                    low, span, threshold = np.array(figures).T[..., None, None]
                    deltas = np.floor(low + span * scores + HALF).astype(np.int16)
                    rates[some, tier] += 100 * meter_win_rates(deltas, turns, threshold).sum(axis=1) / count
        return [Swept(curve, *map(float, row)) for curve, row in zip(curves, rates, strict=True)]

    def nearest_in_band(self, rubric: Rubric, most: int = 5) -> list[Swept]:
        """Return the nearest curves that put middling in the band while weak loses and strong wins."""
        low, high = self.study.plan.band or self.study.plan.scale.band
        step = max(1, rubric.span // 80)
        near = [
            Curve(low=new_low, span=new_span, threshold=rubric.threshold, turns=rubric.turns)
            for new_low in (rubric.low + step * up for up in range(-24, 25))
            for new_span in (rubric.span + step * wider for wider in range(-40, 41, 5))
            if -MOST_POINTS <= new_low < 0 and 1 <= new_span < MOST_POINTS
        ]
        fitting = [
            each
            for each in self.sweep(near, rubric)
            if low <= each.middling <= high and each.weak <= LOSES and each.strong >= WINS
        ]
        return sorted(
            fitting, key=lambda each: abs(each.curve.low - rubric.low) + abs(each.curve.span - rubric.span)
        )[:most]

    def _weighted(self, rubric: Rubric) -> dict[tuple[int, int], tuple[list[list[float]], int]]:
        """Return each sample's weighted scores and the number of cases, by tier and number of runs."""
        samples, cells = self.study.plan.samples, defaultdict(list)
        for reading in sorted(self.study.readings, key=lambda each: (each.sample, each.run)):
            sample = samples[reading.sample]
            if sample.kind in TIERS and not reading.failure:
                score = weighted(reading.raw, weights_of(sample, rubric))
                cells[sample.case, TIERS.index(sample.kind)].append(score)
        whole = {case for case, _ in cells if all((case, tier) in cells for tier in range(len(TIERS)))}
        grouped = defaultdict(list)
        for (case, tier), scores in cells.items():
            if case in whole:
                grouped[tier, len(scores)].append(scores)
        return {key: (rows, len(whole)) for key, rows in grouped.items()}


def _figures(findings: Findings) -> object:
    """Return everything in the findings except their wording."""
    checks = [
        (each.name, each.holds, [figure.estimate for figure in each.figures]) for each in findings.checks
    ]
    return checks, findings.tiers, findings.probes
