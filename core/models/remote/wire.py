"""What a provider is asked and what it answers, and helpers that read a server's JSON of any shape."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from core.models.remote.replies.failures import CallFault

Json = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True)
class ProviderRequest:
    model: str
    instructions: str
    text: str
    pictures: tuple[str, ...]  # JPEG, in base64.
    schema: Json
    max_tokens: int
    temperature: float
    seed: int
    for_llama_cpp: bool = False  # If so, the schema is bounded and thinking must be turned off.

    def labelled_pictures(self) -> Iterator[tuple[str, str]]:
        return ((f"Image {number}:", picture) for number, picture in enumerate(self.pictures, 1))


@dataclass(frozen=True)
class ProviderAnswer:
    text: str
    input_tokens: int | None
    output_tokens: int | None
    fault: CallFault | None = None  # Set if the answer ended badly. Its tokens were still spent.
    from_llama_cpp: bool = False


def pick(value: Any, wanted: type[T], *path: str | int) -> T | None:
    """Return the value at `path`, or None if it is missing or not of the wanted type."""
    for step in path:
        try:
            value = value[step]
        except (LookupError, TypeError):
            return None
    return value if isinstance(value, wanted) else None


def tokens(usage: Any, *names: str) -> int | None:
    """Add up these token counts. Return None if the server left them out or gave zeros."""
    total = sum(pick(usage, int, name) or 0 for name in names)
    return total if 0 < total < 1 << 40 else None


def has(listed: list[Any] | None, wanted: str) -> bool | None:
    """Return whether the list holds `wanted`, or None if there is no list."""
    return None if listed is None else wanted in listed
