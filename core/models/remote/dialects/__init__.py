"""Each provider's wire format, as pure functions between our types and its JSON."""

from core.models.remote.dialects.anthropic import Anthropic
from core.models.remote.dialects.base import Dialect
from core.models.remote.dialects.gemini import Gemini
from core.models.remote.dialects.ollama import Ollama
from core.models.remote.dialects.openai import OpenAI
from core.models.remote.endpoint import Provider

DIALECTS: dict[Provider, type[Dialect]] = {
    "openai": OpenAI,
    "anthropic": Anthropic,
    "gemini": Gemini,
    "ollama": Ollama,
}
