"""Generating a picture, through OpenAI's images route or Gemini's generateContent."""

import base64
import json
import re
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from PIL import Image

from core.errors import BadInput, ModelFailure
from core.media.pixels import Pixels
from core.models.calls import Call, Journal, Request
from core.models.remote.endpoint import RemoteModel
from core.models.remote.http.server import Server
from core.models.remote.http.slots import Slots
from core.models.remote.images.engine import MOST_PROMPT, Engine
from core.models.remote.keys import find_key
from core.models.remote.providers.base import pick, tokens
from core.models.remote.replies.failures import CallFault, FaultKind
from core.models.remote.replies.schema import Json
from core.task import Task

_SECONDS = 900.0  # a diffusion model on a processor is slow
_GEMINI_BLOCKS = re.compile("SAFETY|PROHIBITED|BLOCKLIST|RECITATION|SPII")
# By these, a prompt could change the settings of stable-diffusion.cpp and LocalAI.
_SETTINGS_TAG = re.compile(
    r"<sd_cpp_extra_args>.*?(</sd_cpp_extra_args>|$)|<lora:[^>]*>", re.DOTALL | re.IGNORECASE
)


class Blocked(ModelFailure):
    """The provider's filter refused the prompt or the picture. The same prompt is not worth sending again."""


@dataclass(frozen=True)
class Generator:
    model: RemoteModel
    engine: Engine
    slots: Slots

    def generate(self, prompt: str, journal: Journal, task: Task) -> Pixels:
        """One try, since each may be paid for. Only the pixels are kept: metadata would carry the prompt."""
        text = plain_prompt(prompt)
        server = Server(self.model.endpoint, find_key(self.model.endpoint))
        request = Request(
            role="generator",
            model=self.engine.model,
            settings={"size": self.engine.size, "server": self.engine.server},
            prompt_version="as written",
            text=text,
        )
        task.report(0, f"Waiting for {self.engine.model}")
        with self.slots.hold(self.model.endpoint.concurrency, task):
            started = time.monotonic()
            try:
                gemini = self.model.endpoint.provider == "gemini"
                encoded, spent = (self._gemini if gemini else self._openai)(server, text, task)
                pixels = _decoded(encoded)
            except CallFault as fault:
                cause = f"{fault.kind}: {server.detail(fault)}"
                journal.record(
                    Call(request=request, reply="", seconds=time.monotonic() - started, failure=cause)
                )
                failure = self._failure(server, fault)
            else:
                reply = json.dumps({"picture": pixels.digest})
                journal.record(
                    Call(request=request, reply=reply, seconds=time.monotonic() - started, **spent)
                )
                return pixels
        raise failure

    def _openai(self, server: Server, text: str, task: Task) -> tuple[str, dict[str, Any]]:
        url = f"{self.model.endpoint.base_url}/images/generations"
        body: Json = {"model": self.model.id, "prompt": text, "n": 1, "size": self.engine.size}
        # OpenAI refuses this field, and without it LocalAI answers with a link, which is never followed.
        wanted = {} if self.model.endpoint.host == "api.openai.com" else {"response_format": "b64_json"}
        try:
            reply = server.send(url, body | wanted, _SECONDS, task)
        except CallFault as fault:
            if not (wanted and fault.kind is FaultKind.REJECTED and "response_format" in fault.detail):
                raise
            reply = server.send(url, body, _SECONDS, task)  # a proxy in front of OpenAI
        usage = reply.get("usage")
        spent = {
            "input_tokens": tokens(usage, "input_tokens"),
            "output_tokens": tokens(usage, "output_tokens"),
        }
        return pick(reply, str, "data", 0, "b64_json") or "", spent

    def _gemini(self, server: Server, text: str, task: Task) -> tuple[str, dict[str, Any]]:
        base, route = self.model.endpoint.base_url, quote(self.model.id.removeprefix("models/"), safe="")
        body = {
            "contents": [{"role": "user", "parts": [{"text": text}]}],
            "generationConfig": {
                "responseModalities": ["IMAGE"],
                "imageConfig": {"aspectRatio": self.engine.shape},
            },
        }
        try:
            reply = server.send(f"{base}/models/{route}:generateContent", body, _SECONDS, task)
        except CallFault as fault:
            if fault.kind is not FaultKind.UNKNOWN_MODEL or not base.endswith("/v1"):
                raise
            reply = server.send(f"{base}beta/models/{route}:generateContent", body, _SECONDS, task)
        ending = pick(reply, str, "candidates", 0, "finishReason") or ""
        if blocked := pick(reply, str, "promptFeedback", "blockReason") or (
            _GEMINI_BLOCKS.search(ending) and ending
        ):
            raise CallFault(FaultKind.REFUSAL, blocked)
        parts = pick(reply, list, "candidates", 0, "content", "parts") or ()
        # A thought can hold a draft.
        pictures = [
            pick(part, str, "inlineData", "data") for part in parts if not pick(part, bool, "thought")
        ]
        usage = reply.get("usageMetadata")
        return next(filter(None, reversed(pictures)), ""), {
            "input_tokens": tokens(usage, "promptTokenCount"),
            "output_tokens": tokens(usage, "candidatesTokenCount", "thoughtsTokenCount"),
        }

    def _failure(self, server: Server, fault: CallFault) -> ModelFailure:
        who = f"{self.engine.model} at {self.model.endpoint.place}"
        if fault.kind is FaultKind.REFUSAL:
            return Blocked(f"{who} blocked this prompt ({server.detail(fault)}). Reword it and try again.")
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
