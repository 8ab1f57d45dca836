"""Offering to declare that a silent film is meant to be silent, before the film judge marks it down."""

from core.judges.film.exemptions import should_offer_silence, with_silence_declared
from core.project.revisions import approved_revision, save_spec
from core.project.shots.listing import get_version, list_shots
from core.project.shots.setups import shot_setup
from core.project.storage.store import Project
from core.task import Task
from core.usecases.originals.copies import film_evidence


def silence_to_offer(project: Project, version_id: str, task: Task) -> bool:
    """Return whether to offer `sound none` before the film judge is asked. This reads the whole film once."""
    version = get_version(project, version_id)
    revision = approved_revision(project, version.shot_id)
    if revision is None or "film" not in shot_setup(project, version.shot_id).judges_for(
        version.media.kind, True
    ):
        return False
    # Someone who has had a version judged in silence, on this same spec, has given their answer.
    versions = (each for shot in list_shots(project, [version.shot_id]) for each in shot.versions)
    if any(review.revision_id == revision.id for each in versions for review in each.reviews_by("film")):
        return False
    return should_offer_silence(revision.spec, film_evidence(project, version.media, task))


def declare_silence(project: Project, shot_id: str, by: str) -> None:
    """Save a new revision of the shot's spec with `sound none` added."""
    if revision := approved_revision(project, shot_id):
        save_spec(project, shot_id, with_silence_declared(revision.own), by)
