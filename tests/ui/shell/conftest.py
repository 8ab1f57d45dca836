import pytest

from tests.support.judges import scripted_judges, write_picture
from tests.support.media import finished
from tests.support.window import Desk


@pytest.fixture
def desk(qtbot):
    return Desk(qtbot, scripted_judges())


@pytest.fixture
def render(tmp_path):
    def write(name, colour="green", **others):
        return finished(write_picture(tmp_path / "renders" / name, colour, **others))

    return write


@pytest.fixture
def brief(tmp_path):
    path = tmp_path / "brief.md"
    path.write_text("subject (required): a green vase\nformat: 16:9\nmood (minor): calm\n")
    return path
