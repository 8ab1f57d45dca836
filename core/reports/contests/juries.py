"""A report's data on jury rounds and matches."""

from collections.abc import Sequence
from datetime import datetime

from core.frozen import Frozen
from core.judges.jury import wording
from core.judges.jury.matches import Exhibit, Match, MatchMode
from core.judges.jury.round import RoundRecord, ScoredBy
from core.judges.jury.rules import Criterion
from core.models.standing import Standing


class AttemptReport(Frozen):
    name: str
    picture: str  # The hash of its pixels.
    accuracy: float
    style: float
    total: float
    votes: int  # The number of valid votes, which is 0 for stand-in scores.
    provisional: bool
    rank: int
    raw: float
    criteria: dict[Criterion, float]
    severity: int
    deduction: int
    defects: tuple[str, ...]
    spread: float
    juror: str  # The juror who is quoted.
    on_target: str
    on_attempt: str
    pairwise_strength: float | None


class RoundReport(Frozen):
    target: str
    target_picture: str
    attempts: tuple[AttemptReport, ...]
    winner: str | None
    too_close: bool
    outcome: str
    pairwise: str
    scored_by: ScoredBy
    jurors: tuple[str, ...]
    standing: Standing
    provisional: bool
    who_scored: str
    failures: tuple[str, ...]
    at: datetime


class MatchRoundReport(Frozen):
    number: int
    defender: str | None
    points: dict[str, float]
    winner: str | None
    outcome: str
    target_prompt: str
    prompts: dict[str, str]  # By player.
    round: RoundReport


class MatchReport(Frozen):
    title: str
    mode: MatchMode
    players: tuple[str, ...]
    generator: str | None
    rounds_planned: int
    finished: bool
    totals: dict[str, float]
    outcome: str
    provisional: bool
    rounds: tuple[MatchRoundReport, ...]  # Only those that have been scored.


def round_report(
    target: Exhibit, attempts: Sequence[Exhibit], verdict: RoundRecord, at: datetime
) -> RoundReport:
    names, ranking, check = [each.name for each in attempts], verdict.ranking, verdict.cross_check
    return RoundReport(
        target=target.name,
        target_picture=target.digest,
        attempts=tuple(
            AttemptReport(
                name=attempt.name,
                picture=attempt.digest,
                accuracy=score.marks.accuracy,
                style=score.marks.style,
                total=score.marks.total,
                votes=verdict.valid_votes(place),
                provisional=verdict.provisional,
                rank=ranking.order.index(place) + 1,
                raw=score.marks.raw,
                criteria=score.criteria,
                severity=score.severity,
                deduction=score.marks.deduction,
                defects=score.defects,
                spread=score.spread,
                juror=score.quoted.juror,
                on_target=score.quoted.on_target,
                on_attempt=score.quoted.on_attempt,
                pairwise_strength=check.strengths[place] if check else None,
            )
            for place, (attempt, score) in enumerate(zip(attempts, verdict.scores, strict=True))
        ),
        winner=None if ranking.winner is None else names[ranking.winner],
        too_close=ranking.too_close,
        outcome=wording.outcome(verdict, names),
        pairwise=wording.pairwise(verdict, names),
        scored_by=verdict.scored_by,
        jurors=verdict.jurors,
        standing=verdict.standing,
        provisional=verdict.provisional,
        who_scored=wording.who_scored(verdict),
        failures=verdict.failures,
        at=at,
    )


def match_report(match: Match, rounds: dict[int, RoundReport]) -> MatchReport:
    terms = match.terms
    return MatchReport(
        title=wording.match_title(match),
        mode=terms.mode,
        players=terms.players,
        generator=terms.engine.model if terms.engine else None,
        rounds_planned=terms.rounds,
        finished=match.turn is None,
        totals=match.totals,
        outcome=wording.match_outcome(match),
        provisional=match.provisional,
        rounds=tuple(
            MatchRoundReport(
                number=number,
                defender=terms.defender(number),
                points=match.points(number),
                winner=match.round_winner(number),
                outcome=wording.round_outcome(match, number),
                target_prompt=target.prompt if (target := match.target(number)) else "",
                prompts={move.player or "": move.prompt for move in match.attempts(number)},
                round=scored,
            )
            for number, scored in rounds.items()
        ),
    )
