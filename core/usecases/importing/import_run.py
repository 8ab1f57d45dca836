"""Carrying out an import's plan, and watching a folder for renders that are complete."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.errors import BadInput
from core.media.disk.writing import is_being_written
from core.project.records import Version
from core.project.revisions import approved_revision, save_spec
from core.project.shots.naming import ensure_shot, find_shot
from core.project.storage.store import Project
from core.task import Task
from core.usecases.importing.import_plan import ImportStep, folder_steps, placed, step_order
from core.usecases.importing.versions import add_version
from core.usecases.originals.files import stamp_of
from core.usecases.specs.stored_drafts import has_own_spec, offer_draft

WATCH_SECONDS = 3.0


@dataclass(frozen=True)
class Drafted:
    """A shot whose brief is prose, and which now has a draft that waits for approval."""

    shot_id: str
    shot: str
    brief: str


@dataclass
class Imported:
    versions: list[Version] = field(default_factory=list)
    given_spec: list[str] = field(default_factory=list)  # the ids of shots whose spec changed
    given_draft: list[Drafted] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def carry_out(
    project: Project,
    steps: Sequence[ImportStep],
    by: str,
    task: Task,
    arrived: Callable[[Version], object] | None = None,
) -> Imported:
    """One bad file does not stop the rest. `arrived` hears of each version once its shot has its spec."""
    imported = Imported()
    specs = {step.shot: step.spec for step in steps if step.spec and step.action != "problem"}
    drafts = {step.shot: step for step in steps if step.draft and step.action != "problem"}
    for done, step in enumerate(steps):
        part = task.part(done / len(steps), (done + 1) / len(steps))
        part.report(0, f"Adding {step.shot}")
        try:
            if step.action == "problem":
                raise BadInput(step.problem)
            version = None
            if step.action == "add" and step.path:
                version = add_version(project, step.path, part, shot=step.shot, maker=step.maker)
            shot_id = version.shot_id if version else ensure_shot(project, step.shot)
            if spec := specs.pop(step.shot, None):
                before = approved_revision(project, shot_id)
                if save_spec(project, shot_id, spec, by) != before:
                    imported.given_spec.append(shot_id)
            briefed = drafts.pop(step.shot, None)
            if briefed and briefed.draft and offer_draft(project, shot_id, briefed.draft, by):
                imported.given_draft.append(Drafted(shot_id, step.shot, briefed.brief))
        except BadInput as error:
            imported.problems.append(str(error))
            continue
        if version:
            imported.versions.append(version)
            if arrived:
                arrived(version)
    return imported


class Watch:
    """Call `look` every few seconds. It polls, since a network share tells nobody of changes."""

    def __init__(self, project: Project, folder: Path, by: str, maker: str = "") -> None:
        if not folder.is_dir():
            raise BadInput(f"There is no folder at {folder}. Check the path.")
        self.folder = folder
        self._project, self._by, self._maker = project, by, maker
        self._settled: dict[Path, str] = {}  # each file's stamp when it was added or refused
        self._glimpsed: dict[Path, str] = {}  # and at the last look
        self._told: set[str] = set()

    @property
    def waiting(self) -> bool:
        """Whether the last look saw a render that was not ready."""
        return bool(self._glimpsed)

    def look(self, task: Task, arrived: Callable[[Version], object] | None = None) -> Imported:
        """Add the renders that have lain still since the last look. A problem is told once."""
        try:
            steps, notices = folder_steps(self.folder, task.part(0, 0))
        except BadInput as error:  # such as a share that has gone away for now
            steps, notices = [], [str(error)]
        before, self._glimpsed = self._glimpsed, {}
        ready, held = {}, set()
        for step in sorted(steps, key=step_order):
            with suppress(BadInput):  # it has gone since it was listed
                assert step.path
                stamp = stamp_of(step.path)
                if self._settled.get(step.path) == stamp:
                    continue
                # A later version waits for an earlier one, so that their order holds.
                if before.get(step.path) != stamp or step.shot in held or is_being_written(step.path):
                    self._glimpsed[step.path] = stamp
                    held.add(step.shot)
                else:
                    ready[step.path] = stamp, self._for_watching(step)
        planned = (
            placed(self._project, [step for _, step in ready.values()], task.part(0, 0)) if ready else ()
        )
        imported = carry_out(self._project, planned, self._by, task, arrived)
        self._settled |= {path: stamp for path, (stamp, _) in ready.items()}
        imported.problems += [notice for notice in notices if notice not in self._told]
        self._told = set(notices)
        return imported

    def _for_watching(self, step: ImportStep) -> ImportStep:
        """Nobody is there to preview, so a brief in the folder never replaces a spec that a shot has."""
        step = replace(step, maker=self._maker)
        if has_own_spec(self._project, find_shot(self._project, step.shot) or ""):
            return replace(step, spec=None, draft=None)
        return step
