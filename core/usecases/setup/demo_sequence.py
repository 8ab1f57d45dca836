"""The demo's sequence: six short shots to run dailies on, with a client's mail and a lead's note."""

import tomllib
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from core.ledger.entries import Ask
from core.project.records import Version
from core.project.shots.details import set_details
from core.project.shots.listing import list_shots
from core.project.shots.naming import ensure_shot
from core.project.shots.setups import ShotSetup, set_up_shot
from core.project.storage.store import Project
from core.task import Task
from core.usecases.importing.versions import add_version
from core.usecases.ledger.feedback import add_to_shots, route_feedback
from core.usecases.ledger.notes import add_note
from core.usecases.originals.files import file_state
from core.usecases.reviewing.workspace import Workspace, judges_due
from resources import RESOURCES

HARBOUR = RESOURCES / "sample" / "harbour"
LEAD, CLIENT = "Sample lead", "Sample client"
_SEQUENCE = "Harbour Light"


def add_sample_sequence(workspace: Workspace, task: Task) -> list[Version]:
    """Add the sequence, queue its measurements, and return its versions. No model is asked about it.

    A shot or a version that a person has renamed, changed or removed stays as they left it.
    """
    project, planned = workspace.project, tomllib.loads((HARBOUR / "shots.toml").read_text(encoding="utf-8"))
    files = {name: sorted(HARBOUR.glob(f"{name}_v???.mp4")) for name in planned}
    for done, (name, plan) in enumerate(planned.items()):
        step, first = task.part(done / len(planned) / 2, (done + 1) / len(planned) / 2), files[name][0]
        if not _was_added(project, first):
            shot_id = ensure_shot(project, name)
            set_up_shot(project, shot_id, ShotSetup(judges=("measurement",)), LEAD)
            set_details(project, shot_id, _details(plan, done + 1), LEAD)
            opening = add_version(project, first, step, shot=name, maker=plan["assignee"])
            # This cannot be cancelled, because a later run takes the version to mean that its note is there.
            if "note" in plan:
                add_note(project, opening.id, Ask(**plan["note"]), LEAD, Task())
    _add_the_mail(project, {each[0].name for each in files.values()})
    versions = []
    for done, (first, *later) in enumerate(files.values(), len(files)):
        step = task.part(done / len(files) / 2, (done + 1) / len(files) / 2)
        versions += _with_later_versions(project, first, later, step)
    # The newest versions are the ones that dailies show, so they are measured first.
    for version in sorted(versions, key=lambda each: -each.ordinal):
        workspace.review(version.id, only={"measurement"} & set(judges_due(project, version.id)))
    return versions


def _details(plan: dict[str, Any], place: int) -> dict[str, str]:
    due = date.today() + timedelta(days=plan["due"])
    people = {"task": plan["task"], "assignee": plan["assignee"], "due": due.isoformat()}
    return people | {"sequence": _SEQUENCE, "cut_order": str(place)}


def _add_the_mail(project: Project, files: set[str]) -> None:
    """Put the client's notes on the versions that have these files. Doing it again adds nothing."""
    own = {each.id for shot in list_shots(project) for each in shot.versions if each.media.name in files}
    pieces = route_feedback(project, HARBOUR / "feedback.txt").asked if own else []
    add_to_shots(project, [each for each in pieces if each.version_id in own], CLIENT, Task())


def _with_later_versions(project: Project, first: Path, later: list[Path], task: Task) -> list[Version]:
    """Add the later files to the shot that holds `first`, and find again any file that has moved."""
    versions = []
    for shot in list_shots(project):
        own = {each.media.name: each for each in shot.versions}
        for path in (first, *later) if first.name in own else ():
            version = own.get(path.name)
            has_moved = version is not None and file_state(project, version.media) != "ok"
            if has_moved or (version is None and not _was_added(project, path)):
                version = add_version(project, path, task, shot=shot.name, maker=own[first.name].maker)
            versions += [version] if version else []
    return versions


def _was_added(project: Project, path: Path) -> bool:
    """Return whether the project has ever had this file, even if a person has removed it since."""
    return bool(project.rows("select 1 from media where name = ?", path.name))
