import pytest

from core.project.shots.details import set_details
from core.project.storage.store import Project
from core.task import Task
from core.usecases.importing.versions import add_version
from tests.support.judges import write_picture
from tests.support.media import finished, numbered_frame, write_film, write_sequence


@pytest.fixture(scope="module")
def cut(tmp_path_factory):
    """Films with and without a timecode, at two rates, numbered frames and a still."""
    folder = tmp_path_factory.mktemp("cut")

    def frames(start):
        return [numbered_frame(start + each) for each in range(48)]

    paths = [
        write_film(folder / "sh010_comp_v002.mov", frames(0), timecode="10:00:00:00"),
        write_film(folder / "sh020_v001.mp4", frames(50), rate=30),
        write_sequence(folder / "sh030_v001", range(1001, 1025), "sh030_v001.{}.png"),
        finished(write_picture(folder / "title_v001.png", "green")),
        write_film(folder / "drop_v001.mov", frames(0), rate="30000/1001", timecode="01:00:59;00"),
        write_film(folder / "single_v001.mov", frames(0)[:1]),
    ]
    with Project(folder / "cut.stopline", create=True) as project:
        for path in paths:
            add_version(project, path, Task(), shot=path.name.partition("_v0")[0])
        yield project


@pytest.fixture
def show(tmp_path):
    """Makes a project of stills, from each shot's name and details."""
    with Project(tmp_path / "show.stopline", create=True) as project:

        def make(**shots):
            for shade, (name, details) in enumerate(shots.items()):
                path = finished(write_picture(tmp_path / f"{name}_v001.png", "green", shade=shade))
                set_details(project, add_version(project, path, Task(), shot=name).shot_id, details, "Lea")
            return project

        yield make
