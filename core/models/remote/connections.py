"""What is shared between all calls to an endpoint. Importing this loads no HTTP library."""

import threading
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from core.models.large.catalogue import LargeSettings
from core.models.large.store import Store
from core.models.remote.endpoint import RemoteModel
from core.models.remote.http.slots import Slots
from core.models.remote.images.engine import Engine
from core.models.remote.quirks import ModelQuirks

if TYPE_CHECKING:
    from core.models.remote.client import ModelClient
    from core.models.remote.images.generator import Generator


class Connections:
    """Makes the clients for the whole application. It is safe to use from several threads."""

    def __init__(
        self,
        first_wait: float = 0.5,
        reply_seconds: float = 600.0,
        large: Callable[[], tuple[Store, LargeSettings]] | None = None,
    ) -> None:
        """`large` returns the store of large local models, and the current settings for running them."""
        self._large = large
        self._uses_runtime = False
        self._first_wait = first_wait
        self._reply_seconds = reply_seconds
        self._lock = threading.Lock()
        self._slots: defaultdict[str, Slots] = defaultdict(Slots)
        self._quirks: defaultdict[tuple[str, str], ModelQuirks] = defaultdict(ModelQuirks)

    def client(self, model: RemoteModel) -> "ModelClient":
        """Return a client, loading nothing yet. Raise BadInput for a large local model that is absent."""
        from core.models.remote.client import ModelClient
        from core.models.remote.http.server import Server
        from core.models.remote.keys import find_key

        address = model.endpoint.base_url
        with self._lock:
            slots, quirks = self._slots[address], self._quirks[address, model.label]
        if not model.managed:

            def connect() -> Server:
                return Server(model.endpoint, find_key(model.endpoint))

            return ModelClient(model, connect, slots, quirks, self._first_wait, self._reply_seconds)
        from core.models.large.server import REPLY_SECONDS, ManagedServer

        if self._large is None:
            raise TypeError("these connections were not told where large local models are")
        store, settings = self._large()
        files = store.locate(model.id)
        self._uses_runtime = True
        server = partial(ManagedServer, self, files, settings)
        return ModelClient(files.model, server, slots, quirks, self._first_wait, REPLY_SECONDS)

    def close(self) -> None:
        """Release the large local model, which is unloaded unless others are using it."""
        if self._uses_runtime:
            from core.models.large.runtime import RUNTIME

            RUNTIME.release(self)

    def generator(self, model: RemoteModel, engine: Engine) -> "Generator":
        from core.models.remote.images.generator import Generator

        with self._lock:
            return Generator(model, engine, self._slots[model.endpoint.base_url])
