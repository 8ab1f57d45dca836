import pytest

from tests.support.judges import scripted_judges, write_picture
from tests.support.jurors import ImageServer, assign, judge_server
from tests.support.media import finished
from tests.support.window import Desk


@pytest.fixture
def juror():
    with judge_server() as server:
        yield server


@pytest.fixture
def painter():
    with ImageServer() as server:
        yield server


@pytest.fixture
def render(tmp_path):
    return lambda name, colour="green", **others: finished(write_picture(tmp_path / name, colour, **others))


@pytest.fixture
def desk(qtbot, juror, painter, render, tmp_path):
    """With one shot, which has a spec and a version."""
    assign(jury=juror, rubric=juror, generator=painter)
    (tmp_path / "brief.md").write_text("subject: a green vase\n")
    made = Desk(qtbot, scripted_judges())
    made.drop(render("sh010_v001.png"), tmp_path / "brief.md")
    return made
