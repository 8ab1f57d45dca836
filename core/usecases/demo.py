"""The sample: a brief and three renders of it, in a project of their own."""

from pathlib import Path

from core.models.remote.roles import AuditModels
from core.project.board import list_shots
from core.project.records import Version
from core.project.revisions import save_spec
from core.project.shots import ensure_shot
from core.settings import data_folder
from core.spec.read import read_spec
from core.task import Task
from core.usecases.importing import add_version, shot_name_for
from core.usecases.originals import file_state
from core.usecases.workspace import Workspace, judges_due
from resources import RESOURCES

SAMPLE = RESOURCES / "sample"
_MAKER = "Sample artist"


def demo_project() -> Path:
    return data_folder() / "demo.stopline"


def start_demo(workspace: Workspace, task: Task) -> list[Version]:
    """Add the sample and queue whatever has no result yet. It needs no key and sends nothing."""
    judges, stills = workspace.judges(AuditModels()), add_sample(workspace, task)
    for version in stills:
        workspace.review(version.id, judges, only=judges_due(workspace.project, version.id))
    return stills


def add_sample(workspace: Workspace, task: Task) -> list[Version]:
    """Its versions, oldest first and ready to audit. What a person has done with them since is kept."""
    project, renders = workspace.project, sorted(SAMPLE.glob("*_v???.png"))
    shot_id = ensure_shot(project, shot_name_for(renders[0]))
    (shot,) = list_shots(project, [shot_id])
    known = {v.media.name: v for v in shot.versions if file_state(project, v.media) == "ok"}
    if shot.revision_id is None:
        save_spec(project, shot_id, read_spec(SAMPLE / "brief.md").spec, _MAKER)
    return [known.get(path.name) or add_version(project, path, task, maker=_MAKER) for path in renders]
