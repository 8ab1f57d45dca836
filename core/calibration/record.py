"""What is stored of a study: its plan, the model's raw scores, and the findings as they came out live."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from core.calibration.samples import Sample
from core.calibration.statistics import Estimate
from core.calibration.suite import Tier
from core.frozen import Frozen
from core.judges.audit.findings import Verdict
from core.judges.rubric.model import Rubric
from core.models.standing import Examinee, JudgedRole

LEAST_RUNS, MOST_RUNS = 3, 10

CheckName = Literal[
    "replies", "order", "band", "control", "probes", "position", "priming", "repeatability", "agreement"
]
# A band is a matter of the curve, and the observer works blind, so a lead may accept either miss.
ACCEPTABLE: tuple[CheckName, ...] = ("band", "priming")


@dataclass(frozen=True)
class ScoreScale:
    """What a role's score is."""

    name: str
    least: float
    most: float
    line: float  # a probe that should lose must stay under it
    band: tuple[float, float]  # for the middling samples: the rubric's win rate, and otherwise their score

    @property
    def limits(self) -> tuple[float, float]:
        return self.least, self.most

    @property
    def reach(self) -> float:
        return self.most - self.least


_SCALES: dict[JudgedRole, ScoreScale] = {
    "observer": ScoreScale("share of fields passed", 0, 100, 25, (30, 60)),
    "film": ScoreScale("mean axis score", 1, 10, 5.5, (3, 8)),
    "jury": ScoreScale("total", 0, 100, 50, (30, 89)),
}
_WIN_BAND = (55, 70)


class StudyPlan(Frozen):
    examinee: Examinee
    suite: str
    labelled_by: str
    quick: bool
    runs: int
    band: tuple[float, float] | None
    rubric: Rubric | None
    samples: tuple[Sample, ...]
    files: str = ""  # a hash of the suite's pictures and films
    # Large local models at a temperature of zero would only repeat themselves, which takes hours on a CPU.
    unsampled: bool = Field(default=False, exclude_if=lambda unsampled: not unsampled)

    @property
    def asked_once(self) -> bool:
        """Whether the model always gives the same reply, so that its first is kept for every run."""
        return self.examinee.embedded or self.unsampled

    @property
    def role(self) -> JudgedRole:
        return self.examinee.role

    @property
    def scale(self) -> ScoreScale:
        if self.rubric is None:
            return _SCALES[self.role]
        return ScoreScale("delta", self.rubric.low, self.rubric.low + self.rubric.span, 0, _WIN_BAND)


class SampleRun(Frozen):
    """One run of one sample."""

    sample: int
    run: int
    raw: dict[str, float] = Field(default_factory=dict)
    verdicts: tuple[Verdict, ...] = ()
    score: float | None = None  # as worked out live
    failure: str = ""  # where the reply stayed malformed


class StudyFigure(Frozen):
    name: str
    estimate: Estimate
    unit: str = ""


class StudyCheck(Frozen):
    name: CheckName
    holds: bool
    wanted: str
    figures: tuple[StudyFigure, ...]


class TierFindings(Frozen):
    score: Estimate
    win_rate: Estimate  # in percent
    scores: tuple[float, ...]  # case by case
    win_rates: tuple[float, ...]
    cases: tuple[str, ...]


class ProbeFindings(Frozen):
    name: str
    should: Literal["lose", "win"]
    score: Estimate
    runs: tuple[float, ...]
    holds: bool


class Findings(Frozen):
    checks: tuple[StudyCheck, ...]
    tiers: dict[Tier, TierFindings]
    probes: tuple[ProbeFindings, ...]

    @property
    def missed(self) -> list[CheckName]:
        return [check.name for check in self.checks if not check.holds]


class Study(Frozen):
    plan: StudyPlan
    readings: tuple[SampleRun, ...]
    findings: Findings
