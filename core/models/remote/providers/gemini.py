"""Google's generateContent."""

import re
from collections.abc import Iterator, Set
from urllib.parse import quote, urlencode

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

_BLOCKS = ("SAFETY", "IMAGE_SAFETY", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII", "RECITATION")
_ENDINGS = {"MAX_TOKENS": FaultKind.CUT_OFF, "CONTINUATION": FaultKind.CUT_OFF} | dict.fromkeys(
    _BLOCKS, FaultKind.REFUSAL
)
# Only their names tell these from the models that answer in text.
_SPEAKS, _DRAWS = re.compile("tts|audio"), re.compile("image|banana")


class Gemini(Dialect):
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
            base += "beta"  # which alone has these aliases
        return f"{base}/models/{quote(message.model.removeprefix('models/'), safe='')}:generateContent", {
            "systemInstruction": {"parts": [{"text": message.instructions}]},
            "contents": [{"role": "user", "parts": [*parts, {"text": message.text}]}],
            "generationConfig": config,
        }

    def answer(self, body: Json) -> ProviderAnswer:
        parts = pick(body, list, "candidates", 0, "content", "parts") or ()
        ending = pick(body, str, "candidates", 0, "finishReason") or "no finish reason"
        fault = None if ending == "STOP" else CallFault(_ENDINGS.get(ending, FaultKind.MALFORMED), ending)
        if blocked := pick(body, str, "promptFeedback", "blockReason"):
            fault = CallFault(FaultKind.REFUSAL, blocked)
        usage = body.get("usageMetadata")
        return ProviderAnswer(
            "".join(pick(part, str, "text") or "" for part in parts if not pick(part, bool, "thought")),
            tokens(usage, "promptTokenCount"),
            tokens(usage, "candidatesTokenCount", "thoughtsTokenCount"),
            fault,
        )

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
