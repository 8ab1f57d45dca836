"""What people do about fixes. Each function takes ids as shown (F7, S2) and returns the updated ledger."""

from typing import Literal

from core.ledger import acts
from core.ledger.model import Ledger
from core.project.reviews.ledgers import act
from core.project.storage.store import Project


def mark_fix(
    project: Project,
    shot_id: str,
    fix_id: str,
    mark: Literal["fixed", "stale", "still"],
    by: str,
    reason: str = "",
) -> Ledger:
    """Close a note or a film judge's fix. The mark "still" keeps it open, or opens it again."""
    return act(project, shot_id, lambda ledger, round: acts.mark(ledger, round, fix_id, mark, by, reason))


def take_back_mark(project: Project, shot_id: str, fix_id: str, by: str) -> Ledger:
    """Undo closing or keeping a fix, so that it stands as if nobody had decided on it."""
    return act(project, shot_id, lambda ledger, round: acts.take_back_mark(ledger, round, fix_id, by))


def take_suggestion(project: Project, shot_id: str, suggestion_id: str, by: str) -> Ledger:
    return act(project, shot_id, lambda ledger, _: acts.take(ledger, suggestion_id, by))


def dismiss_fix(project: Project, shot_id: str, fix_id: str, by: str, reason: str) -> Ledger:
    """Dismiss a fix or a suggestion. Dismissing a flagged fix again clears its flag."""
    return act(project, shot_id, lambda ledger, round: acts.dismiss(ledger, round, fix_id, by, reason))


def mark_intended(project: Project, shot_id: str, fix_id: str, by: str, reason: str = "") -> Ledger:
    """Mark a measured fault's current stretches as intended. A new stretch opens the fix again."""
    return act(project, shot_id, lambda ledger, _: acts.intend(ledger, fix_id, by, reason))


def restore_fix(project: Project, shot_id: str, fix_id: str, by: str) -> Ledger:
    return act(project, shot_id, lambda ledger, round: acts.restore(ledger, round, fix_id, by))


def lift_stop_line(project: Project, shot_id: str, target: str, by: str, reason: str) -> Ledger:
    return act(project, shot_id, lambda ledger, _: acts.lift(ledger, target, by, reason))


def merge_targets(project: Project, shot_id: str, target: str, into: str, by: str) -> Ledger:
    """Treat two targets as one, so that requests under either name count towards one stop line."""
    return act(project, shot_id, lambda ledger, _: acts.merge(ledger, target, into, by))
