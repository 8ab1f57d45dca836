import pytest

from core.models.remote.connections import Connections
from core.settings import load_settings, save_settings
from core.usecases.reviewing.model_pool import ModelPool
from tests.support.film import FilmJudge, clean_film, moving_frames
from tests.support.ledger_desk import LedgerDesk
from tests.support.media import finished, write_film
from tests.support.model_servers import ModelServer


@pytest.fixture
def server(monkeypatch):
    """The film judge that the user's settings name. The user is Ada."""
    with ModelServer() as running:
        running.reply = FilmJudge()
        settings = load_settings()
        remote = settings.remote.with_endpoint(running.endpoint).with_role("film", running.model)
        save_settings(settings.model_copy(update={"remote": remote, "name": "Ada"}))
        monkeypatch.setattr(ModelPool, "connections", Connections(first_wait=0))
        yield running


@pytest.fixture
def desk(qtbot, server):
    return LedgerDesk(qtbot)


@pytest.fixture
def film(tmp_path):
    def write(name, seed=0, black_from=None, **others):
        if black_from is None:
            return finished(clean_film(tmp_path / name, seed, **others))
        frames = moving_frames(seed, 48)
        frames[black_from : black_from + 6] = [frames[0] * 0] * 6
        return finished(write_film(tmp_path / name, frames))

    return write


@pytest.fixture
def brief(tmp_path):
    path = tmp_path / "brief.md"
    path.write_text("rate: 24 fps\n")
    return path
