"""The demo project: three renders of a still, a film with its client's feedback, and a sequence.

The sample holds only media and text. Every verdict, recheck and stop line is worked out when the demo runs.
"""

from dataclasses import dataclass
from pathlib import Path

from core.judges.panel import LOCAL
from core.models.remote.roles import AuditModels
from core.project.records import Version
from core.project.reviews.ledgers import read_ledger
from core.project.revisions import save_spec
from core.project.shots.listing import list_shots
from core.project.shots.naming import ensure_shot
from core.project.shots.setups import ShotSetup, set_up_shot
from core.project.storage.store import Project
from core.settings import data_folder
from core.spec.read import read_spec
from core.task import Task
from core.usecases.importing.shot_names import ShotIndex
from core.usecases.importing.versions import add_version
from core.usecases.ledger.feedback import add_to_shots, read_feedback
from core.usecases.ledger.fixes import mark_fix
from core.usecases.originals.files import file_state
from core.usecases.reviewing.workspace import Workspace, judges_due
from core.usecases.setup.demo_sequence import CLIENT, LEAD
from resources import RESOURCES

SAMPLE = RESOURCES / "sample"
_MAKER = "Sample artist"


@dataclass(frozen=True)
class _SampleShot:
    id: str
    new: bool
    known: dict[str, Version]  # By file name.
    moved: set[str]  # The names of the files that it has, but that are no longer where they were.


def demo_project() -> Path:
    return data_folder() / "demo.stopline"


def start_demo(workspace: Workspace, task: Task) -> list[Version]:
    """Add the stills, queue those that have no result yet, and return them all.

    Whatever the settings say, the demo needs no key and sends nothing.
    """
    stills, audit_panel = add_sample(workspace, task), workspace.audit_panel(AuditModels())
    for version in stills:
        workspace.review(version.id, audit_panel, only=judges_due(workspace.project, version.id))
    return stills


def start_demo_film(workspace: Workspace, task: Task) -> list[Version]:
    """Do the same with the film."""
    films = add_sample_film(workspace, task)
    panels = workspace.audit_panel(AuditModels()), workspace.film_panel(LOCAL)
    for version in films:
        # Measuring takes moments. The embedded models take minutes, so they look at the last cut alone.
        due = judges_due(workspace.project, version.id)
        workspace.review(
            version.id, *panels, only=[each for each in due if each == "measurement" or version is films[-1]]
        )
    return films


def add_sample(workspace: Workspace, task: Task) -> list[Version]:
    """Add the stills and return them, oldest first. Anything that a person has done with them is kept."""
    project, renders = workspace.project, sorted(SAMPLE.glob("*_v???.png"))
    shot = _sample_shot(project, renders[0])
    return [shot.known.get(path.name) or add_version(project, path, task, maker=_MAKER) for path in renders]


def add_sample_film(workspace: Workspace, task: Task) -> list[Version]:
    """Add the film's versions, each with the feedback that it got, and return them oldest first."""
    project, cuts = workspace.project, sorted(SAMPLE.glob("film/*_v???.mp4"))
    shot = _sample_shot(project, cuts[0])
    if shot.new:
        set_up_shot(project, shot.id, ShotSetup(judges=("measurement", "film")), LEAD)
    versions = []
    for done, path in enumerate(cuts):
        step = task.part(done / len(cuts), (done + 1) / len(cuts))
        version = shot.known.get(path.name)
        if version is None:
            version = add_version(project, path, step, maker=_MAKER)
            # Only a person closes a note. The lead has seen the earlier cuts, and the last is left to you.
            closes = path != cuts[-1] and path.name not in shot.moved
            dealt_with = read_ledger(project, shot.id).open if closes else ()
            for note in (fix for fix in dealt_with if fix.by == CLIENT):
                mark_fix(project, shot.id, note.id, "fixed", LEAD)
        for mail in path.parent.glob(f"feedback_{path.stem.rpartition('_')[2]}.txt"):
            add_to_shots(project, read_feedback(project, version.id, mail).asked, CLIENT, step)
        versions.append(version)
    return versions


def _sample_shot(project: Project, first: Path) -> _SampleShot:
    shot_id = ensure_shot(project, ShotIndex(project).name_for(first))
    (shot,) = list_shots(project, [shot_id])
    if shot.revision_id is None:
        save_spec(project, shot_id, read_spec(first.with_name("brief.md")).spec, _MAKER)
    known = {each.media.name: each for each in shot.versions if file_state(project, each.media) == "ok"}
    return _SampleShot(
        shot_id, not shot.versions, known, {each.media.name for each in shot.versions} - set(known)
    )
