"""Reviewing versions as they arrive, for the commands that add many."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from app.options import agree_to_send
from app.output import ExitStatus, say, tell
from core.task import Task
from core.wording import for_people, words_for

if TYPE_CHECKING:
    from core.project import Version
    from core.usecases.reviewing import Assessment, Workspace


@dataclass(frozen=True)
class Reviewed:
    found: "Assessment"

    @property
    def status(self) -> ExitStatus:
        return ExitStatus.of_state(self.found.state)

    @property
    def reasons(self) -> list[str]:
        found = self.found
        said = [
            *found.failures.values(),
            *(each.text for each in (found.outcome.reasons if found.outcome else ())),
        ]
        if not said and found.state == "not reviewed" and not found.shot.revision_id:
            return ["The shot has no spec."]
        return said

    def as_json(self) -> dict[str, Any]:
        found = self.found
        version = found.version
        about = {"shot": found.shot.name, "version": version.ordinal, "media": str(version.media.path)}
        return about | {"state": found.state, "provisional": found.provisional, "reasons": self.reasons}

    def print(self, *, quietly: bool = False) -> None:
        """Print the version's state and reasons, on standard error if `quietly` is set."""
        found = self.found
        state = words_for(found.state).upper() + " (provisional)" * found.provisional
        reasons = " ".join(map(for_people, self.reasons))
        line = f"{found.shot.name} {found.version.label}  {state}  {reasons}".strip()
        tell(line) if quietly else say(line)


class Reviewer:
    def __init__(self, workspace: "Workspace", model: str | None, base_url: str | None) -> None:
        from core.models import choose_models

        self._workspace = workspace
        self._audit_panel = workspace.audit_panel(
            choose_models(workspace.settings.remote, model, None, base_url, None)
        )
        self._film_panel = workspace.film_panel(model, base_url)
        self._started: list[str] = []
        for host in {self._audit_panel.pictures_go_to, self._film_panel.pictures_go_to}:
            agree_to_send(workspace, host, named=model is not None)

    def start(self, version: "Version") -> None:
        from core.usecases.reviewing import judges_due

        due = judges_due(self._workspace.project, version.id)
        self._workspace.review(version.id, self._audit_panel, self._film_panel, only=due)
        self._started.append(version.id)

    def finished(self) -> list[Reviewed]:
        """Return the versions whose reviews have ended since the last call."""
        from core.usecases.reviewing import assess

        busy = {job.version_id for job in self._workspace.queue.jobs() if not job.ended}
        ended = [each for each in dict.fromkeys(self._started) if each not in busy]
        self._started = [each for each in self._started if each in busy]
        self._workspace.queue.clear_ended()
        return [Reviewed(assess(self._workspace.project, each)) for each in ended]

    def finish(self, task: Task) -> list[Reviewed]:
        from core.usecases.importing import wait_for_queue

        wait_for_queue(self._workspace, task)
        return self.finished()
