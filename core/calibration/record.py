"""What is stored of a study: its plan, the model's raw scores, and the findings at the time of the run."""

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
# A lead may accept a miss on these: the band depends on the curve, and a real observer never sees the spec.
ACCEPTABLE: tuple[CheckName, ...] = ("band", "priming")


@dataclass(frozen=True)
class ScoreScale:
    """The name and range of a role's score, and the limits that a study holds it to."""

    name: str
    least: float
    most: float
    line: float  # A probe that should lose must score under this.
    band: tuple[float, float]  # The range for the middling samples' score, or their win rate for a rubric.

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
    files: str = ""  # A hash of the suite's pictures and films.
    # Large local models at a temperature of zero would only repeat themselves, which takes hours on a CPU.
    unsampled: bool = Field(default=False, exclude_if=lambda unsampled: not unsampled)

    @property
    def asked_once(self) -> bool:
        """Return whether the model always gives the same reply, so that its first serves for every run."""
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
    score: float | None = None  # As it was calculated during the run.
    failure: str = ""  # Why there is no score, if the reply stayed malformed.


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
    win_rate: Estimate  # In percent.
    scores: tuple[float, ...]  # One for each case.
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
