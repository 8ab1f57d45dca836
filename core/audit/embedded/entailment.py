"""Asking the entailment model about the words that code cannot check."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from core.audit.embedded import things
from core.audit.embedded.lexicon import tokens_of
from core.audit.findings import Verdict
from core.audit.inventory import Census, Line
from core.models.calls import Journal
from core.models.embedded.messages import Infer, Inference
from core.models.embedded.process import EmbeddedModels
from core.task import Task

_VERSION = "embedded-auditor-1"
_FOLLOWS = 0.9
_DENIED = 0.98
_MOST_PREMISES = 4
_INFERENCES = TypeAdapter(list[Inference])
_MEANINGFUL = ("noun", "word", "colour", "finish", "material", "aspect", "scene", "resting")
_POSE = re.compile(r"\b\w{3,}ing\b")


@dataclass(frozen=True)
class Entailment:
    models: EmbeddedModels
    journal: Journal
    task: Task

    def kinds_of(self, seen: Sequence[str], noun: str) -> list[str]:
        """Those of the nouns seen that are a kind of `noun`."""
        pairs = [
            (f"There is {things.with_article(each)}.", f"There is {things.with_article(noun)}.")
            for each in seen
        ]
        return [
            each for each, found in zip(seen, self._infer(pairs), strict=True) if found.entailment >= _FOLLOWS
        ]

    def weigh(
        self, text: str, lines: Sequence[Line], *, same_topic: bool = False
    ) -> tuple[Verdict, list[Line]]:
        """What the lines say of some words. `same_topic` vouches that the lines are all about them."""
        usable = [
            line for line in lines if not (line.uncertain or line.negative or isinstance(line.fact, Census))
        ]
        words = _meanings(text)
        ranked = sorted(usable, key=lambda line: -len(words & _meanings(line.text)))
        near = [line for line in ranked if same_topic or words & _meanings(line.text)][:_MOST_PREMISES]
        premises = [[line] for line in near] + ([near] if len(near) > 1 else [])
        hypothesis = f"{text[:1].upper()}{text[1:]}."
        found = self._infer([(" ".join(line.text for line in premise), hypothesis) for premise in premises])
        for premise, inference in zip(premises, found, strict=True):
            if inference.entailment >= _FOLLOWS:
                return "match", premise
        # The model calls any two different scenes contradictory, so only a line on the same point may deny.
        for line, inference in zip(near, found, strict=False):
            if inference.contradiction >= _DENIED and (same_topic or _same_point(line.text, text)):
                return "mismatch", [line]
        return "unverifiable", []

    def _infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        if not pairs:
            return []
        job = Infer(pairs=tuple(pairs))
        reply = self.models.call(
            job, None, role="auditor", prompt_version=_VERSION, journal=self.journal, task=self.task
        )
        return _INFERENCES.validate_json(reply)


def _meanings(text: str) -> set[str]:
    return {
        things.canonical(token.value) or token.text[:5]
        for token in tokens_of(text)
        if token.kind in _MEANINGFUL
    }


def _same_point(line: str, text: str) -> bool:
    """Both say what one and the same thing is doing."""
    subjects = [
        next((things.canonical(t.value) for t in tokens_of(each) if t.kind == "noun"), None)
        for each in (line, text)
    ]
    brief = len(line.split()) <= 6
    return (
        brief
        and subjects[0] is not None
        and subjects[0] == subjects[1]
        and all(_POSE.search(each) for each in (line, text))
    )
