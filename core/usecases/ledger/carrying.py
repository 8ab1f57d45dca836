"""Offering the previous version's answers by eye and approvals, where nothing that they rested on changed.

Nothing is carried over until a person accepts, and the offer is then worked out again as it is saved.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from core.errors import BadInput
from core.judges.audit.rules import EyeVerdict, FieldVerdict
from core.ledger.acts import named
from core.ledger.rechecks.carried import CarriedFrom
from core.ledger.rechecks.resting import ExactComparison
from core.ledger.signoff import Approval, ApprovalKind
from core.media.difference.pairs import follow_frame
from core.project.records import Review, Version
from core.project.reviews.answers import EyeQuestion, given_in
from core.project.reviews.finishing import answer_in
from core.project.reviews.results import detail_in
from core.project.shots.listing import get_version, list_shots
from core.project.storage.store import Db, Project
from core.usecases.changes.stored import EXACT, VersionPair
from core.usecases.originals.copies import media_info, stored_evidence
from core.usecases.reviewing.assessment import Assessment, assessment_in, assessments_in
from core.usecases.reviewing.by_eye import keep_answered_frames

_TRACES = " A few faint traces were taken for encoding noise, though a tiny change could look the same."


@dataclass(frozen=True)
class OfferedAnswer:
    field: str
    expect: str
    field_id: str
    verdict: EyeVerdict
    frame: int | None  # Where a "no" puts its fix in the newer version.
    carried: CarriedFrom


@dataclass(frozen=True)
class OfferedApproval:
    kind: ApprovalKind
    client: str
    carried: CarriedFrom
    caveat: str = ""

    @property
    def name(self) -> str:
        if self.kind == "client approved":
            return f"{self.client}'s approval"
        return f"{self.carried.by}'s {'sign-off' if self.kind == 'signed off' else 'self-check'}"

    @property
    def text(self) -> str:
        return f"Nothing that {self.name} rested on has changed since {self.carried.label}.{self.caveat}"


@dataclass(frozen=True)
class CarryOffer:
    answers: tuple[OfferedAnswer, ...] = ()
    approvals: tuple[OfferedApproval, ...] = ()
    caveat: str = ""

    @property
    def answers_text(self) -> str:
        count = "1 answer" if len(self.answers) == 1 else f"{len(self.answers)} answers"
        since = self.answers[0].carried.label
        return f"Nothing that {count} by eye rested on has changed since {since}.{self.caveat}"


@dataclass(frozen=True)
class PreviousVersion:
    """The version before, as it was when it was compared."""

    id: str
    originals: tuple[str, ...]  # The content and decoding of both.
    comparison: ExactComparison


def carry_offer(project: Project, version_id: str) -> CarryOffer:
    """Read what can be carried over to a version. Nothing can until it has been compared."""
    previous = previous_version(project, version_id)
    return project.read(lambda db: offer_in(db, project, version_id, previous)) if previous else CarryOffer()


def carry_answers(
    project: Project, version_id: str, by: str, fields: Collection[str] | None = None
) -> tuple[OfferedAnswer, ...]:
    """Carry over the answers to these fields, or all that are on offer, and return them."""
    person, previous = named(by), previous_version(project, version_id)

    def carry(db: Db) -> tuple[Version, tuple[OfferedAnswer, ...]]:
        version = assessment_in(db, project, version_id).version
        offered = {each.field: each for each in offer_in(db, project, version_id, previous).answers}
        if fields is not None and (withdrawn := [name for name in fields if name not in offered]):
            raise BadInput(f"The answer on {', '.join(withdrawn)} cannot be carried over. Check it by eye.")
        chosen = tuple(each for name, each in offered.items() if fields is None or name in fields)
        if not (chosen and version.review):
            raise BadInput(f"No answer can be carried over to {version.label}. Check it by eye.")
        for each in chosen:
            answer_in(
                db, project, version.review.id, each.field_id, each.verdict, each.frame, person, each.carried
            )
        return version, chosen

    version, chosen = project.write(carry)
    keep_answered_frames(project, version, {each.frame for each in chosen if each.frame is not None})
    return chosen


def previous_version(project: Project, version_id: str) -> PreviousVersion | None:
    """Return the version before this one, if their originals have been compared."""
    version = get_version(project, version_id)
    shots = list_shots(project, [version.shot_id])
    if not (shots and (earlier := shots[0].version_before(version))):
        return None
    pair = VersionPair(project, earlier.media, version.media)
    if (difference := pair.get(EXACT)) is None:
        return None
    before, now = (
        evidence.loudness if (evidence := stored_evidence(project, each)) else None
        for each in (pair.old, pair.new)
    )
    facts = media_info(project, pair.old), media_info(project, pair.new)
    comparison = ExactComparison(difference, *facts, (before, now) if before and now else None)
    return PreviousVersion(earlier.id, pair.key, comparison)


def offer_in(db: Db, project: Project, version_id: str, previous: PreviousVersion | None) -> CarryOffer:
    new = assessment_in(db, project, version_id)
    earlier = new.shot.version_before(new.version)
    if previous is None or earlier is None or earlier.id != previous.id:
        return CarryOffer()
    if VersionPair(project, earlier.media, new.version.media).key != previous.originals:
        return CarryOffer()
    (old,) = assessments_in(db, new.shot, [earlier])
    approvals = _approvals(old, new) if previous.comparison.nothing_changed else ()
    caveat = _TRACES if previous.comparison.passes_over_traces else ""
    approvals = tuple(replace(each, caveat=caveat) for each in approvals)
    return CarryOffer(tuple(_answers(db, old, new, previous.comparison)), approvals, caveat)


def _answers(db: Db, old: Assessment, new: Assessment, compared: ExactComparison) -> Iterator[OfferedAnswer]:
    given = [each for each in given_in(db, old.version.id) if each.stands]
    if not given or "audit" not in new.judges or "audit" in new.unfinished:
        return
    before = _fields(db, old.version)
    for question, now in _fields(db, new.version).items():
        was = before.get(question)
        if now.verdict != "unverifiable" or not (was and was.answer) or was.contested:
            continue
        moments = None if was.moment is None or now.moment is None else (was.moment, now.moment)
        if not compared.leaves_alone(now.field, moments):
            continue
        frames = (each.frame for each in given if was.field in each.asked_by.values())
        frame, answer = next(frames, None), was.answer
        yield OfferedAnswer(
            field=now.field.name,
            expect=now.field.expect,
            field_id=now.field.id or "",
            verdict=answer.verdict,
            frame=None if frame is None else follow_frame(compared.difference.matches, frame),
            carried=CarriedFrom.of(old.version.label, answer.by, answer.at, answer.carried),
        )


def _fields(db: Db, version: Version) -> dict[EyeQuestion, FieldVerdict]:
    """Return the audit's verdicts by what they ask, if it saw the version as that is now decoded."""
    review = version.review
    result = detail_in(db, review.id).result if review and review.decode == version.media.decode else None
    return {EyeQuestion.of("", "", each.field): each for each in result.fields} if result else {}


def _approvals(old: Assessment, new: Assessment) -> tuple[OfferedApproval, ...]:
    # A judge that has yet to look at the newer version may still find what it did not find in the older.
    waiting = new.state == "reviewing" or new.failures or set(new.unfinished) & set(old.finished)
    if waiting or any(review.decode != old.version.media.decode for review in _reviews(old)):
        return ()
    present = _holding(new)
    return tuple(
        OfferedApproval(
            each.kind, each.client, CarriedFrom.of(old.version.label, each.by, each.at, each.carried)
        )
        for key, each in _holding(old).items()
        if key not in present and not _has_more_against_it(new, each)
    )


def _reviews(found: Assessment) -> Iterator[Review]:
    return filter(None, map(found.version.in_force, found.finished))


def _holding(found: Assessment) -> dict[tuple[ApprovalKind, str], Approval]:
    """Return the latest approval of each kind, and of each client, that has not lapsed."""
    holding = (each.approval for each in found.approvals if not each.outdated)
    return {(each.kind, each.client.casefold()): each for each in holding}


def _has_more_against_it(new: Assessment, approval: Approval) -> bool:
    is_rejected = new.outcome is not None and new.outcome.outcome == "reject"
    asked = (fix for fix in new.ledger.fixes if fix.state == "stopped")
    return (
        (is_rejected and approval.outcome != "reject")
        or any(fix.key not in approval.open_fixes for fix in new.ledger.open)
        or any(fix.opened_in == new.version.ordinal for fix in asked)
    )
