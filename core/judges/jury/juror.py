"""A remote model as a juror. It is given only pixels, so no player's prompt or name can reach it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from core.judges.jury.rules import CRITERIA, Vote
from core.media.pixels import Pixels
from core.models.calls import Journal
from core.models.remote.question import Question, prompt
from core.models.remote.replies.bounds import at_most_items
from core.models.remote.replies.schema import Reply
from core.models.standing import Standing
from core.spec.words import tidy
from core.task import Task

if TYPE_CHECKING:
    from core.models.remote.client import ModelClient

PROMPT = "jury-1"
_PAIRWISE_PROMPT = "jury-pairwise-1"
_TEMPERATURE = 0.3

_Points = Annotated[float, Field(ge=0, le=100)]
_Sentence = Annotated[str, Field(min_length=1)]


class _Evidence(Reply):
    image_1_target: _Sentence
    image_2_attempt: _Sentence
    visible_defects: list[str] = at_most_items(8)


class _Scores(Reply):
    composition: _Points
    mood: _Points
    palette: _Points
    severity: Annotated[int, Field(ge=0, le=3)]
    subject: _Points
    technique: _Points


class Ballot(Reply):
    evidence: _Evidence
    scores: _Scores


class PairChoice(Reply):
    evidence: _Sentence
    pick: Literal["A", "B"]


@dataclass(frozen=True)
class Juror:
    client: "ModelClient"
    standing: Standing = "not calibrated"

    @property
    def name(self) -> str:
        return self.client.model.label

    def vote(self, target: Pixels, attempt: Pixels, number: int, journal: Journal, task: Task) -> Vote:
        text = "Image 1 is the target. Image 2 is the attempt."
        question = _question(PROMPT, text, number, target, attempt)
        ballot = self.client.ask(question, Ballot, journal, task)
        return Vote(
            juror=self.name,
            criteria={name: getattr(ballot.scores, name) for name in CRITERIA},
            severity=ballot.scores.severity,
            on_target=tidy(ballot.evidence.image_1_target),
            on_attempt=tidy(ballot.evidence.image_2_attempt),
            defects=tuple(filter(None, map(tidy, ballot.evidence.visible_defects))),
        )

    def choose(
        self, target: Pixels, first: Pixels, second: Pixels, number: int, journal: Journal, task: Task
    ) -> PairChoice:
        text = "Image 1 is the target. Image 2 is attempt A. Image 3 is attempt B."
        question = _question(_PAIRWISE_PROMPT, text, number, target, first, second)
        return self.client.ask(question, PairChoice, journal, task)


def _question(version: str, text: str, number: int, *pictures: Pixels) -> Question:
    return Question(
        role="jury",
        prompt_version=version,
        instructions=prompt(version),
        text=text,
        pictures=pictures,
        temperature=_TEMPERATURE,
        vote=number,
    )
