import shutil

import pytest

from core.project.shots.naming import find_shot
from core.project.storage.store import Project
from core.reports.registry import FORMATS
from core.task import Task
from core.usecases.exporting.export_file import Export, export
from core.usecases.reviewing.workspace import Workspace
from tests.support.judges import scripted_judges
from tests.support.shows import add_film, add_stills


@pytest.fixture(scope="session")
def show_file(tmp_path_factory):
    """Its originals have been deleted, so every test here also shows that exports need none."""
    folder = tmp_path_factory.mktemp("show")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STOPLINE_HOME", str(folder / "home"))
        with Workspace(folder / "show.stopline", create=True, audit_panel=scripted_judges()) as workspace:
            add_stills(workspace, folder / "renders")
            add_film(workspace, folder / "renders")
    shutil.rmtree(folder / "renders")
    return folder / "show.stopline"


@pytest.fixture
def show(show_file, tmp_path):
    with Project(shutil.copy(show_file, tmp_path / show_file.name)) as project:
        yield project


@pytest.fixture
def exported(show, tmp_path):
    def write(format, shot=None, project=show, **others):
        path = tmp_path / f"out{FORMATS[format].suffix}"
        write.notices = export(
            project, Export(format, shot and find_shot(project, shot), **others), path, Task()
        )
        return path

    return write
