from pathlib import Path

import pytest

from core.ledger.entries import Ask
from core.ledger.language.requests import requests_in

LINES = Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines()
TABLE = [line.rpartition(" => ")[::2] for line in LINES if line and not line.startswith("#")]


def as_asks(requests, **place):
    return [
        Ask(
            text=each.clause,
            target=each.target,
            direction=each.direction,
            now=each.now,
            wanted=each.wanted,
            **place,
        )
        for each in requests
    ]


def reading(exchange):
    """Describe what is read from the last of some messages, as the table does."""
    known, requests = [], []
    for message in exchange.split(" >> "):
        requests = requests_in(message, known)
        known += as_asks(requests)
    parts = ([each.target, each.wanted, *filter(None, [each.now])] for each in requests)
    return " ;; ".join(" | ".join(each) for each in parts) or "-"


@pytest.mark.parametrize(("exchange", "expected"), TABLE)
def test_what_is_read_from_a_message(exchange, expected):
    assert reading(exchange) == expected
