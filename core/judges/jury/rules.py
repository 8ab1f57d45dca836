"""Turning votes into scores. A juror gives the criteria and a severity, and the rest is calculated here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median, median_low
from typing import Literal, get_args

from core.frozen import Frozen

Criterion = Literal["subject", "composition", "palette", "technique", "mood"]
CRITERIA: tuple[Criterion, ...] = get_args(Criterion)

USUAL_VOTES = 3
MOST_VOTES = 9
POINTS_A_SEVERITY = 12
SEVERITIES = ("clean", "small flaws on a close look", "obvious flaws", "flaws that break the subject")
_BANDS = ((90, "hard to tell apart"), (81, "very close"), (55, "a decent attempt"), (30, "related"))


class Vote(Frozen):
    juror: str
    criteria: dict[Criterion, float]  # From 0 to 100.
    severity: int = 0  # From 0 to 3.
    on_target: str = ""
    on_attempt: str = ""
    defects: tuple[str, ...] = ()


@dataclass(frozen=True)
class JuryTotals:
    raw: float
    deduction: int
    accuracy: float
    style: float
    total: float


@dataclass(frozen=True)
class AttemptScore:
    """One attempt's score, from all of its valid votes."""

    votes: tuple[Vote, ...]
    criteria: dict[Criterion, float]
    severity: int
    marks: JuryTotals
    quoted: Vote

    def range_of(self, criterion: Criterion) -> tuple[float, float]:
        given = [vote.criteria[criterion] for vote in self.votes]
        return min(given), max(given)

    @property
    def spread(self) -> float:
        """Return the difference between the highest and the lowest total of a single vote."""
        totals = [_own_total(vote) for vote in self.votes]
        return _rounded(max(totals) - min(totals))

    @property
    def defects(self) -> tuple[str, ...]:
        """Return the defects behind the deduction, from the votes that gave at least this severity."""
        behind = [vote for vote in (self.quoted, *self.votes) if vote.severity >= self.severity]
        unique = {defect.casefold(): defect for vote in behind for defect in vote.defects}
        return tuple(unique.values()) if self.severity else ()


@dataclass(frozen=True)
class Ranking:
    order: tuple[int, ...]  # The indexes of the attempts, best first.
    gap: float  # The difference between the two best totals.
    spread: float  # The wider of those two attempts' spreads.

    @property
    def too_close(self) -> bool:
        return len(self.order) > 1 and self.gap <= self.spread

    @property
    def winner(self) -> int | None:
        return None if self.too_close or len(self.order) < 2 else self.order[0]


def marks_for(criteria: Mapping[Criterion, float], severity: int) -> JuryTotals:
    raw = 0.45 * criteria["subject"] + 0.30 * criteria["composition"] + 0.25 * criteria["palette"]
    deduction = POINTS_A_SEVERITY * severity
    accuracy = max(0.0, raw - deduction)
    style = (criteria["technique"] + criteria["mood"]) / 2
    total = 0.70 * accuracy + 0.30 * style
    return JuryTotals(_rounded(raw), deduction, _rounded(accuracy), _rounded(style), _rounded(total))


def score(votes: Sequence[Vote]) -> AttemptScore:
    """Combine one or more votes by their medians, and quote the vote that is nearest to the result."""
    criteria = {name: float(median(vote.criteria[name] for vote in votes)) for name in CRITERIA}
    severity = median_low(vote.severity for vote in votes)
    marks = marks_for(criteria, severity)
    quoted = min(votes, key=lambda vote: abs(_own_total(vote) - marks.total))
    return AttemptScore(tuple(votes), criteria, severity, marks, quoted)


def rank(scores: Sequence[AttemptScore]) -> Ranking:
    order = sorted(range(len(scores)), key=lambda place: -scores[place].marks.total)
    best = [scores[place] for place in order[:2]]
    gap = _rounded(best[0].marks.total - best[-1].marks.total)
    return Ranking(tuple(order), gap, max(each.spread for each in best))


def band(points: float) -> str:
    return next((words for least, words in _BANDS if points >= least), "something else")


def _own_total(vote: Vote) -> float:
    return marks_for(vote.criteria, vote.severity).total


def _rounded(value: float) -> float:
    """Round away floating-point noise, which would make equal scores differ."""
    return round(value, 6)
