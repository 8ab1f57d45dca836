"""Deciding on many shots at once. Each is decided under the usual rules, and a refusal stops no other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.errors import BadInput
from core.ledger.signoff import same_person
from core.project.storage.store import Project
from core.usecases.dailies.retakes import send_back, take_back_decision
from core.usecases.ledger.approvals import sign_off
from core.usecases.ledger.for_leads import BoardRow
from core.usecases.reviewing.assessment import Assessment, assess_shot


@dataclass(frozen=True)
class DecidedShots:
    changed: tuple[BoardRow, ...]  # As each stands afterwards.
    refused: tuple[tuple[str, str], ...]  # A shot's name, and why.


def needs_a_reason(row: BoardRow, by: str) -> bool:
    """Return whether `by` may approve the shot, but only by saying why."""
    found = row.latest
    if not found or found.signed_off or not found.version.maker or same_person(found.version.maker, by):
        return False
    return bool(found.ledger.open or (found.outcome and found.outcome.outcome == "reject"))


def approve_shots(project: Project, rows: Sequence[BoardRow], by: str, reason: str = "") -> DecidedShots:
    """Sign off the versions that the rows show. The reason covers only the faults that the rows show."""

    def approve(row: BoardRow, now: Assessment) -> Assessment:
        if now.signed_off:
            return now
        if {fix.key for fix in now.ledger.open} - {fix.key for fix in row.ledger.open}:
            raise BadInput(f"A fix has just been opened on {now.version.label}. Look at it first.")
        return sign_off(project, now.version.id, by, reason if needs_a_reason(row, by) else "")

    return _decide(project, rows, approve)


def send_shots_back(project: Project, rows: Sequence[BoardRow], by: str, reason: str = "") -> DecidedShots:
    return _decide(project, rows, lambda row, now: send_back(project, now.version.id, by, reason))


def take_back_decisions(project: Project, rows: Sequence[BoardRow], by: str) -> DecidedShots:
    """Take back the decisions that the rows show. A row that shows none is passed over."""

    def take_back(row: BoardRow, now: Assessment) -> Assessment:
        if now.decision != row.decision:
            raise BadInput(f"The decision on {now.version.label} has changed since.")
        return take_back_decision(project, now.version.id, by)

    return _decide(project, [row for row in rows if row.decision], take_back)


def _decide(
    project: Project, rows: Sequence[BoardRow], decide: Callable[[BoardRow, Assessment], Assessment]
) -> DecidedShots:
    changed, refused = [], []
    for row in rows:
        try:
            now = _as_it_stands(project, row)
            after = decide(row, now)
        except BadInput as error:
            refused.append((row.shot.name, str(error)))
        else:
            if (after.approvals, after.retakes) != (now.approvals, now.retakes):
                changed.append(BoardRow(after.shot, (*row.versions[:-1], after)))
    return DecidedShots(tuple(changed), tuple(refused))


def _as_it_stands(project: Project, row: BoardRow) -> Assessment:
    if row.latest is None:
        raise BadInput("It has no version yet.")
    versions = assess_shot(project, row.shot.id)
    if list(versions)[-1:] != [row.latest.version.id]:
        raise BadInput(f"{row.latest.version.label} is no longer its newest version.")
    return versions[row.latest.version.id]
