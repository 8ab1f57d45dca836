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
from core.usecases.ledger.feedback import read_feedback
from core.usecases.ledger.notes import add_feedback, add_note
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
    versions = []
    for done, (name, plan) in enumerate(planned.items()):
        step = task.part(done / len(planned), (done + 1) / len(planned))
        first, *later = sorted(HARBOUR.glob(f"{name}_v???.mp4"))
        if not _was_added(project, first):
            shot_id = ensure_shot(project, name)
            set_up_shot(project, shot_id, ShotSetup(judges=("measurement",)), LEAD)
            set_details(project, shot_id, _details(plan, done + 1), LEAD)
            opening = add_version(project, first, step, shot=name, maker=plan["assignee"])
            _add_notes(project, opening, name, plan)
        versions += _with_later_versions(project, first, later, step)
    # The newest versions are the ones that dailies show, so they are measured first.
    for version in sorted(versions, key=lambda each: -each.ordinal):
        workspace.review(version.id, only={"measurement"} & set(judges_due(project, version.id)))
    return versions


def _details(plan: dict[str, Any], place: int) -> dict[str, str]:
    due = date.today() + timedelta(days=plan["due"])
    people = {"task": plan["task"], "assignee": plan["assignee"], "due": due.isoformat()}
    return people | {"sequence": _SEQUENCE, "cut_order": str(place)}


def _add_notes(project: Project, version: Version, name: str, plan: dict[str, Any]) -> None:
    # These cannot be cancelled, because a later run takes the version's presence to mean that they are there.
    if "note" in plan:
        add_note(project, version.id, Ask(**plan["note"]), LEAD, Task())
    mail = (HARBOUR / "feedback.txt").read_text(encoding="utf-8")
    for shot, _, words in (line.partition(": ") for line in mail.splitlines()):
        if name.endswith(f"_{shot}"):
            pieces = read_feedback(project, version.id, words).asked
            add_feedback(project, version.id, pieces, CLIENT, Task(), audience="client")


def _with_later_versions(project: Project, first: Path, later: list[Path], task: Task) -> list[Version]:
    """Add the later files to the shot that holds `first`, and find again any file that has moved."""
    versions = []
    for shot in list_shots(project):
        own = {each.media.name: each for each in shot.versions}
        for path in (first, *later) if first.name in own else ():
            version = own.get(path.name)
            if file_state(project, version.media) != "ok" if version else not _was_added(project, path):
                version = add_version(project, path, task, shot=shot.name, maker=own[first.name].maker)
            versions += [version] if version else []
    return versions


def _was_added(project: Project, path: Path) -> bool:
    """Return whether the project has ever had this file, even if a person has removed it since."""
    return bool(project.rows("select 1 from media where name = ?", path.name))
