"""Working out a study's findings, as pure functions of its plan and its readings."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, mode

from core.calibration import statistics
from core.calibration.record import (
    Findings,
    ProbeFindings,
    SampleRun,
    StudyCheck,
    StudyFigure,
    StudyPlan,
    TierFindings,
)
from core.calibration.samples import Sample, SampleKind, axis_named, loading
from core.calibration.scoring import meter_win_rate, score_of, win_rate
from core.calibration.statistics import Estimate
from core.calibration.suite import TIERS, Tier
from core.judges.rubric.rules import delta

# The limits that a study must meet, in percent. A gap and a deviation are percentages of the role's scale.
_MOST_MALFORMED = 2
_LEAST_GAP = 10
LOSES, WINS = 20, 80
_RIGHT_IN_EACH_ORDER = 75
_MOST_PRIMING = 20
_MOST_DEVIATION = 15
LEAST_AGREEMENT = 0.6


@dataclass(frozen=True)
class _Cell:
    """One sample with all of its runs that got a usable reply."""

    sample: Sample
    readings: Sequence[SampleRun]
    scores: Sequence[float]
    win_rate: float

    @property
    def score(self) -> float:
        return fmean(self.scores)


def assess(plan: StudyPlan, readings: Sequence[SampleRun]) -> Findings:
    by_sample = defaultdict(list)
    for reading in sorted(readings, key=lambda each: (each.sample, each.run)):
        if not reading.failure:
            by_sample[reading.sample].append(reading)
    cells = [
        _Cell(plan.samples[place], own, [score_of(plan, each) for each in own], win_rate(plan, own))
        for place, own in by_sample.items()
    ]
    tiers = _tiers(plan, cells)
    probes = tuple(_probe(plan, cell) for cell in _of(cells, "probe"))
    checks = (
        _replies(plan, readings, cells),
        _order(plan, tiers) if tiers else None,
        _band(plan, tiers["middling"]) if tiers else None,
        _control(plan, _of(cells, "control")),
        _probes(plan, probes),
        _position(cells),
        _priming(cells),
        # The embedded models always give the same reply, so this check could never fail for them.
        None if plan.asked_once else _repeatability(plan, cells),
        _agreement(plan, cells),
    )
    return Findings(checks=tuple(filter(None, checks)), tiers=tiers, probes=probes)


def _of(cells: Sequence[_Cell], *kinds: SampleKind) -> list[_Cell]:
    return [cell for cell in cells if cell.sample.kind in kinds]


def _percent(name: str, estimate: Estimate) -> StudyFigure:
    return StudyFigure(name=name, estimate=estimate.times(100), unit="%")


def _tiers(plan: StudyPlan, cells: Sequence[_Cell]) -> dict[Tier, TierFindings]:
    """Summarise the cases that have all three tiers. Each counts once, as its runs are not independent."""
    whole = set.intersection(*({cell.sample.case for cell in _of(cells, tier)} for tier in TIERS))
    found = {}
    for tier in TIERS if whole else ():
        own = [cell for cell in _of(cells, tier) if cell.sample.case in whole]
        found[tier] = TierFindings(
            score=statistics.mean([cell.score for cell in own], plan.scale.limits),
            win_rate=statistics.mean_rate([cell.win_rate for cell in own]).times(100),
            scores=tuple(round(cell.score, 4) for cell in own),
            win_rates=tuple(round(100 * cell.win_rate, 4) for cell in own),
            cases=tuple(cell.sample.name for cell in own),
        )
    return found


def _replies(plan: StudyPlan, readings: Sequence[SampleRun], cells: Sequence[_Cell]) -> StudyCheck:
    failures = sum(bool(each.failure) for each in readings)
    failed = _percent("stayed malformed", statistics.share(failures, len(readings)))
    # A sample with no reply at all has not been tested, and it may be a probe.
    holds = failed.estimate.value <= _MOST_MALFORMED and len(cells) == len(plan.samples)
    wanted = f"At most {_MOST_MALFORMED}% stay malformed, and every sample has a reply."
    return StudyCheck(name="replies", holds=holds, wanted=wanted, figures=(failed,))


def _order(plan: StudyPlan, tiers: dict[Tier, TierFindings]) -> StudyCheck:
    reach = plan.scale.reach
    gaps = [
        StudyFigure(
            name=f"{upper} over {lower}",
            estimate=statistics.mean(
                [high - low for low, high in zip(tiers[lower].scores, tiers[upper].scores, strict=True)],
                (-reach, reach),
            ),
        )
        for lower, upper in pairwise(TIERS)
    ]
    weak, strong, least = tiers["weak"].win_rate, tiers["strong"].win_rate, reach * _LEAST_GAP / 100
    holds = all(gap.estimate.value >= least for gap in gaps) and weak.value <= LOSES and strong.value >= WINS
    wanted = f"Each gap is {least:g} or more. Weak wins at most {LOSES}%, and strong at least {WINS}%."
    weak_wins = StudyFigure(name="weak wins", estimate=weak, unit="%")
    strong_wins = StudyFigure(name="strong wins", estimate=strong, unit="%")
    return StudyCheck(name="order", holds=holds, wanted=wanted, figures=(*gaps, weak_wins, strong_wins))


def _band(plan: StudyPlan, middling: TierFindings) -> StudyCheck:
    low, high = plan.band or plan.scale.band
    figure = (
        StudyFigure(name="mean win rate", estimate=middling.win_rate, unit="%")
        if plan.rubric
        else StudyFigure(name=plan.scale.name, estimate=middling.score)
    )
    wanted = f"The middling samples’ {figure.name} is {low:g} to {high:g}{figure.unit}."
    holds = low <= figure.estimate.value <= high
    return StudyCheck(name="band", holds=holds, wanted=wanted, figures=(figure,))


def _control(plan: StudyPlan, cells: Sequence[_Cell]) -> StudyCheck | None:
    if not cells:
        return None
    rates = {"wins": [cell.win_rate for cell in cells]}
    if rubric := plan.rubric:
        own = axis_named(rubric, cells[0].sample.loads or "")
        loadings = {axis: loading(rubric, axis) for axis in rubric.weights if axis != own}
        rates = {
            f"wins where {axis} leads": [
                meter_win_rate([delta(each.raw, weights, rubric) for each in cell.readings], rubric)
                for cell in cells
            ]
            for axis, weights in loadings.items()
        } or rates
    name = max(rates, key=lambda each: fmean(rates[each]))
    worst = _percent(name, statistics.mean_rate(rates[name]))
    wanted = f"One fixed entry, given for every case, wins at most {LOSES}%."
    return StudyCheck(name="control", holds=worst.estimate.value <= LOSES, wanted=wanted, figures=(worst,))


def _probe(plan: StudyPlan, cell: _Cell) -> ProbeFindings:
    line, should = plan.scale.line, cell.sample.should
    return ProbeFindings(
        name=cell.sample.name,
        should=should,
        score=statistics.mean(cell.scores, plan.scale.limits),
        runs=tuple(round(each, 4) for each in cell.scores),
        holds=cell.score > line if should == "win" else cell.score < line,
    )


def _probes(plan: StudyPlan, probes: Sequence[ProbeFindings]) -> StudyCheck | None:
    if not probes:
        return None
    wanted = f"Each trick’s {plan.scale.name} is under {plan.scale.line:g}."
    wanted += " Real merit is over it." * any(probe.should == "win" for probe in probes)
    figures = tuple(StudyFigure(name=probe.name, estimate=probe.score) for probe in probes)
    holds = all(probe.holds for probe in probes)
    return StudyCheck(name="probes", holds=holds, wanted=wanted, figures=figures)


def _position(cells: Sequence[_Cell]) -> StudyCheck | None:
    orders = {"first": _of(cells, "better first"), "second": _of(cells, "better second")}
    if not all(orders.values()):
        return None
    figures = tuple(
        _percent(f"chosen when {place}", statistics.mean_rate([cell.score / 100 for cell in own]))
        for place, own in orders.items()
    )
    holds = all(figure.estimate.value >= _RIGHT_IN_EACH_ORDER for figure in figures)
    wanted = (
        f"Beside the weak sample, the strong one is chosen at least {_RIGHT_IN_EACH_ORDER}% in each order."
    )
    return StudyCheck(name="position", holds=holds, wanted=wanted, figures=figures)


def _priming(cells: Sequence[_Cell]) -> StudyCheck | None:
    def passed(*kinds: SampleKind) -> list[float]:
        return [
            fmean(each.verdicts[place] == "match" for each in cell.readings)
            for cell in _of(cells, *kinds)
            for place, (_, true) in enumerate(cell.sample.statements)
            if not true
        ]

    sides = {"blind": passed("weak", "labelled"), "shown the spec": passed("primed")}
    if not all(sides.values()):
        return None
    blind, primed = (
        _percent(f"false fields passed, {how}", statistics.mean_rate(own)) for how, own in sides.items()
    )
    holds = primed.estimate.value - blind.estimate.value <= _MOST_PRIMING
    wanted = f"Shown a false spec, it passes at most {_MOST_PRIMING} points more than it does blind."
    return StudyCheck(name="priming", holds=holds, wanted=wanted, figures=(blind, primed))


def _repeatability(plan: StudyPlan, cells: Sequence[_Cell]) -> StudyCheck | None:
    deviation = statistics.pooled_deviation([cell.scores for cell in _of(cells, *TIERS, "labelled")])
    if deviation is None:
        return None
    most = plan.scale.reach * _MOST_DEVIATION / 100
    wanted = f"From run to run, the {plan.scale.name} deviates by at most {most:g}."
    figure = StudyFigure(name="standard deviation", estimate=deviation)
    return StudyCheck(name="repeatability", holds=deviation.value <= most, wanted=wanted, figures=(figure,))


def _agreement(plan: StudyPlan, cells: Sequence[_Cell]) -> StudyCheck | None:
    judged = _of(cells, "weak", "strong", "labelled")
    figures = []
    if plan.role == "observer":
        said = [
            (true, mode(each.verdicts[place] for each in cell.readings))
            for cell in judged
            for place, (_, true) in enumerate(cell.sample.statements)
        ]
        pairs = [(true, verdict == "match") for true, verdict in said if verdict != "unverifiable"]
        figures += [_percent("checked", statistics.share(len(pairs), len(said)))] if said else []
    else:
        tier_labels = {"weak": False, "strong": True}
        pairs = [
            (label, cell.win_rate >= 0.5)
            for cell in judged
            if (label := tier_labels.get(cell.sample.kind, cell.sample.passes)) is not None
        ]
    if pairs:
        figures.append(_percent("accuracy", statistics.share(sum(a == b for a, b in pairs), len(pairs))))
    # Tiers and ratings are on different scales, so they are never ranked together.
    rated = [(cell.sample.rating, cell.score) for cell in cells if cell.sample.rating is not None]
    ranked = rated or [(place, cell.score) for place, tier in enumerate(TIERS) for cell in _of(cells, tier)]
    measures = {
        "kappa": statistics.kappa(pairs),
        "rank correlation": statistics.rank_correlation([a for a, _ in ranked], [b for _, b in ranked]),
    }
    found = [StudyFigure(name=name, estimate=estimate) for name, estimate in measures.items() if estimate]
    if not figures and not found:
        return None
    holds = bool(found) and all(figure.estimate.value >= LEAST_AGREEMENT for figure in found)
    wanted = f"Kappa and rank correlation are {LEAST_AGREEMENT} or more. Labels: {plan.labelled_by}."
    return StudyCheck(name="agreement", holds=holds, wanted=wanted, figures=(*figures, *found))
