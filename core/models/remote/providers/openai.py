"""Chat Completions: OpenAI, and llama.cpp, LM Studio, OpenRouter, vLLM and Ray Serve."""

from collections.abc import Iterator, Set
from urllib.parse import urljoin

from core.models.remote.providers.base import (
    Dialect,
    Fetch,
    ListedModel,
    ProviderAnswer,
    ProviderRequest,
    has,
    pick,
    tokens,
)
from core.models.remote.replies.failures import CallFault, FaultKind
from core.models.remote.replies.schema import Json

_ENDINGS = {"length": FaultKind.CUT_OFF, "content_filter": FaultKind.REFUSAL, "error": FaultKind.SERVER_ERROR}


class OpenAI(Dialect):
    optional = (
        ("max_tokens", "max_tokens"),
        ("max_completion_tokens", "max_completion_tokens"),
        ("reasoning_effort", "reasoning.effort"),
        ("temperature", "temperature"),
        ("seed", r"\bseed\b"),
    )

    def request(self, message: ProviderRequest, refused: Set[str]) -> tuple[str, Json]:
        content: list[Json] = []
        for label, picture in message.labelled_pictures():
            image = {"url": f"data:image/jpeg;base64,{picture}", "detail": "high"}
            content += [{"type": "text", "text": label}, {"type": "image_url", "image_url": image}]
        content.append({"type": "text", "text": message.text})
        schema = {"name": "reply", "strict": True, "schema": message.schema}
        body: Json = {
            "model": message.model,
            "messages": [
                {"role": "system", "content": message.instructions},
                {"role": "user", "content": content},
            ],
            "response_format": {"type": "json_schema", "json_schema": schema},
        }
        if message.for_llama_cpp:
            body["chat_template_kwargs"] = {"enable_thinking": False}
        settings = self._settings(message, refused)
        body |= {name: value for name, value in settings.items() if name not in refused}
        return f"{self.endpoint.base_url}/chat/completions", body

    def _settings(self, message: ProviderRequest, refused: Set[str]) -> Json:
        if self.endpoint.host == "api.openai.com":
            return {"max_completion_tokens": message.max_tokens, "reasoning_effort": "low", "store": False}
        if self.endpoint.host == "openrouter.ai":
            # Otherwise a route may ignore the schema.
            return {"max_tokens": message.max_tokens, "provider": {"require_parameters": True}}
        cap = "max_completion_tokens" if "max_tokens" in refused else "max_tokens"
        return {cap: message.max_tokens, "temperature": message.temperature, "seed": message.seed}

    def answer(self, body: Json) -> ProviderAnswer:
        said = pick(body, dict, "choices", 0, "message")
        ending = pick(body, str, "choices", 0, "finish_reason")
        # LM Studio can leave a thinking model's JSON in the wrong field.
        texts = (pick(said, str, name) for name in ("content", "reasoning_content", "reasoning"))
        text = next(filter(None, texts), "")
        fault = None
        if refusal := pick(said, str, "refusal"):
            fault = CallFault(FaultKind.REFUSAL, refusal)
        elif ending in _ENDINGS:
            fault = CallFault(_ENDINGS[ending], ending)
        usage = body.get("usage")
        counts = tokens(usage, "prompt_tokens"), tokens(usage, "completion_tokens")
        return ProviderAnswer(
            text, *counts, fault, from_llama_cpp=pick(body, int, "timings", "predicted_n") is not None
        )

    def models(self, fetch: Fetch) -> Iterator[ListedModel]:
        url: str | None = f"{self.endpoint.base_url}/models"
        while url:
            page = fetch(url, None)
            if (entries := pick(page, list, "data")) is None:
                raise CallFault(FaultKind.WRONG_ADDRESS, "the reply is not a list of models")
            # llama-server says what its models take in a second list.
            multimodal = {
                pick(each, str, "model"): has(pick(each, list, "capabilities"), "multimodal")
                for each in pick(page, list, "models") or ()
            }
            for entry in entries:
                if model_id := pick(entry, str, "id"):
                    sees = has(pick(entry, list, "architecture", "input_modalities"), "image")
                    yield ListedModel(model_id, multimodal.get(model_id) if sees is None else sees)
            following = pick(page, str, "links", "next")
            url = following and urljoin(url, following)
