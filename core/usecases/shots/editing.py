"""Changes to shots, recorded under the user's name. Removing something also cancels its reviews."""

from collections.abc import Sequence

from core.judges.film.library import reference_library
from core.project.records import Media, Shot, Version
from core.project.shots import naming, versions
from core.project.shots.setups import ShotSetup, set_up_shot, shot_setup
from core.usecases.reviewing.check_levels import apply_check_levels
from core.usecases.reviewing.workspace import Workspace


def new_shot(workspace: Workspace, name: str) -> str:
    """Make a shot and return its id, or return the id of the shot that already has this name."""
    return naming.ensure_shot(workspace.project, name)


def rename_shot(workspace: Workspace, shot: Shot, name: str) -> None:
    naming.rename_shot(workspace.project, shot.id, name, workspace.person)


def remove_shot(workspace: Workspace, shot: Shot) -> None:
    naming.remove_shot(workspace.project, shot.id, workspace.person)
    cancel_reviews(workspace, shot.versions)


def remove_version(workspace: Workspace, version: Version) -> None:
    versions.remove_version(workspace.project, version.id, workspace.person)
    cancel_reviews(workspace, [version])


def remove_reference(workspace: Workspace, reference: Media) -> None:
    versions.remove_reference(workspace.project, reference.id, workspace.person)


def cancel_reviews(workspace: Workspace, of: Sequence[Version]) -> None:
    ids = {version.id for version in of}
    for job in workspace.queue.jobs():
        if job.version_id in ids:
            workspace.queue.cancel(job.review_id)


def read_setup(workspace: Workspace, shot: Shot) -> tuple[ShotSetup, tuple[str, ...]]:
    """Return how a shot is judged, and the kinds of film that the reference library offers for it."""
    return shot_setup(workspace.project, shot.id), reference_library().kinds()


def turn_on_film_judge(workspace: Workspace, shot: Shot) -> None:
    """Turn on the film judge of a shot that started without it."""
    setup = shot_setup(workspace.project, shot.id).model_copy(update={"film_judge_turned_on": True})
    set_up_shot(workspace.project, shot.id, setup, workspace.person)


def save_setup(workspace: Workspace, shot: Shot, setup: ShotSetup) -> None:
    set_up_shot(workspace.project, shot.id, setup, workspace.person)
    apply_check_levels(workspace, shot.id)
