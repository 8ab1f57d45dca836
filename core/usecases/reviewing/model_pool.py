"""Who is asked: an observer, an auditor and a film judge, built from the user's choice of models."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.judges.audit.barrier import Auditor, Observer
from core.judges.film.run import Critic
from core.models.embedded.catalogue import EmbeddedSettings
from core.models.embedded.process import EmbeddedModels
from core.models.large.catalogue import LargeSettings
from core.models.large.store import Store
from core.models.remote.endpoint import RemoteModel
from core.models.remote.roles import AuditModels
from core.models.standing import Standing
from core.project.records import ModelNames
from core.settings import Settings, load_settings
from core.usecases.reviewing.standings import LOCAL

if TYPE_CHECKING:
    from core.models.remote.connections import Connections


@dataclass(frozen=True)
class AuditPanel:
    observer: Observer
    auditor: Auditor
    observer_name: str = LOCAL
    auditor_name: str = LOCAL
    standing: Standing = "not calibrated"
    pictures_go_to: str | None = None  # None when they stay on this machine
    # Reviews that share a lane share its width: how many of them run at once.
    lane: str = LOCAL
    width: int = 1

    @property
    def models(self) -> ModelNames:
        protocol = hashlib.sha256(self.observer.identity.encode()).hexdigest()
        return ModelNames(observer=self.observer_name, auditor=self.auditor_name, protocol=protocol)


@dataclass(frozen=True)
class FilmPanel:
    critic: Critic
    embedded: EmbeddedModels  # reads the lettering, whichever model judges
    server: str = ""  # a remote one's fingerprint
    pictures_go_to: str | None = None
    lane: str = LOCAL
    width: int = 1
    references: tuple[str, ...] = ()  # ids of the shot's references to use before its others

    @property
    def remote(self) -> bool:
        return bool(self.server)

    @property
    def models(self) -> ModelNames:
        return ModelNames(film=self.critic.model, protocol=self.server)


class ModelPool:
    """The one embedded process and the one set of connections that all reviews share."""

    def __init__(self, settings: Callable[[], Settings] = load_settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._embedded: dict[EmbeddedSettings, EmbeddedModels] = {}
        self._connections: Connections | None = None

    @property
    def connections(self) -> "Connections":
        from core.models.remote.connections import Connections

        def large() -> tuple[Store, LargeSettings]:
            settings = self._settings()
            return settings.large_store, settings.large

        with self._lock:
            self._connections = self._connections or Connections(large=large)
            return self._connections

    def judges(self, choice: AuditModels, settings: EmbeddedSettings) -> AuditPanel:
        from core.judges.audit.remote.build import build_auditor, build_observer

        embedded = self.embedded_for(settings)
        # A client knows a large local model by its full name.
        observer, auditor = (
            each and self.connections.client(each).model for each in (choice.observer, choice.auditor)
        )
        # Connections hold each endpoint to its concurrency call by call. With twice as many reviews,
        # some decode and read lettering while the others keep every slot busy.
        width = 2 * observer.endpoint.concurrency if observer else 2 if auditor else 1
        return AuditPanel(
            observer=build_observer(choice, embedded, self.connections),
            auditor=build_auditor(choice, self.connections),
            observer_name=observer.label if observer else LOCAL,
            auditor_name=auditor.label if auditor else LOCAL,
            pictures_go_to=choice.pictures_go_to,
            lane=observer.endpoint.base_url if observer else LOCAL,
            width=width,
        )

    def film_judge(
        self, model: RemoteModel | None, settings: EmbeddedSettings, standing: Standing = "provisional"
    ) -> FilmPanel:
        embedded = self.embedded_for(settings)
        if model is None:
            from core.judges.film.embedded.critic import EmbeddedCritic

            return FilmPanel(EmbeddedCritic(embedded, standing), embedded)
        from core.judges.film.remote.critic import RemoteCritic

        client = self.connections.client(model)
        critic, endpoint = RemoteCritic(client, standing), client.model.endpoint
        width = 2 * endpoint.concurrency
        return FilmPanel(critic, embedded, endpoint.fingerprint, model.leaves_for, endpoint.base_url, width)

    def embedded_for(self, settings: EmbeddedSettings) -> EmbeddedModels:
        with self._lock:
            return self._embedded.setdefault(settings, EmbeddedModels(settings))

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
