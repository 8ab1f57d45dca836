"""Drafting a spec with a text model. It sees the brief and no picture, and a person approves the result."""

from typing import Literal

from core.audit.remote.wording import one_line
from core.errors import BadInput
from core.models.calls import Journal
from core.models.remote.client import ModelClient
from core.models.remote.question import Question, fenced, prompt
from core.models.remote.schema import Reply
from core.spec.draft import STARTING_FIELDS
from core.spec.model import Spec, SpecField
from core.task import Task

_VERSION = "draft-1"


class DraftField(Reply):
    name: str
    statement: str
    weight: Literal["required", "normal", "minor"]


class Draft(Reply):
    fields: list[DraftField]
    notes: list[str]
    title: str


def draft_with_model(brief: str, client: ModelClient, journal: Journal, task: Task) -> Spec:
    task.report(0, f"Asking {client.model.label} for a draft")
    text = f"{fenced('brief', brief)}\n\nDraft the spec."
    question = Question(role="drafter", prompt_version=_VERSION, instructions=prompt(_VERSION), text=text)
    draft = client.ask(question, Draft, journal, task)

    fields = list(STARTING_FIELDS)
    for each in draft.fields:
        statement = one_line(each.statement)
        if statement and statement.casefold() not in (field.expect.casefold() for field in fields):
            name = _unused(one_line(each.name) or "field", {field.name.casefold() for field in fields})
            required, minor = each.weight == "required", each.weight == "minor"
            fields.append(SpecField(name=name, expect=statement, required=required, minor=minor))
    if len(fields) == len(STARTING_FIELDS):
        raise BadInput(f"{client.model.label} found nothing to check. Say what the picture should show.")
    notes = tuple(filter(None, map(one_line, draft.notes)))
    return Spec(title=one_line(draft.title), fields=tuple(fields), notes=notes)


def _unused(name: str, taken: set[str]) -> str:
    candidates = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
    return next(each for each in candidates if each.casefold() not in taken)
