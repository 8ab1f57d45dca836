"""Signing a version off, marking it self-checked, and recording a client's approval."""

from core.errors import BadInput
from core.ledger.acts import named
from core.ledger.signoff import Approval, ApprovalKind, check_sign_off
from core.project.shots.rulings import approve_in
from core.project.storage.store import Db, Project
from core.usecases.reviewing.assessment import Assessment, assessment_in


def sign_off(project: Project, version_id: str, by: str, reason: str = "") -> Assessment:
    """Refused to its maker, where no maker is known, and over a reject or open fixes with no reason."""
    return _approve(project, version_id, "signed off", by, reason)


def mark_self_checked(project: Project, version_id: str, by: str, reason: str = "") -> Assessment:
    """For someone working alone. It is not a pass."""
    return _approve(project, version_id, "self-checked", by, reason)


def record_client_approval(
    project: Project, version_id: str, by: str, client: str, reason: str = ""
) -> Assessment:
    """`by` records that `client` approved. It is not a pass."""
    if not client.strip():
        raise BadInput("A client's approval needs the client's name. Say who approved.")
    return _approve(project, version_id, "client approved", by, reason, client.strip())


def _approve(
    project: Project, version_id: str, kind: ApprovalKind, by: str, reason: str, client: str = ""
) -> Assessment:
    def approve(db: Db) -> Assessment:
        found = assessment_in(db, project, version_id)
        shot, version = found.shot, found.version
        approval = Approval(
            kind=kind,
            by=named(by),
            client=client,
            reason=reason.strip(),
            version_id=version.id,
            content=version.media.content,
            revision_id=shot.revision_id,
            position=found.ledger.position,
            outcome=found.outcome.outcome if found.outcome else None,
            open_fixes=tuple(fix.key for fix in found.ledger.open),
            changed_after_review=shot.changed_after_review,
        )
        if kind == "signed off":
            # Adding the same bytes again under another name does not make them someone else's work.
            # The events are asked, since a merge makes one version of two people's imports.
            query = """select json_extract(data, '$.maker') from events
                join media on media.id = json_extract(data, '$.id')
                where events.kind in ('version added', 'candidate added', 'maker named') and content = ?"""
            makers = [row[0] for row in db.execute(query, (version.media.content,))]
            check_sign_off(approval, version.label, version.maker, makers)
        approve_in(db, project, shot.id, approval)
        return assessment_in(db, project, version_id)

    return project.write(approve)
