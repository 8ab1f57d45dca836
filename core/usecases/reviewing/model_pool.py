"""The running models and open connections that a workspace's reviews share."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from core.models.embedded.catalogue import EmbeddedSettings
from core.models.embedded.process import EmbeddedModels
from core.models.large.catalogue import LargeSettings
from core.models.large.store import Store
from core.models.remote.endpoint import RemoteModel
from core.models.standing import JudgedRole, Standing
from core.settings import Settings, load_settings
from core.usecases.reviewing.model_standings import standing_for

if TYPE_CHECKING:
    from core.models.remote.connections import Connections


class ModelPool:
    """Starts the embedded models and connections when first needed. It implements ModelAccess."""

    def __init__(self, settings: Callable[[], Settings] = load_settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._embedded: dict[EmbeddedSettings, EmbeddedModels] = {}
        self._connections: Connections | None = None

    @property
    def connections(self) -> "Connections":
        from core.models.remote.connections import Connections

        with self._lock:
            self._connections = self._connections or Connections(large=self._large)
            return self._connections

    @property
    def settings(self) -> Settings:
        return self._settings()

    @property
    def embedded(self) -> EmbeddedModels:
        return self.embedded_for(self.settings.embedded)

    def standing_of(
        self, role: JudgedRole, model: RemoteModel | None, auditor: RemoteModel | None = None
    ) -> Standing:
        return standing_for(role, model, self.settings, auditor)

    def embedded_for(self, settings: EmbeddedSettings) -> EmbeddedModels:
        with self._lock:
            return self._embedded.setdefault(settings, EmbeddedModels(settings))

    def _large(self) -> tuple[Store, LargeSettings]:
        settings = self.settings
        return settings.large_store, settings.large

    def close(self) -> None:
        """End the models' processes, which frees their memory. A later review starts what it needs."""
        self.close_embedded()
        if self._connections:
            self._connections.close()

    def close_embedded(self, but: EmbeddedSettings | None = None) -> None:
        with self._lock:
            ending = [models for settings, models in self._embedded.items() if settings != but]
        for models in ending:
            models.close()
