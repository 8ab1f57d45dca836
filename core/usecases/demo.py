"""The sample: a brief and three renders of it, in a project of their own."""

from pathlib import Path

from core.project.records import Version
from core.project.revisions import save_spec
from core.project.shots import find_shot, remove_shot
from core.settings import data_folder
from core.spec.read import read_spec
from core.task import Task
from core.usecases.importing import add_version, shot_name_for
from core.usecases.workspace import Workspace
from resources import RESOURCES

SAMPLE = RESOURCES / "sample"
_MAKER = "Sample artist"


def demo_project() -> Path:
    return data_folder() / "demo.stopline"


def add_sample(workspace: Workspace, task: Task) -> list[Version]:
    """Its versions, oldest first and ready to audit. Each demo starts from a shot with no history."""
    project, renders = workspace.project, sorted(SAMPLE.glob("*_v???.png"))
    if earlier := find_shot(project, shot_name_for(renders[0])):
        remove_shot(project, earlier, workspace.person)
    versions = [add_version(project, path, task, maker=_MAKER) for path in renders]
    save_spec(project, versions[0].shot_id, read_spec(SAMPLE / "brief.md").spec, _MAKER)
    return versions
