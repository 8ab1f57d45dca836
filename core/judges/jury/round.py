"""Holding one round, in which the same jurors score every attempt against one target."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import permutations
from typing import Literal

from core.errors import ModelFailure
from core.frozen import Frozen
from core.judges.jury.juror import Juror
from core.judges.jury.pairwise import CrossCheck, Preference, cross_check
from core.judges.jury.rules import USUAL_VOTES, AttemptScore, Ranking, Vote, rank, score
from core.judges.jury.stand_in import StandIn
from core.media.pixels import Pixels
from core.models.calls import Journal
from core.models.fanout import all_at_once
from core.models.standing import Standing
from core.spec.words import tidy
from core.task import Task

ScoredBy = Literal["jury", "fallback jury", "stand-in"]

_BEST_TO_WORST: tuple[Standing, ...] = ("calibrated", "not calibrated", "provisional")


@dataclass(frozen=True)
class Jury:
    seats: tuple[Juror, ...]
    fallback: tuple[Juror, ...]
    stand_in: StandIn
    votes: int = USUAL_VOTES  # How many votes each juror casts on each attempt.
    pairwise: bool = False

    @property
    def hosts(self) -> list[str]:
        """Return the hosts that pictures may be sent to."""
        leaving = (juror.client.model.leaves_for for juror in (*self.seats, *self.fallback))
        return list(dict.fromkeys(filter(None, leaving)))


class RoundRecord(Frozen):
    """What is stored of a round. The scores are worked out from it."""

    scored_by: ScoredBy
    jurors: tuple[str, ...]
    standing: Standing
    asked: int  # How many votes were asked for on each attempt. 0 for the stand-in.
    votes: tuple[tuple[Vote, ...], ...]  # The valid votes on each attempt.
    preferences: tuple[Preference, ...] = ()
    failures: tuple[str, ...] = ()  # Why any juror was left out.

    @property
    def provisional(self) -> bool:
        return self.standing == "provisional"

    @cached_property
    def scores(self) -> tuple[AttemptScore, ...]:
        return tuple(map(score, self.votes))

    @cached_property
    def ranking(self) -> Ranking:
        return rank(self.scores)

    @cached_property
    def cross_check(self) -> CrossCheck | None:
        return cross_check(self.preferences, len(self.votes)) if self.preferences else None

    def valid_votes(self, place: int) -> int:
        return len(self.votes[place]) if self.asked else 0


def hold_round(
    target: Pixels, attempts: Sequence[Pixels], jury: Jury, journal: Journal, task: Task
) -> RoundRecord:
    """Score the attempts with the jury, or failing that the fallback jury, or failing that the stand-in."""
    failures: list[str] = []
    voting = task.part(0, 0.6 if jury.pairwise else 1)
    juries: dict[ScoredBy, tuple[Juror, ...]] = {"jury": jury.seats, "fallback jury": jury.fallback}
    for scored_by, seats in juries.items():
        cast, failed = _votes(seats, target, attempts, jury.votes, journal, voting) if seats else ([], [])
        failures += failed
        if not cast:
            continue
        seated = [juror for juror, _ in cast]
        compared = _preferences(seated, target, attempts, journal, task.part(0.6, 1)) if jury.pairwise else ()
        return RoundRecord(
            scored_by=scored_by,
            jurors=tuple(juror.name for juror in seated),
            standing=max((juror.standing for juror in seated), key=_BEST_TO_WORST.index),
            asked=jury.votes * len(seated),
            votes=tuple(
                tuple(vote for _, votes in cast for vote in votes[place]) for place in range(len(attempts))
            ),
            preferences=compared,
            failures=tuple(failures),
        )
    return _stand_in(jury.stand_in, (target, *attempts), failures, journal, task)


def _votes(
    seats: Sequence[Juror],
    target: Pixels,
    attempts: Sequence[Pixels],
    votes: int,
    journal: Journal,
    task: Task,
) -> tuple[list[tuple[Juror, list[list[Vote]]]], list[str]]:
    """Return each juror's valid votes by attempt, and why any juror was left out.

    A juror that fails on one attempt is left out for all, or rivals would have different juries.
    """
    # The jurors take turns, so that a slow server does not keep a quick one waiting.
    asked = [
        (place, number, juror) for place in range(len(attempts)) for number in range(votes) for juror in seats
    ]
    asks = [
        partial(juror.vote, target, attempts[place], place * votes + number, journal)
        for place, number, juror in asked
    ]
    replies = list(zip(asked, all_at_once(asks, _calls_at_once(seats), task, "votes"), strict=True))
    cast, failures = [], []
    for seat in seats:
        its = [(place, reply) for (place, _, juror), reply in replies if juror is seat]
        valid = [
            [reply for at, reply in its if at == place and isinstance(reply, Vote)]
            for place in range(len(attempts))
        ]
        if all(valid):
            cast.append((seat, valid))
        else:
            failures.append(next(str(reply) for place, reply in its if not valid[place]))
    return cast, failures


def _preferences(
    seats: Sequence[Juror], target: Pixels, attempts: Sequence[Pixels], journal: Journal, task: Task
) -> tuple[Preference, ...]:
    asked = [(juror, *pair) for pair in permutations(range(len(attempts)), 2) for juror in seats]
    asks = [
        partial(juror.choose, target, attempts[first], attempts[second], number, journal)
        for number, (juror, first, second) in enumerate(asked)
    ]
    choices = all_at_once(asks, _calls_at_once(seats), task, "pairwise votes")
    return tuple(
        Preference(
            juror=juror.name,
            first=first,
            second=second,
            chosen=first if choice.pick == "A" else second,
            evidence=tidy(choice.evidence),
        )
        for (juror, first, second), choice in zip(asked, choices, strict=True)
        if not isinstance(choice, ModelFailure)
    )


def _stand_in(
    stand_in: StandIn, pictures: Sequence[Pixels], failures: Sequence[str], journal: Journal, task: Task
) -> RoundRecord:
    """Score a round without jurors. The first picture is the target, and the rest are the attempts."""
    looks = []
    for done, pixels in enumerate(pictures):
        step = task.part(done / len(pictures), (done + 1) / len(pictures))
        step.report(0, "Measuring likeness")
        try:
            looks.append(stand_in.look(pixels, journal, step))
        except ModelFailure as failure:
            raise ModelFailure(" ".join((*failures, str(failure)))) from None
    return RoundRecord(
        scored_by="stand-in",
        jurors=(stand_in.name,),
        standing="provisional",
        asked=0,
        votes=tuple((stand_in.vote(looks[0], each),) for each in looks[1:]),
        failures=tuple(failures),
    )


def _calls_at_once(seats: Sequence[Juror]) -> int:
    """Return twice what the servers allow at once, so that no slot is idle while a call waits to retry."""
    return 2 * sum(juror.client.model.endpoint.concurrency for juror in seats)
