"""Where a remote model is, and whether that is on this machine."""

import hashlib
import ipaddress
import re
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import ConfigDict, Field, field_validator, model_validator
from pydantic_core import PydanticKnownError

from core.errors import BadInput
from core.frozen import Frozen
from core.models.large.names import recorded_name
from core.models.remote.providers.base import PROVIDERS, Provider

_GGUF = "gguf"  # Stands in for a provider's name when Stopline runs the model itself.
MOST_CONCURRENCY = 64
LEAST_ENDPOINT_CONTEXT = 2048

_DEFAULT_PORTS = {"http": 80, "https": 443}
# People often paste the address of a route in place of the base address.
_ROUTE = re.compile(r"/(chat/completions|messages|models|api/(chat|tags))$")
_HOST = re.compile(r"[\w.-]+|[0-9a-f:.]+")


class Endpoint(Frozen):
    """A server that has models. Its key is kept elsewhere, under `base_url`."""

    model_config = ConfigDict(hide_input_in_errors=True)

    provider: str
    base_url: str
    name: str
    concurrency: Annotated[int, Field(ge=1, le=MOST_CONCURRENCY)] = Provider.concurrency  # Calls at once.
    context_tokens: Annotated[int, Field(ge=LEAST_ENDPOINT_CONTEXT)] = 16384  # See `takes_context_size`.
    weights: str = ""  # The fingerprint of a large local model's files, once they have been found.

    @field_validator("provider", mode="before")
    @classmethod
    def _known_provider(cls, given: Any) -> Any:
        if given not in (*PROVIDERS, _GGUF):
            expected = f"{', '.join(map(repr, PROVIDERS))} or {_GGUF!r}"
            raise PydanticKnownError("literal_error", {"expected": expected})
        return given

    @model_validator(mode="before")
    @classmethod
    def _tidy_address(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(given.get("base_url"), str):
            return given | {"base_url": _tidied(str(given.get("provider")), given["base_url"])}
        return given

    @classmethod
    def at(cls, provider: str, address: str | None = None) -> Self:
        """Make an endpoint from an address as a person types it, or else from the provider's usual one."""
        try:
            base_url = _tidied(provider, PROVIDERS[provider].usual_address if address is None else address)
        except ValueError as fault:
            raise BadInput(f"That server address cannot be used: {fault}.") from None
        name, concurrency = urlsplit(base_url).netloc, PROVIDERS[provider].concurrency
        return cls(provider=provider, base_url=base_url, name=name, concurrency=concurrency)

    @property
    def takes_context_size(self) -> bool:
        """Whether `context_tokens` is sent to the server. Most servers choose their own context size."""
        return PROVIDERS.get(self.provider, Provider).takes_context_size

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).hostname or ""

    @property
    def place(self) -> str:
        """The host and any port. A project keeps no more of the address, as a path may hold a token."""
        return urlsplit(self.base_url).netloc

    @property
    def port(self) -> int:
        parts = urlsplit(self.base_url)
        return parts.port or _DEFAULT_PORTS[parts.scheme]

    @property
    def encrypted(self) -> bool:
        return self.base_url.startswith("https:")

    @property
    def fingerprint(self) -> str:
        """A hash that tells apart servers which share a model id, and keeps addresses out of projects."""
        return self.weights or hashlib.sha256(self.base_url.encode()).hexdigest()[:12]

    @property
    def on_this_machine(self) -> bool:
        try:
            address = ipaddress.ip_address(self.host)
        except ValueError:
            return self.host == "localhost"
        return address.is_loopback or address.is_unspecified


class RemoteModel(Frozen):
    endpoint: Endpoint
    id: str = Field(min_length=1)

    @property
    def managed(self) -> bool:
        """Whether it is a large local model, which Stopline runs itself."""
        return self.endpoint.provider == MANAGED.provider

    @property
    def label(self) -> str:
        """The name that `--model` takes and calls record. For a file, it leaves out the folder."""
        return f"{self.endpoint.provider}:{recorded_name(self.id) if self.managed else self.id}"

    @property
    def label_and_place(self) -> str:
        return self.label if self.managed else f"{self.label} at {self.endpoint.place}"

    @property
    def leaves_for(self) -> str | None:
        """The host that receives what is sent to this model, or None if it stays on this machine."""
        if self.managed:
            return None
        for provider in PROVIDERS.values():
            if host := provider(self.endpoint).relays_to(self.id):
                return host
        return None if self.endpoint.on_this_machine else self.endpoint.place


def _tidied(provider: str, address: str) -> str:
    """Return the standard spelling of an address. Errors never repeat the address, as it may hold a key."""
    address = address.strip()
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise ValueError("its host or port is not valid; write it like http://localhost:8080/v1") from None
    if parts.username or parts.password or parts.query or parts.fragment:
        raise ValueError("leave out any user name, password or ?query, and save the key on the Models page")
    # With no scheme typed, a port or a bare name suggests a local network, and so plain HTTP.
    scheme = parts.scheme or ("https" if port in (None, 443) and re.search(r"\.[a-z]+$", host) else "http")
    if scheme not in _DEFAULT_PORTS or not _HOST.fullmatch(host) or not parts.path.isprintable():
        raise ValueError("write it like http://localhost:8080/v1 or https://models.example.com/v1")
    path = PROVIDERS.get(provider, Provider).base_path(_ROUTE.sub("", parts.path.rstrip("/")))
    place = f"[{host}]" if ":" in host else host
    if port not in (None, _DEFAULT_PORTS[scheme]):
        place += f":{port}"
    return f"{scheme}://{place}{path}"


# The large local model's endpoint. Nothing is sent to this address: each run of the model has its own port.
MANAGED = Endpoint(provider=_GGUF, base_url="http://127.0.0.1", name="Large local model", concurrency=1)
