"""Setting up endpoints: saving and removing them, listing and testing models, and finding local servers."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from core.errors import ModelFailure
from core.models.calls import MemoryJournal
from core.models.remote.connections import Connections
from core.models.remote.endpoint import Endpoint, RemoteModel
from core.models.remote.http.server import Server
from core.models.remote.keys import ApiKey, find_key, forget_key, save_key
from core.models.remote.providers.base import PROVIDERS, ListedModel
from core.models.remote.replies.failures import FaultKind, RemoteFailure
from core.models.remote.roles import RemoteSettings
from core.models.remote.sight import SWATCHES, ColourReply, sight_question
from core.task import Task

LocalPort = tuple[str, int, str]  # A provider's name, a port, and the product that usually listens there.

# The registry starts with the most general provider, and servers with a format of their own are listed first.
USUAL_PORTS: tuple[LocalPort, ...] = tuple(
    (each.name, port, product) for each in [*PROVIDERS.values()][::-1] for port, product in each.local_servers
)
_KNOCK_SECONDS = 2.0


class Blind(ModelFailure):
    """The server has the model and takes the key, but pictures do not reach it."""


def keep_endpoint(
    settings: RemoteSettings, endpoint: Endpoint, key: str, replacing: Endpoint | None = None
) -> RemoteSettings:
    """Save an endpoint. An empty `key` leaves the saved one, and a key never moves to a new address."""
    changed = settings.with_endpoint(endpoint, replacing)
    if key.strip():
        save_key(endpoint, key)
    if replacing:
        _forget_if_unused(changed, replacing)
    return changed


def drop_endpoint(settings: RemoteSettings, endpoint: Endpoint) -> RemoteSettings:
    changed = settings.without_endpoint(endpoint)
    _forget_if_unused(changed, endpoint)
    return changed


def _forget_if_unused(settings: RemoteSettings, endpoint: Endpoint) -> None:
    if all(each.base_url != endpoint.base_url for each in settings.endpoints):
        forget_key(endpoint)


def list_models(endpoint: Endpoint, task: Task) -> list[ListedModel]:
    return Server(endpoint, find_key(endpoint)).models(task)


def try_model(model: RemoteModel, task: Task, connections: Connections) -> float:
    """Ask a model for the colours of two small pictures. Return the mean seconds that an answer took."""
    client, journal = connections.client(model), MemoryJournal()
    for colour in SWATCHES:
        try:
            seen = client.ask(sight_question(colour), ColourReply, journal, task).agrees_with(colour)
        except RemoteFailure as failure:
            if failure.kind not in (FaultKind.NO_VISION, FaultKind.PICTURE_DROPPED):
                raise
            raise Blind(str(failure)) from None
        if not seen:
            raise Blind(f"{model.label} answers, but did not see that the test picture is {colour}.")
    return sum(call.seconds for call in journal.calls) / len(SWATCHES)


def find_local_servers(ports: Sequence[LocalPort], task: Task) -> list[Endpoint]:
    """Return the loopback ports that answer as model servers. No key is sent to them."""

    def knock(place: LocalPort) -> Endpoint | None:
        provider, port, usual = place
        endpoint = Endpoint.at(provider, f"127.0.0.1:{port}").model_copy(update={"name": f"{usual} ({port})"})
        try:
            Server(endpoint, ApiKey()).models(task, _KNOCK_SECONDS)
        except RemoteFailure as failure:
            return endpoint if failure.kind is FaultKind.BAD_KEY else None
        return endpoint

    with ThreadPoolExecutor() as pool:
        return [endpoint for endpoint in pool.map(knock, ports) if endpoint]
