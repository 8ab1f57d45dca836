"""Gives each axis that a lost dial has capped a fix, from what the reference did better."""

from collections.abc import Mapping, Sequence, Set

from core.judges.film.axes import CAPPED_BY, Axis
from core.judges.film.record import Comparison, NewFix
from core.ledger.comparing.names import target_key


def with_lessons(
    own: Sequence[NewFix], bare: Sequence[Axis], comparisons: Sequence[Comparison], taken: Set[str]
) -> tuple[NewFix, ...]:
    """Add fixes for the `bare` axes, which a cap has lowered and which no open fix covers.

    A lesson that repeats one of the `taken` ids is passed over, so that it cannot reopen that fix.
    """
    fixes = list(own)

    def is_covered(axis: Axis) -> bool:
        return any(axis in fix.axes for fix in fixes)

    for axis in bare:
        lessons = (fix for loss in _losses_on(axis, comparisons) for fix in loss.fixes)
        learnt = [fix for fix in lessons if axis in fix.axes and fix.same_as not in taken]
        asked = {target_key(fix.target) for fix in fixes}
        if is_covered(axis) or not learnt:
            continue
        if fresh := next((fix for fix in learnt if target_key(fix.target) not in asked), None):
            fixes.append(fresh)
        else:
            # The target is already asked about, so that fix serves this axis too.
            same = target_key(learnt[0].target)
            fixes = [
                fix.serving((*fix.axes, axis)) if target_key(fix.target) == same else fix for fix in fixes
            ]
    for axes in CAPPED_BY.values():
        if left := [axis for axis in axes if axis in bare and not is_covered(axis)]:
            fix = _match_the_reference(left[0], _losses_on(left[0], comparisons))
            fixes.append(fix.serving(left).model_copy(update={"severity": "polish"}))
    return tuple(fixes)


def with_lessons_by_rules_1(
    own: Sequence[NewFix], capped: Mapping[Axis, bool], comparisons: Sequence[Comparison]
) -> tuple[NewFix, ...]:
    """Return the fixes of a review that was stored under the first rules, which kept one fix per target.

    `capped` says of each axis that has a cap whether it lowered the score.
    """
    by_target: dict[str, NewFix] = {}
    for fix in own:
        by_target.setdefault(target_key(fix.target), fix)
    for axis, lowered in capped.items():
        losses = _losses_on(axis, comparisons)
        learnt = [fix for loss in losses for fix in loss.fixes if fix.axis == axis]
        fresh = [fix for fix in learnt if target_key(fix.target) not in by_target]
        if fresh:
            by_target[target_key(fresh[0].target)] = fresh[0]
        elif lowered and all(fix.axis != axis for fix in by_target.values()):
            fix = _match_the_reference(axis, losses)
            by_target.setdefault(target_key(fix.target), fix)
    return tuple(by_target.values())


def _losses_on(axis: Axis, comparisons: Sequence[Comparison]) -> list[Comparison]:
    return [each for each in comparisons if each.is_loss and axis in CAPPED_BY[each.dial]]


def _match_the_reference(axis: Axis, losses: Sequence[Comparison]) -> NewFix:
    """Make a fix for a loss that named no change."""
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
