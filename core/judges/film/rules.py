"""Works out the verdict of a stored film review. No model is asked, and nothing else is read."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from core.errors import BadInput
from core.frozen import Frozen
from core.judges.film.axes import (
    AXES,
    CAP_AFTER_LOSSES,
    CAPPED_BY,
    GOOD,
    HIGHEST,
    LOWEST,
    REFERENCES_A_DIAL,
    Axis,
    Dial,
)
from core.judges.film.exemptions import DROPS, judged_axes, judged_dials
from core.judges.film.record import Comparison, Exemption, FilmRecord, FixMark, NewFix, Trick
from core.ledger.values import target_key
from core.models.standing import Standing
from core.wording import listed


class AxisResult(Frozen):
    axis: Axis
    evidence: str
    frame: int | None
    given: int | None  # by the model
    cap: int | None  # from lost dials
    override: int | None  # by a person
    score: int  # in force


class FilmVerdict(Frozen):
    model: str
    standing: Standing
    axes: tuple[AxisResult, ...]
    unscored: tuple[Axis, ...]  # to be judged, but beyond this model
    exemptions: tuple[Exemption, ...]
    comparisons: tuple[Comparison, ...]
    uncompared_dials: tuple[Dial, ...]
    own_references: tuple[str, ...]
    tricks: tuple[Trick, ...]
    marks: tuple[FixMark, ...]
    fixes: tuple[NewFix, ...]  # suggestions, where the verdict is provisional

    @property
    def provisional(self) -> bool:
        return self.standing == "provisional"

    @property
    def uncompared(self) -> bool:
        return bool(self.uncompared_dials)

    @property
    def scores(self) -> dict[Axis, int]:
        return {each.axis: each.score for each in self.axes}

    @property
    def under(self) -> tuple[Axis, ...]:
        return tuple(each.axis for each in self.axes if each.score < GOOD)

    @property
    def exempt(self) -> tuple[Axis, ...]:
        return tuple(axis for axis in AXES if axis not in judged_axes(self.exemptions))

    @property
    def notices(self) -> tuple[str, ...]:
        """The caveats that a reader needs to weigh this verdict. They hold no score, so artists see them."""
        said = [uncompared_notice(self.uncompared_dials)] if self.uncompared else []
        said += [
            f"{name} is one of this shot's own versions, so it was not used as a reference."
            for name in self.own_references
        ]
        if self.provisional:
            said.append(PROVISIONAL_NOTICE)
        elif self.standing == "not calibrated":
            said.append(f"Not calibrated: {self.model} has not been tested as a film judge.")
        if self.unscored:
            said.append(f"Not judged, because this model could not tell: {listed(self.unscored)}.")
        said += map(_exemption_notice, self.exemptions)
        if "sound" in self.scores:
            said.append("Sound is judged from its loudness figures alone: the judge does not hear it.")
        return tuple(said)


PROVISIONAL_NOTICE = (
    "Provisional: this judge's taste neither passes nor rejects a film, and its fixes are suggestions."
)


def uncompared_notice(dials: Sequence[Dial]) -> str:
    return (
        f"Uncompared: {listed(dials)} {'was' if len(dials) == 1 else 'were'} not compared with two "
        "reference films, so this cannot be a pass. Add references to the shot or to the library."
    )


def decide_film(record: FilmRecord, overrides: Mapping[Axis, int] | None = None) -> FilmVerdict:
    """Return a review's verdict. `overrides` are people's scores, which replace the model's, uncapped."""
    axes, dials = judged_axes(record.exemptions), judged_dials(record.exemptions)
    comparisons = tuple(each for each in record.comparisons if each.dial in dials)
    results = _axis_results(record, axes, caps_from(comparisons), overrides or {})
    compared = Counter(each.dial for each in comparisons)
    own_fixes = [fix for fix in record.taste.fixes if fix.axis in axes]
    return FilmVerdict(
        model=record.model,
        standing=record.standing,
        axes=results,
        unscored=tuple(axis for axis in axes if axis not in {each.axis for each in results}),
        exemptions=record.exemptions,
        comparisons=comparisons,
        uncompared_dials=tuple(dial for dial in dials if compared[dial] < REFERENCES_A_DIAL),
        own_references=record.own_references,
        tricks=record.taste.tricks,
        marks=_marks(record),
        fixes=_with_fixes_for_caps(own_fixes, results, comparisons),
    )


def caps_from(comparisons: Iterable[Comparison]) -> dict[Axis, int]:
    """Return the highest score that each axis may get. Any comparison that was not won counts as lost."""
    losses = Counter(each.dial for each in comparisons if each.result != "won")
    return {
        axis: CAP_AFTER_LOSSES[min(count, REFERENCES_A_DIAL)]
        for dial, count in losses.items()
        for axis in CAPPED_BY[dial]
    }


def _axis_results(
    record: FilmRecord, axes: Sequence[Axis], caps: Mapping[Axis, int], overrides: Mapping[Axis, int]
) -> tuple[AxisResult, ...]:
    for axis, score in overrides.items():
        if axis not in AXES or not LOWEST <= score <= HIGHEST:
            raise BadInput(f"Give a score from {LOWEST} to {HIGHEST} for one of {listed(AXES)}.")
    said = {each.axis: each for each in record.taste.scores}
    results = []
    for axis in axes:
        given, cap, override = said.get(axis), caps.get(axis), overrides.get(axis)
        in_force = override or (min(given.score, cap or HIGHEST) if given else None)
        if in_force is not None:
            results.append(
                AxisResult(
                    axis=axis,
                    evidence=given.evidence if given else "",
                    frame=given.frame if given else None,
                    given=given.score if given else None,
                    cap=cap,
                    override=override,
                    score=in_force,
                )
            )
    return tuple(results)


def _marks(record: FilmRecord) -> tuple[FixMark, ...]:
    """Return one mark for each fix that was shown as open. A mark on a person's note is only a proposal."""
    first = {mark.id: mark for mark in reversed(record.taste.marks)}
    provisional = record.standing == "provisional"
    return tuple(
        first[name].model_copy(update={"proposed": provisional or name in record.open_notes})
        for name in (*record.open_fixes, *record.open_notes)
        if name in first
    )


def _with_fixes_for_caps(
    own: Sequence[NewFix], results: Sequence[AxisResult], comparisons: Sequence[Comparison]
) -> tuple[NewFix, ...]:
    """Add a fix for each capped axis, keeping one fix per target so that no two ask for different values."""
    by_target: dict[str, NewFix] = {}
    for fix in own:
        by_target.setdefault(target_key(fix.target), fix)
    for result in results:
        if result.cap is None or result.given is None:
            continue
        losses = [
            each for each in comparisons if each.result != "won" and result.axis in CAPPED_BY[each.dial]
        ]
        learnt = [fix for loss in losses for fix in loss.fixes if fix.axis == result.axis]
        fresh = [fix for fix in learnt if target_key(fix.target) not in by_target]
        if fresh:
            by_target[target_key(fresh[0].target)] = fresh[0]
        elif result.given > result.cap and all(fix.axis != result.axis for fix in by_target.values()):
            fix = _match_the_reference(result.axis, losses)
            by_target.setdefault(target_key(fix.target), fix)
    return tuple(by_target.values())


def _match_the_reference(axis: Axis, losses: Sequence[Comparison]) -> NewFix:
    """Make a fix for a loss that named no change. `wanted` is constant, so it sets off no stop line."""
    loss = min(losses, key=lambda each: ("lost", "tied", "unanswered").index(each.result))
    now = {"lost": "behind", "tied": "no better", "unanswered": "not shown to be better"}[loss.result]
    return NewFix(
        axis=axis,
        target=f"{axis} beside the references",
        now=now,
        wanted="better than the references",
        text=f"Study the {loss.dial} of {loss.reference}, and do better. {loss.evidence}".strip(),
        frame=None,
        reference=loss.reference,
    )


def _exemption_notice(exemption: Exemption) -> str:
    name, axis, void = exemption.declaration, DROPS[exemption.declaration], exemption.voided_by
    if void:
        found = f"there is {void.found} at frame {void.frame}"
        return f"The declaration “{name}” is void: {found}, so {axis} is judged."
    count = len(exemption.frames_read)
    checked = f"no lettering in {count} sampled frame{'s' * (count != 1)}" if count else "nothing audible"
    return f"Declared “{name}”, and checked ({checked}): {axis} is not judged."
