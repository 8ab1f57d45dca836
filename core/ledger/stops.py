"""Stop lines. When the values asked for one target go back and forth, the artist is told to leave it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from core.ledger.comparing.amounts import amount_in
from core.ledger.comparing.phrases import is_a_state
from core.ledger.comparing.places import has_a_moment, is_placed, same_place
from core.ledger.entries import Ask
from core.ledger.model import AskedValue, Fix, StopLine
from core.ledger.targets import Targets
from core.ledger.values import all_one_way, level_of, repeats, turns_back
from core.media.pixels import Box

_MOST_PLACES = 12  # Only this many of a round's places are tried, so that hundreds of notes replay quickly.


@dataclass(frozen=True)
class ValueRequest:
    """One request for a value or a direction, whether or not it became a fix."""

    round: int
    who: str
    key: str
    ask: Ask
    links: frozenset[str]  # The keys of the fixes that are known to share its place, whatever their frames.
    estimated: bool = False  # Its value now is a judge's estimate.

    def is_beside(self, other: "ValueRequest") -> bool:
        return self.key in other.links or other.key in self.links or same_place(self.ask, other.ask)


@dataclass(frozen=True)
class Reversal:
    """Three requests for one target, at one place, that turned back."""

    target: str
    asked: tuple[ValueRequest, ValueRequest, ValueRequest]

    @property
    def round(self) -> int:
        return self.asked[-1].round

    def covers(self, ask: Ask, links: Collection[str]) -> bool:
        """Return whether a request for this target is at this place."""
        if any(each.key in links for each in self.asked):
            return True
        placed = [each.ask for each in self.asked if is_placed(each.ask)]
        # A trim may have moved the place between the three requests, and then the newest says where it is.
        return all(same_place(each, ask) for each in placed if same_place(each, placed[-1]))


def turns(
    askings: Iterable[ValueRequest], targets: Targets, fixed_in: Mapping[str, int]
) -> dict[str, list[Reversal]]:
    """Return, for each target, the first requests that turned back at each place. Later ones undo nothing.

    `askings` are in the order in which they were made. `fixed_in` has the round in which each fix was done.
    """
    made: dict[str, dict[int, list[ValueRequest]]] = defaultdict(dict)  # By target, and then by round.
    found: dict[str, list[Reversal]] = {}
    for asking in askings:
        target, ask = targets.name(asking.ask.target), asking.ask
        is_stopped = any(turn.covers(ask, asking.links) for turn in found.get(target, ()))
        if not target or not _value_of(ask) or is_stopped:
            continue
        made[target].setdefault(asking.round, []).append(asking)
        for asked in _threes_through(asking, made[target]) if len(made[target]) >= 3 else ():
            if _is_a_reversal(asked, fixed_in):
                found.setdefault(target, []).append(Reversal(target, asked))
                break
    return found


def stop_line(turn: Reversal, fixes: Mapping[str, Fix], targets: Targets) -> StopLine:
    asks = [each.ask for each in turn.asked]
    on_target = [fix for fix in fixes.values() if targets.name(fix.target) == turn.target]
    unmet = next((fix.wanted for fix in on_target if fix.kind == "field" and fix.state == "open"), "")
    moment = next((ask for ask in reversed(asks) if has_a_moment(ask)), None)
    regions = [ask.region for ask in asks if ask.region]
    return StopLine(
        target=turn.target,
        keep="" if unmet else _current_value(turn, fixes),
        spec=unmet,
        asked=tuple(
            AskedValue(round=each.round, who=each.who, value=_value_of(each.ask), fix=fixes[each.key].id)
            for each in turn.asked
        ),
        frame=moment.frame if moment else None,
        last_frame=moment.last_frame if moment else None,
        region=Box.around(regions) if regions else None,
        asked_elsewhere=any(
            not (fix.rechecked_by_code or fix.state == "stopped" or turn.covers(fix, ()))
            for fix in on_target
            if fix.key not in {each.key for each in turn.asked}
        ),
    )


def _value_of(ask: Ask) -> str:
    return ask.wanted if ask.wanted.strip() else ask.direction.strip()


def _threes_through(
    asking: ValueRequest, made: Mapping[int, Sequence[ValueRequest]]
) -> Iterator[tuple[ValueRequest, ValueRequest, ValueRequest]]:
    """Yield each three successive values at one place that include this request's.

    Its round need not be the newest, since feedback can come late. Only the last request of a round counts.
    """
    anchors = [asking]
    if not is_placed(asking.ask):
        # A request that names no place may continue what was asked at any one of them.
        latest = (requests[-_MOST_PLACES:] for round, requests in made.items() if round != asking.round)
        places = {
            (one.ask.frame, one.ask.region): one for each in latest for one in each if is_placed(one.ask)
        }
        anchors += places.values()
    for anchor in anchors:
        last = (next(filter(anchor.is_beside, reversed(made[round])), None) for round in sorted(made))
        runs: list[list[ValueRequest]] = []
        for each in filter(None, last):
            if runs and repeats(runs[-1][-1].ask, each.ask):
                runs[-1].append(each)
            else:
                runs.append([each])
        place = next(place for place, run in enumerate(runs) if any(each is asking for each in run))
        for start in range(max(0, place - 2), min(place + 1, len(runs) - 2)):
            first, second, third = runs[start : start + 3]
            yield from product(first[-1:], (second[-1], second[0]), third[:1])


def _is_a_reversal(asked: Sequence[ValueRequest], fixed_in: Mapping[str, int]) -> bool:
    first, second, third = asked
    if not all(one.is_beside(other) for one, other in combinations(asked, 2)):
        return False
    # A judge's mark says more about where things stand than its estimate does.
    followed = third.estimated and fixed_in.get(second.key, third.round + 1) <= third.round
    keeps_what_nobody_wants = not followed and all_one_way([each.ask for each in asked])
    return turns_back(first.ask, second.ask, third.ask) and not keeps_what_nobody_wants


def _current_value(turn: Reversal, fixes: Mapping[str, Fix]) -> str:
    """Return the value to keep, or "" if all that is known is a direction, such as "quieter"."""
    first, second, third = turn.asked
    followed = _reached_by(second.ask) if fixes[second.key].state == "fixed" else ""
    now = third.ask.now.strip()
    amount = amount_in(now)
    # Words do not describe where things stand among numbers or directions: "Keep size at small".
    in_words = not any(level_of(each.ask) for each in turn.asked) and is_a_state(third.ask.wanted)
    present = now if (not amount.is_step if amount else in_words and is_a_state(now)) else ""
    if followed or present or now:
        return (followed or present) if third.estimated else (present or followed)
    # The first request is only where things stand if the second is known not to have been followed.
    ignored = fixes[second.key].step_in(third.round)
    followed_first = fixes[first.key].state == "fixed" and ignored is not None and ignored.mark == "still"
    return _reached_by(first.ask) if followed_first else ""


def _reached_by(ask: Ask) -> str:
    """Return the value that following a request leaves, such as "40 px" for "down to 40 px"."""
    if level_of(ask):
        return re.sub(r"^\D*(?:\bto|[,:]) (?=\D*\d)", "", ask.wanted.strip())
    return ask.wanted.strip() if is_a_state(ask.wanted) else ""
