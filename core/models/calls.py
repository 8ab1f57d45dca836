"""The record of a call. Every call is kept, and a finished one is never made twice."""

import hashlib
from typing import Protocol

from pydantic import Field, JsonValue

from core.frozen import Frozen


class Request(Frozen):
    """Everything that can change a reply, and nothing else. It holds no key, address or file name."""

    role: str
    model: str
    settings: dict[str, JsonValue]
    prompt_version: str
    text: str
    pictures: tuple[str, ...] = ()  # Pixels.digest of each picture sent.

    @property
    def key(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()


class Call(Frozen):
    request: Request
    reply: str  # As the model gave it.
    seconds: float
    input_tokens: int | None = None
    output_tokens: int | None = None
    failure: str | None = None  # Why the reply could not be used.
    # A retry sends this after the request's text, to say what was wrong with the previous reply. It is not
    # part of the request, so that a finished retry can be recalled without the failure that led to it.
    correction: str = Field(default="", exclude_if=lambda correction: not correction)

    @property
    def text_sent(self) -> str:
        return f"{self.request.text}\n\n{self.correction}" if self.correction else self.request.text


class Journal(Protocol):
    """The record of one review's calls. It is safe to use from several threads."""

    def recall(self, request: Request) -> Call | None:
        """Return an earlier call that gave this request a usable reply, if there is one."""

    def record(self, call: Call) -> None:
        """Keep a call, whether or not it failed. It is on disk when this returns."""


class MemoryJournal:
    """A journal for calls that belong to no project, such as a test of an endpoint."""

    def __init__(self) -> None:
        self.calls: list[Call] = []

    def recall(self, request: Request) -> Call | None:
        return next((call for call in self.calls if call.request == request and not call.failure), None)

    def record(self, call: Call) -> None:
        self.calls.append(call)
