"""Each provider's wire format, as pure functions between our types and its JSON."""

from core.models.remote.endpoint import Provider
from core.models.remote.providers.anthropic import Anthropic
from core.models.remote.providers.base import Dialect
from core.models.remote.providers.gemini import Gemini
from core.models.remote.providers.ollama import Ollama
from core.models.remote.providers.openai import OpenAI

DIALECTS: dict[Provider, type[Dialect]] = {
    "openai": OpenAI,
    "anthropic": Anthropic,
    "gemini": Gemini,
    "ollama": Ollama,
}
