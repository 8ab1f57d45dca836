"""Puts questions about one picture to the embedded models."""

import tomllib
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from core.judges.audit.embedded.paint import pixel_region
from core.judges.audit.embedded.things import plural, with_article
from core.media.pixels import Box, Pixels
from core.models.calls import Journal
from core.models.embedded.messages import (
    Answer,
    Choose,
    Classify,
    ClosedQuestion,
    Detect,
    Locate,
    ModelJob,
    Sightings,
)
from core.models.embedded.process import EmbeddedModels
from core.task import Task
from resources import RESOURCES

PROTOCOL = "embedded-observer-2"
# An answer, even a "no", needs this probability to be sure. Below it, its line is marked as uncertain.
SURE = 0.8

_Key = TypeVar("_Key", bound=Hashable)
Chances = dict[str, float]

_DIGITS = tuple("0123456789")
_TEXTS = TypeAdapter(list[str])
_SCORES = TypeAdapter(list[float])
_CHANCES = TypeAdapter(list[list[float]])


@cache
def protocol() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "prompts" / f"{PROTOCOL}.toml").read_text(encoding="utf-8"))


def question_about(template: str, thing: str) -> str:
    text: str = protocol()["template"][template]
    return text.format(thing=thing, a_thing=with_article(thing), things=plural(thing))


def likeliest(chances: Mapping[_Key, float]) -> tuple[_Key, float]:
    return max(chances.items(), key=lambda pair: pair[1])


@dataclass(frozen=True)
class Interview:
    models: EmbeddedModels
    pixels: Pixels
    journal: Journal
    task: Task

    def answers(self, questions: Mapping[_Key, str], limit: int) -> dict[_Key, str]:
        if not questions:
            return {}
        reply = self._call(Answer(questions=tuple(questions.values()), limit=limit))
        return dict(zip(questions, _TEXTS.validate_json(reply), strict=True))

    def choices(self, questions: Mapping[_Key, ClosedQuestion]) -> dict[_Key, Chances]:
        if not questions:
            return {}
        rows = _CHANCES.validate_json(self._call(Choose(questions=tuple(questions.values()))))
        return {
            key: dict(zip(question.options, row, strict=True))
            for (key, question), row in zip(questions.items(), rows, strict=True)
        }

    def yeses(self, questions: Mapping[_Key, str]) -> dict[_Key, float]:
        """Return each question's probability of "yes". An answer that is neither counts as a half."""
        asked = self.choices(
            {key: ClosedQuestion(text=text, options=("yes", "no")) for key, text in questions.items()}
        )
        return {key: (1 + chances["yes"] - chances["no"]) / 2 for key, chances in asked.items()}

    def counts(self, phrases: Sequence[str]) -> dict[str, dict[int, float]]:
        """Return, for each phrase, the probability of each count from 0 to 9."""
        asked = self.choices(
            {
                (phrase, begun): ClosedQuestion(
                    text=question_about("count", phrase), options=_DIGITS, begun=f" {begun}"
                )
                for phrase in phrases
                # A first digit of 1 or 2 may be the start of 12 or 20.
                for begun in ("", "1", "2")
            }
        )
        return {
            phrase: {
                int(digit): chance * (1 - sum(asked.get((phrase, digit), {}).values()))
                for digit, chance in asked[phrase, ""].items()
            }
            for phrase in phrases
        }

    def picks(self, questions: Mapping[_Key, tuple[str, Mapping[str, str]]]) -> dict[_Key, Chances]:
        """Ask multiple-choice questions, each given as its text and the wording of each option.

        Each is asked in both orders and averaged, because a small model favours a position.
        """
        template = protocol()["template"]
        asked, orders = {}, {}
        for key, (question, options) in questions.items():
            for step in (1, -1):
                values = orders[key, step] = list(options)[::step]
                letters = tuple("ABCDEFGH"[: len(values)])
                listed = "\n".join(f"{a}. {options[b]}" for a, b in zip(letters, values, strict=True))
                text = template["choice"].format(question=question, choices=listed)
                asked[key, step] = ClosedQuestion(text=text, options=letters, begun=template["choice_begun"])
        found: dict[_Key, Chances] = {}
        for (key, step), chances in self.choices(asked).items():
            mean = found.setdefault(key, {})
            for value, chance in zip(orders[key, step], chances.values(), strict=True):
                mean[value] = mean.get(value, 0) + chance / 2
        return found

    def survey(self) -> dict[str, Chances]:
        return self.picks(
            {topic: (each["question"], each["options"]) for topic, each in protocol()["survey"].items()}
        )

    def closer(self, box: Box) -> "Interview":
        """Return an interview about one box and a small margin."""
        image = self.pixels.image()
        left, top, right, bottom = pixel_region(image, box)
        margin = max(right - left, bottom - top) // 8
        region = max(0, left - margin), max(0, top - margin), right + margin, bottom + margin
        crop = image.crop((*region[:2], min(image.width, region[2]), min(image.height, region[3])))
        return replace(self, pixels=Pixels.from_image(crop))

    def locate(self, names: Sequence[str]) -> Sightings:
        if not names:
            return Sightings(found=(), best={})
        return Sightings.model_validate_json(self._call(Locate(names=tuple(names))))

    def detect(self) -> Sightings:
        return Sightings.model_validate_json(self._call(Detect()))

    def classify(self, phrases: Sequence[str]) -> dict[str, float]:
        scores = _SCORES.validate_json(self._call(Classify(phrases=tuple(phrases))))
        return dict(zip(phrases, scores, strict=True))

    def _call(self, job: ModelJob) -> str:
        return self.models.call(
            job, self.pixels, role="observer", prompt_version=PROTOCOL, journal=self.journal, task=self.task
        )
