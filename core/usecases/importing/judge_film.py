"""Adding one film or still and running its judges, as `stopline judge` does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from core.errors import BadInput
from core.judges.audit.panel import AuditPanel
from core.judges.film.judge import FilmPanel
from core.ledger.sources import JudgeName
from core.media.decoder import open_media
from core.media.disk.writing import wait_until_written
from core.media.options import DecodeOptions
from core.project.records import Version
from core.project.shots.setups import set_up_shot, shot_setup
from core.spec.model import Spec
from core.task import Task
from core.usecases.importing.audit_files import wait_for_queue
from core.usecases.importing.mapping.picked_files import PickedFiles
from core.usecases.importing.versions import add_reference
from core.usecases.reviewing.check_levels import LevelChanges, set_shot_checks
from core.usecases.reviewing.workspace import Workspace


def is_still(path: Path, task: Task, options: DecodeOptions | None = None) -> bool:
    """Return whether a file is a still. One that cannot be read is refused."""
    wait_until_written(path, task)
    with open_media(path, options or DecodeOptions()) as media:
        return media.info.kind == "still"


def require_films(paths: Sequence[Path], task: Task) -> None:
    for path in paths:
        if is_still(path, task):
            raise BadInput(f"{path.name} is a still, and a reference must be a film or a sequence.")


@dataclass(frozen=True)
class AddedFilm:
    """A version that has been added, with the spec and the references that it came with."""

    workspace: Workspace
    version: Version
    revision_id: str | None
    reference_ids: tuple[str, ...]
    notices: tuple[str, ...] = ()  # What was doubtful in its name, or that it is a part of that version.

    def set_up(self, judges: Sequence[JudgeName] | None, kind: str | None, levels: LevelChanges) -> None:
        """Set the shot's judges, kind of film and checks, where given. They hold for its later versions."""
        project, shot_id = self.workspace.project, self.version.shot_id
        changes = {"judges": judges and tuple(judges), "kind": kind and kind.strip()}
        given: dict[str, object] = {name: value for name, value in changes.items() if value is not None}
        setup = shot_setup(project, shot_id)
        # The command runs the film judge by default, even on a shot that the window started without it.
        if setup.film_judge_held_back and not judges and self.version.media.kind != "still":
            given["film_judge_turned_on"] = True
        set_up_shot(project, shot_id, setup.model_copy(update=given), self.workspace.person)
        set_shot_checks(project, shot_id, levels, self.workspace.person)

    def review(
        self,
        judges: Sequence[JudgeName],
        audit_panel: AuditPanel,
        film_panel: FilmPanel,
        task: Task,
        *,
        afresh: bool,
    ) -> list[Exception]:
        """Run these judges, wait for all of them, and return their failures."""
        film_panel = replace(film_panel, references=self.reference_ids)
        self.workspace.review(
            self.version.id,
            audit_panel,
            film_panel,
            only=judges,
            revision_id=self.revision_id,
            afresh=afresh,
            reuse="same",
        )
        wait_for_queue(self.workspace, task)
        return [job.error for job in self.workspace.queue.jobs() if job.error]


def submit_film(
    workspace: Workspace,
    path: Path,
    spec: Spec | None,
    task: Task,
    *,
    shot: str | None = None,
    maker: str = "",
    options: DecodeOptions | None = None,
    references: Sequence[Path] = (),
) -> AddedFilm:
    """Add a film with its spec and references. Without `spec`, the shot's approved one is used."""
    project, author = workspace.project, maker.strip() or workspace.person
    files = PickedFiles(workspace, [path], shot, maker, options)
    version, revision_id = files.add(path, spec, task)
    ids = tuple(add_reference(project, version.shot_id, each, task, by=author).id for each in references)
    return AddedFilm(workspace, version, revision_id, ids, tuple(files.notices[path]))
