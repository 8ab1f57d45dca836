"""Sending a version back, and undoing a decision that was a slip."""

from core.errors import BadInput
from core.ledger.acts import LONGEST_NOTE, named
from core.ledger.decisions import Retake, VersionRuling
from core.ledger.signoff import same_person
from core.project.shots.listing import version_in
from core.project.shots.rulings import ask_retake_in, rulings_in, take_back_in
from core.project.storage.store import Db, Project
from core.usecases.reviewing.assessment import Assessment, assessment_in


def send_back(project: Project, version_id: str, by: str, reason: str = "") -> Assessment:
    """Ask for a retake. It changes no outcome, and outdates the version's approvals."""
    return project.write(lambda db: send_back_in(db, project, version_id, by, reason))


def send_back_in(
    db: Db, project: Project, version_id: str, by: str, reason: str = "", client: str = "", key: str = ""
) -> Assessment:
    if len(reason) > LONGEST_NOTE:
        raise BadInput(f"A reason holds at most {LONGEST_NOTE:,} characters. Put the rest in notes.")
    found = assessment_in(db, project, version_id)
    retake = Retake(by=named(by), client=client.strip(), reason=reason.strip(), version_id=version_id)
    stands = found.decision is not None and found.decision.kind == "retake"
    if stands and not key and found.retakes[-1].model_copy(update={"at": None}) == retake:
        return found  # The command was run twice.
    ask_retake_in(db, project, found.shot.id, retake, key)
    return assessment_in(db, project, version_id)


def take_back_decision(
    project: Project, version_id: str, by: str, meant: VersionRuling | None = None
) -> Assessment:
    """Cancel the version's last approval or retake, as if it had not been made.

    It must be `by`'s own, and it must be the one that is `meant`, if that is given.
    """

    def take_back(db: Db) -> Assessment:
        version = version_in(db, project, version_id)
        rulings = rulings_in(db, version.shot_id)
        last = next((key for key in reversed(rulings) if rulings[key].version_id == version_id), None)
        if last is None:
            raise BadInput(f"Nothing has been decided about {version.label}, so there is nothing to undo.")
        if not same_person(rulings[last].by, named(by)):
            raise BadInput(
                f"The last decision on {version.label} was {rulings[last].by}'s, so only they can undo it. "
                "Approve it or send it back instead."
            )
        if meant and rulings[last] != meant:
            raise BadInput(f"{version.label} has been decided on again since, so nothing was undone.")
        take_back_in(db, project, version.shot_id, version_id, last, named(by))
        return assessment_in(db, project, version_id)

    return project.write(take_back)
