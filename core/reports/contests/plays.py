"""A report's data on entries that a rubric scored."""

from datetime import datetime
from typing import Literal

from core.frozen import Frozen
from core.judges.rubric.model import Play
from core.judges.rubric.rules import clamped, is_provisional, meter_of, outcome, weighted
from core.models.standing import Standing


class TurnReport(Frozen):
    entry: str
    picture: str | None
    scores: dict[str, float]
    dominant: str
    reaction: str
    weighted: float
    delta: int
    meter: int
    model: str
    standing: Standing


class PlayReport(Frozen):
    rubric: str
    demand: str
    weights: dict[str, float]
    threshold: int
    turn_limit: int
    turns: tuple[TurnReport, ...]
    meter: int
    state: Literal["won", "lost", "open"]
    provisional: bool
    outcome: str
    at: datetime


def play_report(play: Play, at: datetime) -> PlayReport:
    meter = meter_of(play)
    return PlayReport(
        rubric=play.rubric.name,
        demand=play.demand,
        weights=play.weights,
        threshold=play.rubric.threshold,
        turn_limit=play.rubric.turns,
        turns=tuple(
            TurnReport(
                entry=turn.entry,
                picture=turn.picture or None,
                scores={axis: clamped(score) for axis, score in turn.reading.scores.items()},
                dominant=turn.reading.dominant,
                reaction=turn.reading.reaction,
                weighted=round(weighted(turn.reading.scores, play.weights), 6),
                delta=delta,
                meter=level,
                model=turn.model,
                standing=turn.standing,
            )
            for turn, delta, level in zip(play.turns, meter.deltas, meter.levels, strict=True)
        ),
        meter=meter.level,
        state=meter.state,
        provisional=is_provisional(play),
        outcome=outcome(play),
        at=at,
    )
