"""Works out the verdict of a stored film review. No model is asked, and nothing else is read."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set

from pydantic import Field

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
from core.judges.film.lessons import with_lessons, with_lessons_by_rules_1
from core.judges.film.record import Comparison, Exemption, FilmRecord, FixMark, NewFix, OpenFix, Trick
from core.models.standing import Standing
from core.wording import listed

_DOUBTED = "But its place is measured as unchanged, so a person must agree."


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
    # The keys of the known fixes and notes that the judge gave as the reason for each axis's score.
    held_back_by: dict[Axis, tuple[str, ...]] = Field(default_factory=dict)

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
            f"{each.reference} has nothing to compare on {each.dial}. Give that dial another reference."
            for each in self.comparisons
            if each.result == "uncompared"
        ]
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
    caps = caps_from(comparisons)
    results = _axis_results(record, axes, caps, overrides or {})
    compared = Counter(each.dial for each in comparisons if each.result != "uncompared")
    won = {
        axis for dial in dials if compared[dial] >= REFERENCES_A_DIAL for axis in CAPPED_BY[dial]
    } - caps.keys()
    marks = _marks(record, won)
    own = [fix for fix in record.taste.fixes if fix.axis in axes]
    capped = {each.axis: each.given > each.cap for each in results if each.given and each.cap}
    if record.rules == 1:
        fixes = with_lessons_by_rules_1(own, capped, comparisons)
    else:
        covered = _covered_by_open_fixes(record, marks)
        bare = [axis for axis, lowered in capped.items() if lowered and axis not in covered]
        taken = {name for name, fix in record.open.items() if not fix.from_comparison}
        fixes = with_lessons(own, bare, comparisons, taken)
    keys = record.shown or {}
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
        marks=marks,
        fixes=fixes,
        held_back_by={
            each.axis: tuple(keys[name] for name in each.held_back_by if name in keys)
            for each in record.taste.scores
        },
    )


def caps_from(comparisons: Iterable[Comparison]) -> dict[Axis, int]:
    """Return the highest score that each axis may get. A tie or no answer counts as a loss."""
    losses = Counter(each.dial for each in comparisons if each.is_loss)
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


def _marks(record: FilmRecord, won: Set[str]) -> tuple[FixMark, ...]:
    """Return one mark for each fix that was shown as open. A mark on a person's note is only a proposal.

    `won` holds the axes whose dials were won against both references.
    """
    first = {mark.id: mark for mark in reversed(record.taste.marks)}
    provisional = record.standing == "provisional"

    def settled(mark: FixMark) -> FixMark:
        known = record.open.get(mark.id, OpenFix())
        doubted = known.unchanged and mark.mark in ("fixed", "stale")
        if doubted:
            mark = mark.model_copy(update={"evidence": f"{mark.evidence} {_DOUBTED}".strip()})
        elif known.from_comparison and mark.mark == "cannot tell" and set(known.axes) <= won:
            # The call that marks fixes does not see the references, so the comparisons answer for it.
            mark = FixMark(id=mark.id, mark="fixed", evidence="The film now beats both references on this.")
        return mark.model_copy(update={"proposed": provisional or doubted or mark.id in record.open_notes})

    return tuple(settled(first[name]) for name in (*record.open_fixes, *record.open_notes) if name in first)


def _covered_by_open_fixes(record: FilmRecord, marks: Sequence[FixMark]) -> set[str]:
    """Return the axes that are served by a fix or a note which this review leaves open."""
    closed = {mark.id for mark in marks if mark.mark in ("fixed", "stale") and not mark.proposed}
    left = {name: fix for name, fix in record.open.items() if name not in closed}
    named = {each.axis for each in record.taste.scores if left.keys() & each.held_back_by}
    repeated = (fix for each in record.comparisons for fix in each.fixes if fix.same_as in left)
    return {*named, *(axis for fixes in (left.values(), repeated) for fix in fixes for axis in fix.axes)}


def _exemption_notice(exemption: Exemption) -> str:
    name, axis, void = exemption.declaration, DROPS[exemption.declaration], exemption.voided_by
    if void:
        found = f"there is {void.found} at frame {void.frame}"
        return f"The declaration “{name}” is void: {found}, so {axis} is judged."
    count = len(exemption.frames_read)
    checked = f"no lettering in {count} sampled frame{'s' * (count != 1)}" if count else "nothing audible"
    return f"Declared “{name}”, and checked ({checked}): {axis} is not judged."
