"""The rules of a match: whose turn it is, who gets which points, and what is still secret."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import model_validator

from core.frozen import Frozen
from core.judges.jury.round import RoundRecord
from core.models.remote.images.engine import Engine

MatchMode = Literal["duel", "attack and defend"]
MatchPart = Literal["target", "attempt"]

MOST_ROUNDS = 20
MOST_PLAYERS = 6
DRAW = 50.0


class Terms(Frozen):
    mode: MatchMode
    players: tuple[str, ...]
    rounds: int
    engine: Engine | None = None  # None if the attempts are imported, and not generated.

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        names = {name.strip().casefold() for name in self.players}
        if "" in names or len(names) < len(self.players):
            raise ValueError("Every player needs a name of their own.")
        if not 2 <= len(names) <= MOST_PLAYERS:
            raise ValueError(f"A match has 2 to {MOST_PLAYERS} players.")
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise ValueError(f"A match has 1 to {MOST_ROUNDS} rounds.")
        if self.mode == "attack and defend" and len(names) != 2:
            raise ValueError("Attack and Defend is for two players.")
        if self.mode == "attack and defend" and self.rounds % 2:
            raise ValueError("Attack and Defend has an even number of rounds, so that both defend as often.")
        return self

    def defender(self, number: int) -> str | None:
        """Return who defends in a round, counted from 1. A duel has no defender."""
        return self.players[(number - 1) % 2] if self.mode == "attack and defend" else None

    def attackers(self, number: int) -> tuple[str, ...]:
        return tuple(player for player in self.players if player != self.defender(number))


class Exhibit(Frozen):
    """A picture that is put to the jury."""

    name: str
    digest: str  # The hash of its pixels, which the project keeps.
    version_id: str = ""  # Empty unless it is a candidate or a version.


class Move(Frozen):
    number: int  # The number of its round, from 1.
    part: MatchPart
    player: str | None
    exhibit: Exhibit
    prompt: str = ""


@dataclass(frozen=True)
class MatchTurn:
    number: int
    part: MatchPart | None  # None once every picture is in and the jury is next.
    player: str | None = None


@dataclass(frozen=True)
class Match:
    id: str
    terms: Terms
    moves: tuple[Move, ...]
    verdicts: dict[int, RoundRecord]  # By the number of the round.

    @property
    def turn(self) -> MatchTurn | None:
        """Return what must happen next, or None if the match is over."""
        for number in range(1, self.terms.rounds + 1):
            if number in self.verdicts:
                continue
            if self.target(number) is None:
                return MatchTurn(number, "target", self.terms.defender(number))
            made = {move.player for move in self.attempts(number)}
            waiting = [player for player in self.terms.attackers(number) if player not in made]
            return MatchTurn(number, "attempt", waiting[0]) if waiting else MatchTurn(number, None)
        return None

    def target(self, number: int) -> Move | None:
        return next((move for move in self.moves if (move.number, move.part) == (number, "target")), None)

    def attempts(self, number: int) -> list[Move]:
        """Return a round's attempts in the players' order, which is also the order of its scores."""
        made = [move for move in reversed(self.moves) if (move.number, move.part) == (number, "attempt")]
        first = {move.player: move for move in made}
        return [first[player] for player in self.terms.attackers(number) if player in first]

    def points(self, number: int) -> dict[str, float]:
        totals = [each.marks.total for each in self.verdicts[number].scores]
        won = dict(zip(self.terms.attackers(number), totals, strict=True))
        if defender := self.terms.defender(number):
            won[defender] = round(100 - totals[0], 6)
        return {player: won[player] for player in self.terms.players}

    def round_winner(self, number: int) -> str | None:
        """Return who won a round, or None for a draw or a duel that is too close to call."""
        verdict, attackers = self.verdicts[number], self.terms.attackers(number)
        if self.terms.mode == "duel":
            return None if verdict.ranking.winner is None else attackers[verdict.ranking.winner]
        total = verdict.scores[0].marks.total
        return None if total == DRAW else attackers[0] if total > DRAW else self.terms.defender(number)

    @property
    def totals(self) -> dict[str, float]:
        rounds = [self.points(number) for number in self.verdicts]
        return {player: round(sum(each[player] for each in rounds), 6) for player in self.terms.players}

    @property
    def leaders(self) -> list[str]:
        totals = self.totals
        return [player for player, points in totals.items() if points == max(totals.values())]

    @property
    def provisional(self) -> bool:
        return any(verdict.provisional for verdict in self.verdicts.values())


def with_secrets_kept(match: Match) -> Match:
    """Return the match with the prompts hidden in every round that has not been scored."""
    moves = (
        move if move.number in match.verdicts else move.model_copy(update={"prompt": ""})
        for move in match.moves
    )
    return Match(match.id, match.terms, tuple(moves), match.verdicts)
