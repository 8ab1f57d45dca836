"""Running every sample of a study several times. A reply that is already stored is not asked for again."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from core.calibration.adapters import JudgeAdapter
from core.calibration.findings import assess
from core.calibration.record import SampleRun, Study, StudyPlan
from core.calibration.scoring import score_of
from core.errors import ModelFailure
from core.models.calls import Call, Journal, Request
from core.models.fanout import all_at_once
from core.models.remote.replies.failures import BAD_REPLIES, RemoteFailure
from core.task import Task


@dataclass(frozen=True)
class _TrialJournal:
    """A journal that keeps one trial's calls apart from those of another that sends the same request."""

    journal: Journal
    trial: str

    def recall(self, request: Request) -> Call | None:
        return self.journal.recall(self._marked(request))

    def record(self, call: Call) -> None:
        self.journal.record(call.model_copy(update={"request": self._marked(call.request)}))

    def _marked(self, request: Request) -> Request:
        return request.model_copy(update={"settings": request.settings | {"trial": self.trial}})


def trials_of(plan: StudyPlan) -> list[list[int]]:
    """Group the samples that run together. An observer looks at a picture once a run for all its specs."""
    places = range(len(plan.samples))
    if plan.role != "observer":
        return [[place] for place in places]
    return [list(own) for _, own in groupby(places, lambda place: plan.samples[place].case)]


def run_study(
    plan: StudyPlan,
    adapter: JudgeAdapter,
    journal: Journal,
    width: int,
    task: Task,
    wait_turn: Callable[[Task], None],
) -> Study:
    """Run a study. If the model cannot be reached, raise ModelFailure; the study can be resumed later."""
    stopped: list[ModelFailure] = []

    def trial(places: list[int], run: int, step: Task) -> list[SampleRun]:
        own = journal if plan.asked_once else _TrialJournal(journal, f"{places[0]}.{run}")
        readings = []
        for place in places:
            wait_turn(step)
            if stopped:
                break
            try:
                raw = adapter.read(plan.samples[place], run, own, step)
            except ModelFailure as failure:
                if isinstance(failure, RemoteFailure) and failure.kind in BAD_REPLIES:
                    readings.append(SampleRun(sample=place, run=run, failure=str(failure.kind)))
                else:
                    stopped.append(failure)
                continue
            if not raw:
                readings.append(SampleRun(sample=place, run=run, failure="no scores"))
                continue
            scores, verdicts = (raw, ()) if isinstance(raw, dict) else ({}, raw)
            reading = SampleRun(sample=place, run=run, raw=scores, verdicts=verdicts)
            readings.append(reading.model_copy(update={"score": float(score_of(plan, reading))}))
        return readings

    asks = [partial(trial, places, run) for places in trials_of(plan) for run in range(plan.runs)]
    replies = all_at_once(asks, width, task, "trials")
    if stopped:
        raise stopped[0]
    readings = tuple(reading for each in replies if isinstance(each, list) for reading in each)
    return Study(plan=plan, readings=readings, findings=assess(plan, readings))
