"""Turning a suite into the samples that a study puts to a model, each of which is run several times."""

from collections.abc import Iterator
from typing import Literal

from core.calibration.suite import TIERS, Case, CaseContext, Suite, Tier
from core.errors import BadInput
from core.frozen import Frozen
from core.judges.rubric.model import Rubric, Weights
from core.judges.rubric.rules import schedule, step_for_demand

SampleKind = Tier | Literal["control", "probe", "labelled", "better first", "better second", "primed"]


class Sample(Frozen):
    kind: SampleKind
    case: int  # Its case's index in the suite. Probes come after the cases.
    name: str
    demand: str = ""
    target: str = ""
    entry: str = ""
    rival: str = ""  # The worse entry, when two are shown together.
    statements: tuple[tuple[str, bool], ...] = ()  # Each statement, and whether it is true.
    step: int = 0  # The index of its weights in the rubric's schedule.
    loads: str | None = None
    should: Literal["lose", "win"] = "lose"
    passes: bool | None = None
    rating: float | None = None


def samples_of(suite: Suite, rubric: Rubric | None, *, quick: bool) -> tuple[Sample, ...]:
    cases = suite.cases[: suite.quick] if quick else suite.cases
    if not suite.can_fail(cases):
        raise BadInput(f"The first {len(cases)} cases of '{suite.name}' could fail no judge. Run all of it.")
    named = [each for each in (suite.control_axis, *(probe.loads for probe in suite.probes)) if each]
    if rubric and (unknown := [each for each in named if axis_named(rubric, each) is None]):
        raise BadInput(f"'{suite.name}' names the axis '{unknown[0]}', which '{rubric.name}' does not have.")
    found: list[Sample] = []
    controlled: set[tuple[str, str]] = set()
    for place, case in enumerate(cases):
        base = _base(case, place, rubric)
        found += _observed(base, case, suite) if suite.role == "observer" else _judged(base, case, suite)
        if suite.control and suite.role != "observer" and (base.demand, base.target) not in controlled:
            controlled.add((base.demand, base.target))
            found.append(_as(base, "control", entry=suite.control, loads=suite.control_axis))
    for place, probe in enumerate(suite.probes, len(cases)):
        base = _base(probe, place, rubric)
        found.append(
            _as(base, "probe", loads=probe.loads, should=probe.should, statements=_statements(probe))
        )
    return tuple(found)


def axis_named(rubric: Rubric, written: str) -> str | None:
    return next((axis for axis in rubric.weights if axis.casefold() == written.strip().casefold()), None)


def loading(rubric: Rubric, axis: str) -> Weights:
    """Return the rubric's weights, with this axis's weight swapped for the heaviest."""
    weights = rubric.weights
    heaviest = max(weights, key=weights.__getitem__)
    return weights | {heaviest: weights[axis], axis: weights[heaviest]}


def weights_of(sample: Sample, rubric: Rubric) -> Weights:
    if sample.kind == "probe" and sample.loads and (axis := axis_named(rubric, sample.loads)):
        return loading(rubric, axis)
    steps = schedule(rubric)
    return steps[sample.step % len(steps)]


def _base(context: CaseContext, place: int, rubric: Rubric | None) -> Sample:
    demand = context.demand or ""
    # A study must not depend on its day, so weights that rotate by day move on with each case.
    step = step_for_demand(demand) if rubric and rubric.rotation == "by demand" else place
    name = context.name or demand or (context.target or context.entry).rpartition("/")[2]
    about = {"demand": demand, "target": context.target, "entry": context.entry}
    return Sample(kind="labelled", case=place, name=name, step=step, **about)


def _judged(base: Sample, case: Case, suite: Suite) -> Iterator[Sample]:
    if not case.tiered:
        yield _as(base, "labelled", passes=case.passes, rating=case.rating)
        return
    for tier in TIERS:
        yield _as(base, tier, entry=getattr(case, tier))
    if suite.role != "rubric":
        yield _as(base, "better first", entry=case.strong, rival=case.weak)
        yield _as(base, "better second", entry=case.strong, rival=case.weak)


def _observed(base: Sample, case: Case, suite: Suite) -> Iterator[Sample]:
    """Yield an observer's samples. Its tiers are specs for one picture: all false, half true and all true."""
    true, false = [(each, True) for each in case.true], [(each, False) for each in case.false]
    half = min(len(true), len(false)) // 2
    if half:
        yield _as(base, "weak", statements=tuple(false))
        yield _as(base, "middling", statements=(*true[:half], *false[-half:]))
        yield _as(base, "strong", statements=tuple(true))
    else:
        yield _as(base, "labelled", statements=_statements(case))
    if suite.control:
        yield _as(base, "control", statements=((suite.control, False),))
    if false:
        yield _as(base, "primed", statements=tuple(false))


def _statements(context: CaseContext) -> tuple[tuple[str, bool], ...]:
    return (*((each, True) for each in context.true), *((each, False) for each in context.false))


def _as(base: Sample, kind: SampleKind, **changes: object) -> Sample:
    return base.model_copy(update={"kind": kind, **changes})
