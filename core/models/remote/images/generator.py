"""Generating one picture, and recording the call."""

import base64
import json
import re
import time
from dataclasses import dataclass
from typing import Any

from PIL import Image

from core.errors import BadInput, ModelFailure
from core.media.pixels import Pixels
from core.models.calls import Call, Journal, Request
from core.models.remote.endpoint import RemoteModel
from core.models.remote.http.server import Server
from core.models.remote.http.slots import Slots
from core.models.remote.images.engine import MOST_PROMPT, Engine
from core.models.remote.keys import find_key
from core.models.remote.replies.failures import CallFault, FaultKind
from core.models.remote.wire import Json
from core.task import Task

_SECONDS = 900.0  # A diffusion model on a processor is slow.
# With these tags, a prompt could change the settings of stable-diffusion.cpp and LocalAI.
_SETTINGS_TAG = re.compile(
    r"<sd_cpp_extra_args>.*?(</sd_cpp_extra_args>|$)|<lora:[^>]*>", re.DOTALL | re.IGNORECASE
)


@dataclass(frozen=True)
class Generator:
    model: RemoteModel
    engine: Engine
    slots: Slots

    def generate(self, prompt: str, journal: Journal, task: Task) -> Pixels:
        """Try once, as each try may cost money. Keep only the pixels: metadata would hold the prompt."""
        text = plain_prompt(prompt)
        server = Server(self.model.endpoint, find_key(self.model.endpoint))
        request = Request(
            role="generator",
            model=self.engine.model,
            settings={"size": self.engine.size, "server": self.engine.server},
            prompt_version="as written",
            text=text,
        )

        def fetch(url: str, body: Json | None) -> Json:
            return server.send(url, body, _SECONDS, task)

        def record(**outcome: Any) -> None:
            journal.record(Call(request=request, seconds=time.monotonic() - started, **outcome))

        task.report(0, f"Waiting for {self.engine.model}")
        with self.slots.hold(self.model.endpoint.concurrency, task):
            started = time.monotonic()
            try:
                answer = server.provider.draw(self.model.id, text, self.engine.size, self.engine.shape, fetch)
                pixels = _decoded(answer.text)
            except CallFault as fault:
                record(reply="", failure=f"{fault.kind}: {server.detail(fault)}")
                failure = self._failure(server, fault)
            else:
                reply = json.dumps({"picture": pixels.digest})
                record(reply=reply, input_tokens=answer.input_tokens, output_tokens=answer.output_tokens)
                return pixels
        raise failure

    def _failure(self, server: Server, fault: CallFault) -> ModelFailure:
        who = f"{self.engine.model} at {self.model.endpoint.place}"
        if fault.kind is FaultKind.REFUSAL:
            cause = server.detail(fault)
            return ModelFailure(f"{who} blocked this prompt ({cause}). Reword it and try again.")
        if fault.kind is FaultKind.MALFORMED:
            return ModelFailure(f"{who}: {fault.detail}. Try again, or check that it is an image model.")
        return server.failure(fault, who)


def plain_prompt(prompt: str) -> str:
    text = prompt
    while (shorter := _SETTINGS_TAG.sub("", text)) != text:
        text = shorter
    text = text.replace("|", ",").strip()
    if not text:
        raise BadInput("The prompt is empty. Say what the picture should show.")
    if len(text) > MOST_PROMPT:
        raise BadInput(
            f"The prompt has {len(text):,} characters, and up to {MOST_PROMPT:,} are sent. Shorten it."
        )
    return text


def _decoded(encoded: str) -> Pixels:
    if not encoded:
        raise CallFault(FaultKind.MALFORMED, "the reply holds no picture")
    try:
        return Pixels.from_encoded(base64.b64decode(encoded))
    except (ValueError, OSError, Image.DecompressionBombError):
        raise CallFault(FaultKind.MALFORMED, "the reply's picture cannot be read") from None
