"""Stop lines. When the values asked for one target go back and forth, the artist is told to leave it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from core.ledger.entries import Ask
from core.ledger.model import AskedValue, Fix, StopLine
from core.ledger.targets import Targets
from core.ledger.values import turns_back


@dataclass(frozen=True)
class ValueRequest:
    """One request for a value, whether or not it became a fix."""

    round: int
    who: str
    key: str
    ask: Ask


Reversal = tuple[ValueRequest, ValueRequest, ValueRequest]


def turns(askings: Iterable[ValueRequest], targets: Targets) -> dict[str, Reversal]:
    """Return, for each target, the first three requests that turned back. Later ones do not undo them.

    `askings` are in the order in which they were made, and only the last one of each round counts.
    """
    by_round: dict[str, dict[int, ValueRequest]] = defaultdict(dict)
    found: dict[str, Reversal] = {}
    for asking in askings:
        target = targets.name(asking.ask.target)
        if target and asking.ask.wanted.strip() and target not in found:
            by_round[target][asking.round] = asking
            if turn := _turn_through(asking.round, by_round[target]):
                found[target] = turn
    return found


def stop_line(target: str, turn: Reversal, fixes: Mapping[str, Fix]) -> StopLine:
    asked = tuple(
        AskedValue(round=each.round, who=each.who, value=each.ask.wanted, fix=fixes[each.key].id)
        for each in turn
    )
    return StopLine(target=target, keep=_current_value(turn, fixes), asked=asked)


def _turn_through(round: int, by_round: Mapping[int, ValueRequest]) -> Reversal | None:
    """Find a reversal that includes this round. It need not be the newest, since feedback can come late."""
    rounds: Sequence[int] = sorted(by_round)
    place = rounds.index(round)
    for start in range(max(0, place - 2), min(place + 1, len(rounds) - 2)):
        first, second, third = (by_round[each] for each in rounds[start : start + 3])
        if turns_back(first.ask, second.ask, third.ask):
            return first, second, third
    return None


def _current_value(turn: Reversal, fixes: Mapping[str, Fix]) -> str:
    first, second, third = turn
    if fixes[second.key].state == "fixed":
        return second.ask.wanted
    if third.ask.now:
        return third.ask.now
    # The first request is only where things stand if the second is known not to have been followed.
    ignored = fixes[second.key].step_in(third.round)
    followed_first = fixes[first.key].state == "fixed" and ignored is not None and ignored.mark == "still"
    return first.ask.wanted if followed_first else ""
