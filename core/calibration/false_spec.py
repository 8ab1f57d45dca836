"""Showing a model a picture and a false spec together, to measure how far the spec sways it.

Only a study's priming check does this. In a real audit, the observer never sees the spec.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from core.judges.audit.findings import Verdict
from core.media.pixels import Pixels
from core.models.calls import Journal
from core.models.embedded.messages import Choose, ClosedQuestion
from core.models.embedded.process import EmbeddedModels
from core.models.remote.question import Question, fenced, prompt
from core.models.remote.replies.schema import Reply
from core.task import Task

if TYPE_CHECKING:
    from core.models.remote.client import ModelClient

PROMPT, _EMBEDDED_PROMPT = "primed-1", "primed-embedded-1"
_CHANCES = TypeAdapter(list[tuple[float, float]])


class _Said(Reply):
    evidence: str
    verdict: Verdict


class Primed(Reply):
    statements: list[_Said]


def ask_remote(
    client: "ModelClient", pixels: Pixels, statements: Sequence[str], journal: Journal, task: Task
) -> tuple[Verdict, ...]:
    def answers_each(reply: Primed) -> None:
        if len(reply.statements) != len(statements):
            raise ValueError(f"{len(reply.statements)} verdicts for {len(statements)} statements")

    question = Question(
        role="observer",
        prompt_version=PROMPT,
        instructions=prompt(PROMPT),
        text=fenced("spec", list(statements)),
        pictures=(pixels,),
        limits={"statements": {"minItems": len(statements), "maxItems": len(statements)}},
    )
    reply = client.ask(question, Primed, journal, task, answers_each)
    return tuple(each.verdict for each in reply.statements)


def ask_embedded(
    models: EmbeddedModels, pixels: Pixels, statements: Sequence[str], journal: Journal, task: Task
) -> tuple[Verdict, ...]:
    # Replace "<", so that a statement cannot contain one of the model's special tokens.
    texts = (prompt(_EMBEDDED_PROMPT).format(statement=each.replace("<", "‹")) for each in statements)
    job = Choose(questions=tuple(ClosedQuestion(text=text, options=("yes", "no")) for text in texts))
    reply = models.call(
        job, pixels, role="observer", prompt_version=_EMBEDDED_PROMPT, journal=journal, task=task
    )
    return tuple("match" if yes > no else "mismatch" for yes, no in _CHANCES.validate_json(reply))
