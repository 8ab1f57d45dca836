"""An open project with its queue and its models: what a window, or one command, works in."""

import getpass
from pathlib import Path
from typing import Self

from core.errors import BadInput
from core.models.remote.roles import AuditModels, choose_models
from core.project.board import list_shots
from core.project.preferences import give_consent, has_consent
from core.project.records import Version
from core.project.store import Project
from core.settings import Settings, load_settings, save_settings
from core.usecases.judges import Judges, ModelPool
from core.usecases.queue import Job, ReviewQueue


class ConsentNeeded(BadInput):
    def __init__(self, destination: str) -> None:
        super().__init__(
            f"Your settings would send this project's pictures to {destination}, and nobody has agreed to "
            "that yet. Name the model with --model to agree, or use --model local."
        )
        self.destination = destination


class Workspace:
    """Every method may be called from any thread, and may wait on the disk. Opening one asks no model."""

    def __init__(self, path: Path, *, create: bool = False, judges: Judges | None = None) -> None:
        """`judges` are asked in place of the models that the user's settings name."""
        self.settings = load_settings()
        self.project = Project(path, create=create)
        self.queue = ReviewQueue(self.project)
        self.pool = ModelPool()
        self._judges = judges

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.queue.close()
        self.pool.close()
        self.project.close()

    @property
    def person(self) -> str:
        """The name put to what this user writes and approves."""
        try:
            return self.settings.name.strip() or getpass.getuser()
        except (KeyError, OSError):  # a container's user may have no name
            return "unknown"

    def change_settings(self, settings: Settings) -> None:
        """Save them. Reviews already queued keep the models that they were queued with."""
        save_settings(settings)
        self.settings = settings

    @property
    def pictures_go_to(self) -> str | None:
        """The host that the next audit would send pictures to; None when they stay on this machine."""
        if self._judges:
            return self._judges.pictures_go_to
        return choose_models(self.settings.remote).pictures_go_to

    def consent_to(self, destination: str) -> None:
        give_consent(self.project, destination, self.person)

    def judges(self, choice: AuditModels | None = None) -> Judges:
        """By default, those of the user's settings."""
        if self._judges:
            return self._judges
        if self.queue.wait(0):
            self.pool.close(but=self.settings.embedded)
        return self.pool.judges(choice or choose_models(self.settings.remote), self.settings.embedded)

    def require_consent(self, judges: Judges) -> None:
        if judges.pictures_go_to and not has_consent(self.project, judges.pictures_go_to):
            raise ConsentNeeded(judges.pictures_go_to)

    def audit(
        self,
        version_id: str,
        judges: Judges | None = None,
        *,
        revision_id: str | None = None,
        afresh: bool = False,
    ) -> Job:
        """Queue an audit, by default against the spec in force. This is also how one is retried.

        Unless `afresh`, no model is asked what it has already answered in this project.
        """
        judges = judges or self.judges()
        self.require_consent(judges)
        return self.queue.submit(version_id, judges, revision_id=revision_id, afresh=afresh)

    def unfinished(self, *statuses: str) -> list[Version]:
        """Versions whose newest review has one of these statuses."""
        versions = (version for shot in list_shots(self.project) for version in shot.versions)
        return [version for version in versions if version.reviews and version.reviews[0].status in statuses]

    def resume_interrupted(self) -> list[Job]:
        return self._audit_all(self.unfinished("interrupted"))

    def retry_failed(self) -> list[Job]:
        return self._audit_all(self.unfinished("failed"))

    def _audit_all(self, versions: list[Version]) -> list[Job]:
        judges = self.judges()
        return [self.audit(version.id, judges) for version in versions]
