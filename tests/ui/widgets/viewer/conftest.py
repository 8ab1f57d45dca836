import pytest

from tests.support.media import numbered_frame, write_film
from tests.support.viewer import Screen
from ui.widgets.viewer.viewer import Viewer


@pytest.fixture
def screen(qtbot):
    viewer = Viewer()
    qtbot.addWidget(viewer)
    viewer.resize(700, 500)
    with qtbot.waitActive(viewer):
        viewer.show()
        viewer.activateWindow()
    viewer.setFocus()
    yield Screen(qtbot, viewer)
    viewer.shut_down()


@pytest.fixture(scope="session")
def counted(tmp_path_factory):
    """60 frames at 24 fps that carry their own numbers, with B-frames and a key frame every 12."""
    path = tmp_path_factory.mktemp("viewer") / "counted.mp4"
    return write_film(path, map(numbered_frame, range(60)), timecode="01:00:00:00")


@pytest.fixture(scope="session")
def counted_fast(tmp_path_factory):
    """As long, but larger and at 60 fps, and carrying 1000 more than its numbers."""
    path = tmp_path_factory.mktemp("viewer") / "fast.mkv"
    return write_film(path, (numbered_frame(1000 + n, (384, 216)) for n in range(150)), rate=60)
