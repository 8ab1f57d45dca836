"""One adapter for each role, which puts a study's sample to the same judge that does the role's real work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Protocol

from core.calibration.files import SuiteFiles
from core.calibration.samples import Sample
from core.calibration.scoring import CHOSEN
from core.judges.audit.barrier import Auditor, Observer
from core.judges.audit.findings import Verdict
from core.judges.audit.inventory import Inventory
from core.judges.audit.rules import decide_audit
from core.judges.audit.run import Audit
from core.judges.film.axes import DIALS
from core.judges.film.inputs import FilmInput
from core.judges.film.run import Critic, Pairing, Sitting
from core.judges.jury.juror import Juror
from core.judges.jury.rules import Vote, marks_for
from core.judges.jury.stand_in import StandIn
from core.judges.rubric.model import Rubric
from core.judges.rubric.scorers import RubricJudge
from core.media.pixels import Pixels
from core.models.calls import Journal
from core.spec.model import Spec, SpecField
from core.task import Task

Raw = dict[str, float] | tuple[Verdict, ...]  # Scores by name, or an observer's verdicts.


class JudgeAdapter(Protocol):
    def read(self, sample: Sample, run: int, journal: Journal, task: Task) -> Raw: ...


class _NoCache:
    """A cache that keeps nothing, so that each run observes afresh. The journal recalls a run's own calls."""

    def find(self, picture: str, observer: str) -> Inventory | None:
        return None

    def keep(self, picture: str, observer: str, inventory: Inventory) -> None:
        pass


@dataclass(frozen=True)
class ObserverAdapter:
    files: SuiteFiles
    observer: Observer
    auditor: Auditor
    primed: Callable[[Pixels, Sequence[str], Journal, Task], tuple[Verdict, ...]]

    def read(self, sample: Sample, run: int, journal: Journal, task: Task) -> Raw:
        pixels, measurements = self.files.picture(sample.entry)
        statements = [statement for statement, _ in sample.statements]
        if sample.kind == "primed":
            return self.primed(pixels, statements, journal, task)
        fields = tuple(SpecField(name=f"field {at}", expect=each) for at, each in enumerate(statements, 1))
        audit = Audit(self.observer, self.auditor, journal, _NoCache())
        found = audit.picture(fields, pixels, measurements, task)
        return tuple(field.verdict for field in decide_audit(Spec(fields=fields), [found]).fields)


@dataclass(frozen=True)
class FilmAdapter:
    files: SuiteFiles
    critic: Critic

    def read(self, sample: Sample, run: int, journal: Journal, task: Task) -> Raw:
        spec = Spec(fields=(SpecField(name="brief", expect=sample.demand),))
        sitting = Sitting(FilmInput(footage=self.files.film(sample.entry).footage, spec=spec), (), journal)
        if not sample.rival:
            return {each.axis: each.score for each in self.critic.taste(sitting, task).scores}
        pairing = Pairing(self.files.film(sample.rival), DIALS, film_first=sample.kind == "better first")
        comparisons = self.critic.compare(sitting, pairing, task)
        answered = [each for each in comparisons if each.result not in ("unanswered", "uncompared")]
        return {CHOSEN: fmean(each.result == "won" for each in answered) if answered else 0}


@dataclass(frozen=True)
class JuryAdapter:
    files: SuiteFiles
    juror: Juror | StandIn

    def read(self, sample: Sample, run: int, journal: Journal, task: Task) -> Raw:
        target, attempt = (self.files.picture(name)[0] for name in (sample.target, sample.entry))
        if not sample.rival:
            vote = self._vote(target, attempt, run, journal, task)
            return {str(name): points for name, points in vote.criteria.items()} | {"severity": vote.severity}
        pair, first = (attempt, self.files.picture(sample.rival)[0]), sample.kind == "better first"
        if isinstance(self.juror, StandIn):
            votes = [self._vote(target, each, run, journal, task) for each in pair]
            better, worse = (marks_for(vote.criteria, 0).total for vote in votes)
            return {CHOSEN: float(better > worse)}
        choice = self.juror.choose(target, pair[not first], pair[first], run, journal, task)
        return {CHOSEN: float((choice.pick == "A") == first)}

    def _vote(self, target: Pixels, attempt: Pixels, run: int, journal: Journal, task: Task) -> Vote:
        if isinstance(self.juror, Juror):
            return self.juror.vote(target, attempt, run, journal, task)
        looks = [self.juror.look(each, journal, task) for each in (target, attempt)]
        return self.juror.vote(*looks)


@dataclass(frozen=True)
class RubricAdapter:
    files: SuiteFiles
    judge: RubricJudge
    rubric: Rubric

    def read(self, sample: Sample, run: int, journal: Journal, task: Task) -> Raw:
        entry = sample.entry if self.rubric.judges == "line" else self.files.picture(sample.entry)[0]
        return self.judge.read(self.rubric.axes, sample.demand, entry, run, journal, task).scores
