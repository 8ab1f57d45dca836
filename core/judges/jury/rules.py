"""From votes to scores. A juror gives criteria and a severity; every other figure is worked out here."""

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
    criteria: dict[Criterion, float]  # 0 to 100
    severity: int = 0  # 0 to 3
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
    """One attempt's, from all its valid votes."""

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
        """Between the highest and the lowest of the votes' own totals."""
        totals = [_own_total(vote) for vote in self.votes]
        return _tidy(max(totals) - min(totals))

    @property
    def defects(self) -> tuple[str, ...]:
        """Those behind the deduction: what the jurors who found at least that severity listed."""
        behind = [vote for vote in (self.quoted, *self.votes) if vote.severity >= self.severity]
        unique = {defect.casefold(): defect for vote in behind for defect in vote.defects}
        return tuple(unique.values()) if self.severity else ()


@dataclass(frozen=True)
class Ranking:
    order: tuple[int, ...]  # places among the attempts, best first
    gap: float  # between the first two
    spread: float  # the wider of theirs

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
    return JuryTotals(
        _tidy(raw), deduction, _tidy(accuracy), _tidy(style), _tidy(0.70 * accuracy + 0.30 * style)
    )


def score(votes: Sequence[Vote]) -> AttemptScore:
    """One valid vote is enough."""
    criteria = {name: float(median(vote.criteria[name] for vote in votes)) for name in CRITERIA}
    severity = median_low(vote.severity for vote in votes)
    marks = marks_for(criteria, severity)
    quoted = min(votes, key=lambda vote: abs(_own_total(vote) - marks.total))
    return AttemptScore(tuple(votes), criteria, severity, marks, quoted)


def rank(scores: Sequence[AttemptScore]) -> Ranking:
    order = sorted(range(len(scores)), key=lambda place: -scores[place].marks.total)
    best = [scores[place] for place in order[:2]]
    gap = _tidy(best[0].marks.total - best[-1].marks.total)
    return Ranking(tuple(order), gap, max(each.spread for each in best))


def band(points: float) -> str:
    return next((words for least, words in _BANDS if points >= least), "something else")


def _own_total(vote: Vote) -> float:
    return marks_for(vote.criteria, vote.severity).total


def _tidy(value: float) -> float:
    """Without the noise of binary fractions, which would tell equal scores apart."""
    return round(value, 6)
