"""Finds what a message asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.ledger.entries import Ask
from core.ledger.feedback.changes import change_in
from core.ledger.language.directions import direction_of


@dataclass(frozen=True)
class ChangeRequest:
    target: str  # It is empty if the words leave the thing in doubt.
    direction: str
    now: str
    wanted: str
    clause: str  # The words that it was read from.


def requests_in(text: str, known: Sequence[Ask] = (), frame: int | None = None) -> list[ChangeRequest]:
    """`known` is the shot's earlier asks, oldest first, and `frame` is where this note is, if anywhere."""
    if found := change_in(text, [ask.target for ask in known if ask.target]):
        way = direction_of(found["wanted"])
        return [ChangeRequest(found["target"], way.word if way else "", found["now"], found["wanted"], text)]
    found_size = re.search(r"\bthe (\w+) be (\w+)", text)
    if found_size and (way := direction_of(found_size[2])):
        return [ChangeRequest(f"{found_size[1]} {way.quality}", way.word, "", way.word, text)]
    return []
