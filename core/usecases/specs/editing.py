"""Reading a shot's spec or the house spec for the editor, and keeping what a person approves."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from core.errors import BadInput
from core.frozen import Frozen
from core.project.house import house_history, set_house_spec
from core.project.records import Revision, Version
from core.project.revisions import list_revisions
from core.project.shots.listing import list_shots
from core.project.shots.naming import ensure_shot
from core.project.storage.store import Project
from core.spec.drafts.model import DraftOrigin
from core.spec.model import Spec
from core.usecases.specs.stored_drafts import origins_of, others_waiting, save_with_origin


class SpecRevision(Frozen):
    number: int
    spec: Spec
    author: str
    when: datetime | None = None
    approved: bool = True
    origin: DraftOrigin = DraftOrigin()


@dataclass(frozen=True)
class SpecApproval:
    spec: Spec
    author: str
    origin: DraftOrigin = field(default_factory=DraftOrigin)
    for_others: bool = False  # Whether the shots that wait on the same brief get this spec too.


@dataclass(frozen=True)
class SpecSubject:
    """The shot whose spec is edited. One that is yet to be made has no id, and perhaps no name."""

    name: str
    shot_id: str = ""
    revisions: Sequence[SpecRevision] = ()
    others: Sequence[str] = ()  # The ids of the shots that wait on a draft from the same brief.


def spec_subject(project: Project, shot_id: str) -> SpecSubject:
    shots = list_shots(project, [shot_id])
    if not shots:
        raise BadInput("That shot has been removed. Drop its brief again.")
    # A revision that only inherited the house spec has nothing of its own to edit.
    revisions = [each for each in list_revisions(project, shot_id) if each.own.fields or not each.approved]
    shown = [
        SpecRevision(
            number=each.ordinal,
            spec=each.own,
            author=each.author,
            when=each.at,
            approved=each.approved,
            origin=origin,
        )
        for each, origin in zip(revisions, origins_of(project, revisions), strict=True)
    ]
    return SpecSubject(shots[0].name, shot_id, shown, others_waiting(project, shot_id))


def approve_spec(project: Project, subject: SpecSubject, approval: SpecApproval) -> list[Revision]:
    """Put a spec in force, making its shot if need be. Return the new revisions, the subject's first."""
    shot_id = subject.shot_id or ensure_shot(project, subject.name or approval.spec.title or "Untitled")
    others = subject.others if approval.for_others else ()
    return save_with_origin(project, [shot_id, *others], approval.spec, approval.origin, approval.author)


def house_revisions(project: Project) -> list[SpecRevision]:
    return [
        SpecRevision(number=number, spec=spec, author=author, when=at)
        for number, (spec, author, at) in enumerate(house_history(project), 1)
        if spec.fields
    ]


def approve_house_spec(project: Project, approval: SpecApproval) -> None:
    """Put a house spec in force. An empty spec removes it."""
    set_house_spec(project, approval.spec, approval.author)


def versions_to_recheck(project: Project, shot_ids: Collection[str], shown_id: str) -> list[Version]:
    """Return the versions to review after a change of spec: the newest, the one shown, and the unreviewed.

    Other versions keep the results that they have, since reviewing them again may cost money.
    """
    return [
        each
        for shot in list_shots(project, shot_ids)
        for each in shot.versions
        if not each.all_reviews or each.id in (shown_id, shot.versions[-1].id)
    ]
