import pytest

from core.usecases.reviewing.workspace import Workspace
from tests.support.judges import scripted_judges


@pytest.fixture
def judges():
    return scripted_judges()


@pytest.fixture
def workspace(tmp_path, judges):
    with Workspace(tmp_path / "show.stopline", create=True, audit_panel=judges) as opened:
        yield opened
