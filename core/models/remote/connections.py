"""What is shared between all calls to an endpoint. Importing this loads no HTTP library."""

import threading
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from core.models.remote.endpoint import RemoteModel
from core.models.remote.engine import Engine
from core.models.remote.slots import Slots

if TYPE_CHECKING:
    from core.models.remote.client import ModelClient
    from core.models.remote.images import Generator


@dataclass
class Learnt:
    """What calls have shown about one model, so that each thing is found out once."""

    refused: set[str] = field(default_factory=set)  # optional parameters
    claims_vision: bool = False
    trusted_to_see_until: float = 0.0
    sight_check: Slots = field(default_factory=Slots)


class Connections:
    """One for the whole application; safe to use from several threads."""

    def __init__(self, first_wait: float = 0.5, reply_seconds: float = 600.0) -> None:
        self._first_wait = first_wait
        self._reply_seconds = reply_seconds
        self._lock = threading.Lock()
        self._slots: defaultdict[str, Slots] = defaultdict(Slots)
        self._learnt: defaultdict[tuple[str, str], Learnt] = defaultdict(Learnt)

    def client(self, model: RemoteModel) -> "ModelClient":
        from core.models.remote.client import ModelClient

        address = model.endpoint.base_url
        with self._lock:
            slots, learnt = self._slots[address], self._learnt[address, model.label]
        return ModelClient(model, slots, learnt, self._first_wait, self._reply_seconds)

    def generator(self, model: RemoteModel, engine: Engine) -> "Generator":
        from core.models.remote.images import Generator

        with self._lock:
            return Generator(model, engine, self._slots[model.endpoint.base_url])
