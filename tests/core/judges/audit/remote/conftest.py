import pytest

from core.models.remote.connections import Connections
from tests.support.model_servers import ModelServer


@pytest.fixture
def server():
    with ModelServer() as started:
        yield started


@pytest.fixture
def client(server):
    return Connections(first_wait=0).client(server.model)
