import pytest

from tests.support.ledgers import Book


@pytest.fixture
def book():
    return Book()
