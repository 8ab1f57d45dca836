"""Signing a version off, recording lesser approvals, and overriding the film judge's scores."""

from core.errors import BadInput
from core.judges.film.axes import Axis
from core.judges.film.rules import decide_film
from core.ledger.acts import explained, named
from core.ledger.rechecks.carried import CarriedFrom
from core.ledger.signoff import Approval, ApprovalKind, OriginalFound, OriginalReplaced, check_sign_off
from core.project.records import Version
from core.project.shots.listing import get_version, version_in
from core.project.shots.rulings import approve_in, film_record_in
from core.project.shots.versions import name_maker
from core.project.storage.events import record
from core.project.storage.store import Db, Project
from core.task import Task
from core.usecases.ledger.carrying import PreviousVersion, offer_in, previous_version
from core.usecases.originals.files import original_found
from core.usecases.reviewing.assessment import Assessment, assessment_in


def sign_off(
    project: Project,
    version_id: str,
    by: str,
    reason: str = "",
    *,
    maker: str = "",
    accept_replaced: bool = False,
    carry: bool = False,
    task: Task | None = None,
) -> Assessment:
    """Sign a version off. `maker` is recorded first, if the version has none.

    It is refused if the maker is `by` or is unknown. A reject or an open fix needs a reason, and an original
    that has been replaced needs `accept_replaced`. With `carry`, here and below, the previous version's
    approval is carried over under the same rules, and is refused unless it is on offer.
    """
    if maker.strip() and not get_version(project, version_id).maker:
        name_maker(project, version_id, maker, by)
    return _approve(
        project, version_id, "signed off", by, reason, task, accept_replaced=accept_replaced, carry=carry
    )


def mark_self_checked(
    project: Project,
    version_id: str,
    by: str,
    reason: str = "",
    *,
    carry: bool = False,
    task: Task | None = None,
) -> Assessment:
    """Record that someone working alone has checked a version. This does not count as a pass."""
    return _approve(project, version_id, "self-checked", by, reason, task, carry=carry)


def record_client_approval(
    project: Project,
    version_id: str,
    by: str,
    client: str,
    reason: str = "",
    *,
    carry: bool = False,
    task: Task | None = None,
) -> Assessment:
    """Record, in the name of `by`, that `client` approved a version. This does not count as a pass."""
    if not client.strip():
        raise BadInput("A client's approval needs the client's name. Say who approved.")
    return _approve(
        project, version_id, "client approved", by, reason, task, client=client.strip(), carry=carry
    )


def override_score(project: Project, version_id: str, axis: Axis, score: int, by: str, reason: str) -> None:
    """Put a person's score beside the model's, for every review of the version."""
    person, why = named(by), explained(reason, "An override")

    def override(db: Db) -> None:
        version = version_in(db, project, version_id)
        review = version.in_force("film")
        if review is None:
            raise BadInput(f"{version.label} has no scores to override. Review it with the film judge first.")
        if axis in decide_film(film_record_in(db, review.id), {axis: score}).exempt:
            raise BadInput(f"The brief exempts {axis}, so it has no score. Choose another axis.")
        said = {"version_id": version_id, "axis": axis, "score": score, "reason": why}
        record(db, project, "score overridden", version.shot_id, person, **said)

    project.write(override)


def approval_of(
    found: Assessment,
    kind: ApprovalKind,
    by: str,
    original: OriginalFound,
    client: str = "",
    reason: str = "",
    carried: CarriedFrom | None = None,
) -> Approval:
    """Return an approval that is tied to the version as it now stands."""
    return Approval(
        kind=kind,
        by=named(by),
        client=client,
        reason=reason.strip(),
        version_id=found.version.id,
        content=found.version.media.content,
        revision_id=found.shot.revision_id,
        position=found.ledger.position,
        outcome=found.outcome.outcome if found.outcome else None,
        open_fixes=tuple(fix.key for fix in found.ledger.open),
        reworded={fix.key: fix.text for fix in found.ledger.open if fix.edited},
        changed_after_review=found.shot.changed_after_review,
        original=original,
        carried=carried,
    )


def _approve(
    project: Project,
    version_id: str,
    kind: ApprovalKind,
    by: str,
    reason: str,
    task: Task | None,
    *,
    client: str = "",
    accept_replaced: bool = False,
    carry: bool = False,
) -> Assessment:
    original = original_found(get_version(project, version_id).media, task or Task())
    previous = previous_version(project, version_id) if carry else None

    def approve(db: Db) -> Assessment:
        found = assessment_in(db, project, version_id)
        shot, version = found.shot, found.version
        carried = _offered(db, project, version, previous, kind, client) if carry else None
        approval = approval_of(found, kind, by, original, client, reason, carried)
        if kind == "signed off":
            # Everyone who has added this exact file counts as its maker, under whatever file name. They are
            # read from the events, because a merge turns two people's imports into one version.
            query = """select json_extract(data, '$.maker') from events
                join media on media.id = json_extract(data, '$.id')
                where events.kind in ('version added', 'candidate added', 'maker named') and content = ?"""
            contents = [each.media.content for each in _same_work(found, carried)]
            makers = [row[0] for content in contents for row in db.execute(query, (content,))]
            check_sign_off(approval, version.label, version.maker, makers)
            if original == "replaced" and not accept_replaced:
                raise OriginalReplaced(
                    f"{version.media.name} has been replaced since {version.label} was judged, so "
                    f"{version.label} has not been signed off. Add the new file as a version, or relink the "
                    "one that was judged."
                )
        if not _repeats_the_last(approval, found):
            approve_in(db, project, shot.id, approval)
        return assessment_in(db, project, version_id)

    return project.write(approve)


def _offered(
    db: Db,
    project: Project,
    version: Version,
    previous: PreviousVersion | None,
    kind: ApprovalKind,
    client: str,
) -> CarriedFrom:
    for each in offer_in(db, project, version.id, previous).approvals:
        if (each.kind, each.client.casefold()) == (kind, client.casefold()):
            return each.carried
    raise BadInput(
        f"No such approval can be carried over to {version.label}. The previous version must have one that "
        f"still holds, {version.label} must be reviewed and have none, and nothing may have changed. "
        "Look at it, and approve it afresh."
    )


def _same_work(found: Assessment, carried: CarriedFrom | None) -> list[Version]:
    """Return the version, and those that a sign-off came through. Their makers made this very picture."""
    if carried is None:
        return [found.version]
    earlier = [each for each in found.shot.versions if each.ordinal < found.version.ordinal]
    first = next((place for place, each in enumerate(earlier) if each.label == carried.first_label), 0)
    return [*earlier[first:], found.version]


def _repeats_the_last(approval: Approval, found: Assessment) -> bool:
    """Return whether the version's last approval already says all this, as when a command is run twice."""
    when = {"at": approval.at, "position": approval.position}
    last = [each for each in found.approvals[-1:] if not each.outdated]
    return any(each.approval.model_copy(update=when) == approval for each in last)
