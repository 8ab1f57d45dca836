"""What the four wire formats have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from typing import Any, TypeVar

from core.models.remote.endpoint import Endpoint
from core.models.remote.replies.failures import CallFault
from core.models.remote.replies.schema import Json

T = TypeVar("T")
Fetch = Callable[[str, Json | None], Any]  # a URL and what to post, if anything, to the JSON answered


@dataclass(frozen=True)
class ProviderRequest:
    model: str
    instructions: str
    text: str
    pictures: tuple[str, ...]  # JPEG, in base64
    schema: Json
    max_tokens: int
    temperature: float
    seed: int
    for_llama_cpp: bool = False  # its schema is bounded, and thinking is to be turned off

    def labelled_pictures(self) -> Iterator[tuple[str, str]]:
        return ((f"Image {number}:", picture) for number, picture in enumerate(self.pictures, 1))


@dataclass(frozen=True)
class ProviderAnswer:
    text: str
    input_tokens: int | None
    output_tokens: int | None
    fault: CallFault | None = None  # a bad ending; its tokens were still spent
    from_llama_cpp: bool = False


@dataclass(frozen=True)
class ListedModel:
    id: str
    sees: bool | None = None  # None where the server does not say
    draws: bool | None = None


class Dialect(ABC):
    # Parameters that some models refuse and none needs, each with the words that a refusal names it by.
    optional: tuple[tuple[str, str], ...] = ()

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint

    def headers(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"} if key else {}

    @abstractmethod
    def request(self, message: ProviderRequest, refused: Set[str]) -> tuple[str, Json]:
        """The URL and the body, less the optional parameters that this model has refused."""

    @abstractmethod
    def answer(self, body: Json) -> ProviderAnswer: ...

    @abstractmethod
    def models(self, fetch: Fetch) -> Iterator[ListedModel]: ...

    def sees(self, model: str, fetch: Fetch) -> bool | None:
        """Asked before the first picture, of servers that may drop it without a word."""
        return None


def pick(value: Any, wanted: type[T], *path: str | int) -> T | None:
    """What is at `path` in a server's JSON, if it is there and of the wanted type."""
    for step in path:
        try:
            value = value[step]
        except (LookupError, TypeError):
            return None
    return value if isinstance(value, wanted) else None


def tokens(usage: Any, *names: str) -> int | None:
    """The sum of these counts. A server that does not count leaves them out, or gives zeros."""
    total = sum(pick(usage, int, name) or 0 for name in names)
    return total if 0 < total < 1 << 40 else None


def has(listed: list[Any] | None, wanted: str) -> bool | None:
    return None if listed is None else wanted in listed
