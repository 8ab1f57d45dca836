"""Auditing many files at once. One bad file does not stop the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from core.errors import BadInput, StoplineError
from core.ledger.entries import JudgeName
from core.media.options import DecodeOptions
from core.project.records import ReviewDetail, Shot, Version
from core.project.reviews.results import review_detail
from core.project.revisions import approved_revision, save_spec
from core.project.shots.listing import get_version, list_shots
from core.project.shots.naming import find_shot
from core.spec.model import Spec
from core.task import Task
from core.usecases.importing.versions import add_version, shot_name_for
from core.usecases.reviewing.model_pool import AuditPanel
from core.usecases.reviewing.queue import Job
from core.usecases.reviewing.workspace import Workspace

_GLANCE_SECONDS = 0.1


@dataclass(frozen=True)
class AuditedFile:
    """Of one file. It has a shot, a version and a detail unless the file was refused."""

    path: Path
    error: Exception | None = None
    shot: Shot | None = None
    version: Version | None = None
    detail: ReviewDetail | None = None


@dataclass(frozen=True)
class FileAudits:
    workspace: Workspace
    judges: AuditPanel
    spec: Spec | None  # None: each shot's approved spec
    shot: str | None = None
    maker: str = ""
    options: DecodeOptions | None = None
    afresh: bool = False

    def audit(self, paths: Sequence[Path], task: Task) -> list[AuditedFile]:
        """In the order given. Earlier files are being audited while later ones are read."""
        self.workspace.require_consent(self.judges.pictures_go_to)
        queued: list[Job | AuditedFile] = []
        for path in paths:
            try:
                queued.append(self._queue(path, task.part(0, 0)))
            except StoplineError as error:
                queued.append(AuditedFile(path, error))
        wait_for_queue(self.workspace, task)
        ended = {job.review_id: job for job in self.workspace.queue.jobs()}
        return [
            _outcome_of(self.workspace, ended[each.review_id], path) if isinstance(each, Job) else each
            for path, each in zip(paths, queued, strict=True)
        ]

    def _queue(self, path: Path, task: Task) -> Job:
        project = self.workspace.project
        name = shot_name_for(path) if self.shot is None else self.shot
        if self.spec is None and not approved_revision(project, find_shot(project, name) or ""):
            raise BadInput(f"The shot '{name}' has no approved spec. Approve its draft, or pass a spec file.")
        version = add_version(project, path, task, shot=name, maker=self.maker, options=self.options)
        # The revision is named, since another process may revise the same shot at any moment.
        author = self.maker.strip() or self.workspace.person
        revision_id = save_spec(project, version.shot_id, self.spec, author).id if self.spec else None
        return self.workspace.audit(version.id, self.judges, revision_id=revision_id, afresh=self.afresh)


def wait_for_queue(workspace: Workspace, task: Task, judge: JudgeName | None = None) -> None:
    """For every job, or for one judge's."""
    while not workspace.queue.wait(_GLANCE_SECONDS):
        jobs = [job for job in workspace.queue.jobs() if judge in (None, job.judge)]
        if all(job.ended for job in jobs):
            return
        done = sum(1 if job.ended else job.fraction for job in jobs) / len(jobs)
        task.report(done, f"{jobs[0].name}: {jobs[0].message}")


def wait_for_review(workspace: Workspace, review_id: str, task: Task) -> Job | None:
    """None if it has been cleared from the queue's list meanwhile."""
    while True:
        job = next((each for each in workspace.queue.jobs() if each.review_id == review_id), None)
        if job is None or job.ended:
            return job
        task.report(job.fraction, job.message or "Waiting in the queue")
        workspace.queue.wait(_GLANCE_SECONDS)


def _outcome_of(workspace: Workspace, job: Job, path: Path) -> AuditedFile:
    project = workspace.project
    shot = next(iter(list_shots(project, [job.shot_id])), None)
    version = get_version(project, job.version_id)
    return AuditedFile(path, job.error, shot, version, review_detail(project, job.review_id))
