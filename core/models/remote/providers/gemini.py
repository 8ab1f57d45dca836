"""Google's generateContent API, which both answers questions and generates pictures."""

import re
from collections.abc import Iterator, Set
from urllib.parse import quote, urlencode

from core.models.remote.providers.base import PROVIDERS, Fetch, ListedModel, Provider
from core.models.remote.replies.failures import CallFault, FaultKind
from core.models.remote.wire import Json, ProviderAnswer, ProviderRequest, has, pick, tokens

_HOST = "generativelanguage.googleapis.com"
_BLOCKS = ("SAFETY", "IMAGE_SAFETY", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII", "RECITATION")
_ENDINGS = {"MAX_TOKENS": FaultKind.CUT_OFF, "CONTINUATION": FaultKind.CUT_OFF} | dict.fromkeys(
    _BLOCKS, FaultKind.REFUSAL
)
_PICTURE_BLOCKS = re.compile("SAFETY|PROHIBITED|BLOCKLIST|RECITATION|SPII")
# Speech and image models can be told from text models only by their names.
_SPEAKS, _DRAWS = re.compile("tts|audio"), re.compile("image|banana")


@PROVIDERS.add
class Gemini(Provider):
    name, label, order = "gemini", "Gemini", 30
    usual_address = f"https://{_HOST}/v1"
    key_variables = ((_HOST, "GEMINI_API_KEY"), (_HOST, "GOOGLE_API_KEY"))
    image_models = "a Gemini image model"
    optional = (("thinkingConfig", "thinking"),)

    def headers(self, key: str) -> dict[str, str]:
        return {"x-goog-api-key": key} if key else {}

    def request(self, message: ProviderRequest, refused: Set[str]) -> tuple[str, Json]:
        parts: list[Json] = []
        for label, picture in message.labelled_pictures():
            parts += [{"text": label}, {"inlineData": {"mimeType": "image/jpeg", "data": picture}}]
        config: Json = {
            "maxOutputTokens": message.max_tokens,
            "responseMimeType": "application/json",
            "responseJsonSchema": message.schema,
        }
        if "thinkingConfig" not in refused:
            config["thinkingConfig"] = {"thinkingLevel": "LOW"}
        base = self.endpoint.base_url
        if message.model.endswith("-latest") and base.endswith("/v1"):
            base += "beta"  # Only v1beta has these aliases.
        return _route(base, message.model), {
            "systemInstruction": {"parts": [{"text": message.instructions}]},
            "contents": [{"role": "user", "parts": [*parts, {"text": message.text}]}],
            "generationConfig": config,
        }

    def answer(self, body: Json) -> ProviderAnswer:
        ending = pick(body, str, "candidates", 0, "finishReason") or "no finish reason"
        fault = None if ending == "STOP" else CallFault(_ENDINGS.get(ending, FaultKind.MALFORMED), ending)
        if blocked := pick(body, str, "promptFeedback", "blockReason"):
            fault = CallFault(FaultKind.REFUSAL, blocked)
        text = "".join(pick(part, str, "text") or "" for part in _final_parts(body))
        return ProviderAnswer(text, *_spent(body), fault)

    def models(self, fetch: Fetch) -> Iterator[ListedModel]:
        query = {"pageSize": "1000"}
        while True:
            page = fetch(f"{self.endpoint.base_url}/models?{urlencode(query)}", None)
            for entry in pick(page, list, "models") or ():
                name = (pick(entry, str, "name") or "").removeprefix("models/")
                answers = has(pick(entry, list, "supportedGenerationMethods"), "generateContent")
                if name and answers and not _SPEAKS.search(name):
                    yield ListedModel(name, draws=bool(_DRAWS.search(name)))
            if not (token := pick(page, str, "nextPageToken")):
                return
            query["pageToken"] = token

    def draw(self, model: str, prompt: str, size: str, shape: str, fetch: Fetch) -> ProviderAnswer:
        base = self.endpoint.base_url
        body = {
            "contents": [{"role": "user", "parts": [{"text": prompt}]}],
            "generationConfig": {"responseModalities": ["IMAGE"], "imageConfig": {"aspectRatio": shape}},
        }
        try:
            reply = fetch(_route(base, model), body)
        except CallFault as fault:
            if fault.kind is not FaultKind.UNKNOWN_MODEL or not base.endswith("/v1"):
                raise
            reply = fetch(_route(f"{base}beta", model), body)
        ending = pick(reply, str, "candidates", 0, "finishReason") or ""
        blocked = pick(reply, str, "promptFeedback", "blockReason")
        if blocked or _PICTURE_BLOCKS.search(ending):
            raise CallFault(FaultKind.REFUSAL, blocked or ending)
        pictures = [pick(part, str, "inlineData", "data") for part in _final_parts(reply)]
        return ProviderAnswer(next(filter(None, reversed(pictures)), ""), *_spent(reply))


def _route(base: str, model: str) -> str:
    return f"{base}/models/{quote(model.removeprefix('models/'), safe='')}:generateContent"


def _final_parts(body: Json) -> list[object]:
    """Return the parts of a reply without the model's thoughts, which can hold drafts."""
    parts = pick(body, list, "candidates", 0, "content", "parts") or ()
    return [part for part in parts if not pick(part, bool, "thought")]


def _spent(body: Json) -> tuple[int | None, int | None]:
    usage = body.get("usageMetadata")
    return tokens(usage, "promptTokenCount"), tokens(usage, "candidatesTokenCount", "thoughtsTokenCount")
