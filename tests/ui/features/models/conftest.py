import pytest

from tests.support.model_keys import memory_keyring
from tests.support.model_servers import ModelServer


@pytest.fixture(autouse=True)
def ring():
    with memory_keyring() as made:
        yield made


@pytest.fixture
def server():
    with ModelServer() as started:
        yield started
