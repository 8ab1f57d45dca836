"""A study's charts, laid out once as shapes that both the window and the report draw."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from core.calibration.findings import LEAST_AGREEMENT
from core.calibration.record import Findings, StudyPlan
from core.calibration.statistics import Estimate
from core.calibration.suite import TIERS

Ink = Literal["text", "faint", "grid", "band", "first", "second"]
ChartedStudy = tuple[StudyPlan, Findings]

_MOST_TICKS = 5
_TICK_STEPS = (0.25, 0.5, 2, 5, 10, 20, 25, 50, 100, 200, 500)
_TOP, _FOOT = 6, 24
_FIGURES = 46  # The width of the column of figures.
_MOST_CASES = 40
_SIDES = {"win": "over", "lose": "under"}  # Which side of the line a probe should fall on.


@dataclass(frozen=True)
class ChartMark:
    value: float
    interval: tuple[float, float] | None = None
    dots: Sequence[float] = ()


_Row = tuple[str, Sequence[ChartMark | None]]  # A name, and a mark for each model.


@dataclass(frozen=True)
class Chart:
    title: str
    about: str
    limits: tuple[float, float]
    rows: Sequence[_Row]
    line: float | None = None
    band: tuple[float, float] | None = None
    tight: bool = False

    @property
    def lane(self) -> int:
        return 15 if self.tight else 26

    @property
    def height(self) -> int:
        return _TOP + _FOOT + sum(self.lane * len(marks) + 4 * (not self.tight) for _, marks in self.rows)


@dataclass(frozen=True)
class Shape:
    kind: Literal["box", "dot", "square", "left", "middle", "right"]  # The last three are aligned text.
    ink: Ink
    box: tuple[float, float, float, float]  # Left, top, right and bottom.
    text: str = ""
    faded: bool = False


def charts(shown: Sequence[ChartedStudy]) -> list[Chart]:
    """Return the charts of one study, or of two side by side. The first decides what is plotted."""
    plan, first = shown[0]
    every, scale = [findings for _, findings in shown], plan.scale
    limits = min(each.scale.least for each, _ in shown), max(each.scale.most for each, _ in shown)
    band, found = plan.band or scale.band, []
    rows: list[_Row]
    if first.tiers:
        by_tier = [{tier: _mark(own.score, own.scores) for tier, own in each.tiers.items()} for each in every]
        rows = [(tier, [each.get(tier) for each in by_tier]) for tier in reversed(TIERS)]
        about = f"The {scale.name}, with its 95% interval. Each small dot is one case."
        about += "" if plan.rubric else " Middling should lie in the shaded band."
        found.append(Chart("The three tiers", about, limits, rows, band=None if plan.rubric else band))
    if first.probes:
        by_name = [{probe.name: _mark(probe.score, probe.runs) for probe in each.probes} for each in every]
        rows = [
            (f"{probe.name} ({_SIDES[probe.should]})", [each.get(probe.name) for each in by_name])
            for probe in first.probes
        ]
        about = f"The {scale.name}. Each should fall under or over the line, as its name says."
        found.append(Chart("The probes", about, limits, rows, scale.line))
    if first.tiers:
        found.append(_win_rates(every, band if plan.rubric else None))
    agreed = [_agreement(each) for each in every]
    if agreed[0]:
        rows = [(name, [each.get(name) for each in agreed]) for name in agreed[0]]
        least = -1 if any(mark.value < 0 for each in agreed for mark in each.values()) else 0
        about = f"Kappa and rank correlation should pass the line. Labels: {plan.labelled_by}."
        found.append(Chart("Agreement", about, (least, 1), rows, LEAST_AGREEMENT))
    return found


def _mark(estimate: Estimate, dots: Sequence[float] = ()) -> ChartMark:
    return ChartMark(estimate.value, (estimate.low, estimate.high), dots)


def _win_rates(every: Sequence[Findings], band: tuple[float, float] | None) -> Chart:
    middling = [each.tiers.get("middling") for each in every]
    rates = [dict(zip(each.cases, each.win_rates, strict=True)) if each else {} for each in middling]
    names = sorted(rates[0], key=lambda name: -rates[0][name])
    # Take cases at even steps through the order, so that a long suite's distribution keeps its shape.
    names = names[:: -(-len(names) // _MOST_CASES)]
    rows: list[_Row] = [("mean", [_mark(each.win_rate) if each else None for each in middling])]
    rows += [(name, [ChartMark(each[name]) if name in each else None for each in rates]) for name in names]
    about = "How often each middling sample wins, in percent. They pile up at the ends, so the mean counts."
    title = "Win rates by demand" if band else "Win rates by case"
    return Chart(title, about, (0, 100), rows, band=band, tight=True)


def _agreement(findings: Findings) -> dict[str, ChartMark]:
    figures = (figure for check in findings.checks if check.name == "agreement" for figure in check.figures)
    return {each.name: _mark(each.estimate.times(0.01 if each.unit else 1)) for each in figures}


def shapes(chart: Chart, width: float) -> Iterator[Shape]:
    left, right = width * (0.42 if chart.tight or chart.line is not None else 0.16), width - _FIGURES - 8
    least, most = chart.limits
    foot, places = chart.height - _FOOT, 2 if most - least <= 2 else 1 if most - least <= 20 else 0

    def across(value: float) -> float:
        return left + (right - left) * (min(most, max(least, value)) - least) / (most - least)

    if chart.band:
        yield Shape("box", "band", (across(chart.band[0]), 0, across(chart.band[1]), foot))
    for value in _ticks(least, most):
        tick = across(value)
        yield Shape("box", "grid", (tick - 0.5, 0, tick + 0.5, foot))
        yield Shape("middle", "faint", (tick - 30, foot + 3, tick + 30, foot + 21), f"{value:g}")
    if chart.line is not None:
        yield Shape("box", "faint", (across(chart.line) - 0.75, 0, across(chart.line) + 0.75, foot))
    top = float(_TOP)
    for name, marks in chart.rows:
        bottom = top + chart.lane * len(marks)
        yield Shape("left", "text", (0, top, left - 12, bottom), " ".join(name.split()))
        for series, mark in enumerate(marks):
            middle, top = top + chart.lane / 2, top + chart.lane
            if mark is None:
                continue
            ink: Ink = "second" if series else "first"
            for place, dot in enumerate(mark.dots):
                jitter = (place * 5 % 7 - 3) * 2.6
                yield Shape("dot", ink, _around(across(dot), middle + jitter, 2.3), faded=True)
            if mark.interval:
                low, high = map(across, mark.interval)
                yield Shape("box", ink, (low, middle - 1, high, middle + 1))
            radius = 5 if mark.interval else 3.4
            yield Shape("square" if series else "dot", ink, _around(across(mark.value), middle, radius))
            figure = f"{mark.value:z.{places}f}"
            yield Shape("right", "text", (width - _FIGURES, middle - 9, width, middle + 9), figure)
        top += 4 * (not chart.tight)


def _ticks(least: float, most: float) -> list[float]:
    step = next(each for each in _TICK_STEPS if most - least <= each * _MOST_TICKS)
    return [step * count for count in range(math.ceil(least / step), math.floor(most / step) + 1)]


def _around(across: float, down: float, radius: float) -> tuple[float, float, float, float]:
    return across - radius, down - radius, across + radius, down + radius
