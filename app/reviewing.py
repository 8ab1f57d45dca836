"""Reviewing versions as they arrive, for the commands that add many."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from app.options import agree_to_send
from app.output import ExitStatus, out, plain, tell
from core.task import Task

if TYPE_CHECKING:
    from core.project.records import Version
    from core.usecases.reviewing.assessment import Assessment
    from core.usecases.reviewing.workspace import Workspace

_STATUS = {
    "reject": ExitStatus.REGENERATE,
    "review": ExitStatus.REVIEW,
    "not reviewed": ExitStatus.REVIEW,
    "failed": ExitStatus.MODEL_FAILED,
}


@dataclass(frozen=True)
class Reviewed:
    found: "Assessment"

    @property
    def status(self) -> ExitStatus:
        return _STATUS.get(self.found.state, ExitStatus.ACCEPT)

    @property
    def reasons(self) -> list[str]:
        found = self.found
        said = (
            [*found.failures.values(), *(each.text for each in found.outcome.reasons)]
            if found.outcome
            else [*found.failures.values()]
        )
        return said or ["The shot has no spec."] * (
            found.state == "not reviewed" and not found.shot.revision_id
        )

    def as_json(self) -> dict[str, Any]:
        found = self.found
        about = {
            "shot": found.shot.name,
            "version": found.version.ordinal,
            "media": str(found.version.media.path),
        }
        return about | {"state": found.state, "provisional": found.provisional, "reasons": self.reasons}

    def print(self, *, quietly: bool = False) -> None:
        """`quietly` is to standard error."""
        found = self.found
        state = found.state.upper() + " (provisional)" * found.provisional
        line = " ".join([f"{found.shot.name} {found.version.label}  {state} ", *self.reasons]).strip()
        tell(line) if quietly else out.print(plain(line), soft_wrap=True)


class Reviewer:
    def __init__(self, workspace: "Workspace", model: str | None, base_url: str | None) -> None:
        from core.models.remote.roles import choose_models

        self._workspace = workspace
        self._judges = workspace.judges(choose_models(workspace.settings.remote, model, None, base_url, None))
        self._film_judge = workspace.film_judge(model, base_url)
        self._started: list[str] = []
        for host in {self._judges.pictures_go_to, self._film_judge.pictures_go_to} - {None}:
            agree_to_send(workspace, host or "", named=model is not None)

    def start(self, version: "Version") -> None:
        from core.usecases.reviewing.workspace import judges_due

        due = judges_due(self._workspace.project, version.id)
        self._workspace.review(version.id, self._judges, self._film_judge, only=due)
        self._started.append(version.id)

    def finished(self) -> list[Reviewed]:
        """Those that have ended since this was last asked."""
        from core.usecases.reviewing.assessment import assess

        busy = {job.version_id for job in self._workspace.queue.jobs() if not job.ended}
        ended = [each for each in dict.fromkeys(self._started) if each not in busy]
        self._started = [each for each in self._started if each in busy]
        self._workspace.queue.clear_ended()
        return [Reviewed(assess(self._workspace.project, each)) for each in ended]

    def finish(self, task: Task) -> list[Reviewed]:
        from core.usecases.importing.audit_files import wait_for_queue

        wait_for_queue(self._workspace, task)
        return self.finished()
