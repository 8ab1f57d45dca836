"""Drafts a spec with a text model. It sees the brief and no picture, and a person approves the result."""

from typing import Annotated, Literal

from pydantic import Field

from core.models.calls import Journal
from core.models.remote.client import ModelClient
from core.models.remote.question import Question, fenced, prompt
from core.models.remote.replies.bounds import at_most_items, at_most_letters
from core.models.remote.replies.schema import Reply
from core.spec.drafts.model import Draft
from core.spec.flags import FieldFlags
from core.spec.prose.proposals import Proposal, checked_draft
from core.task import Task

_VERSION = "draft-2"


class DraftField(Reply):
    name: str = at_most_letters(40)
    source: str = Field(default="", json_schema_extra={"maxLength": 240})
    statement: str = at_most_letters(200)
    weight: Literal["required", "normal", "minor"]


class DraftReply(Reply):
    fields: list[DraftField] = at_most_items(40)
    notes: list[Annotated[str, at_most_letters(200)]] = at_most_items(8)
    title: str = at_most_letters(60)


def draft_with_model(in_code: Draft, client: ModelClient, journal: Journal, task: Task) -> Draft:
    """Ask a model for a draft, and check its fields against `in_code`, code's own draft of the brief."""
    task.report(0, f"Asking {client.model.label} for a draft")
    text = f"{fenced('brief', in_code.origin.brief)}\n\nDraft the spec."
    question = Question(role="drafter", prompt_version=_VERSION, instructions=prompt(_VERSION), text=text)
    reply = client.ask(question, DraftReply, journal, task)
    proposals = [
        Proposal(
            each.name,
            each.statement,
            each.source,
            FieldFlags(each.weight == "required", each.weight == "minor"),
        )
        for each in reply.fields
    ]
    return checked_draft(in_code, proposals, reply.title, reply.notes, client.model.label)
