import pytest

from core.usecases.reviewing.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "zebra-show.stopline", create=True) as opened:
        yield opened
