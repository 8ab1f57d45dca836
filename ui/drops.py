"""Sorting out dropped files: which are renders, which are briefs, and which shot each belongs to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from core.errors import BadInput
from core.project.board import list_shots
from core.project.records import Shot, Version
from core.project.revisions import approved_revision, save_spec
from core.project.shots import ensure_shot, find_shot, rename_shot
from core.spec.model import Spec
from core.spec.read import SPEC_SUFFIXES, read_spec, read_text
from core.task import Task
from core.usecases.gathering import gather
from core.usecases.importing import add_version, shot_name_for
from core.usecases.workspace import Workspace


@dataclass(frozen=True)
class Drop:
    paths: Sequence[Path]
    current: Shot | None = None  # the shot on screen
    into_current: bool = False  # whatever the files are called
    # Shots named after a brief, for want of a render to name them.
    unnamed: frozenset[str] = frozenset()
    # The shots of the drop before, which a brief that follows them is also for.
    earlier: frozenset[str] = frozenset()


@dataclass
class Outcome:
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    # Text that is no spec, with why: a spec can still be drafted from it.
    loose_briefs: dict[Path, str] = field(default_factory=dict)
    given_spec: list[str] = field(default_factory=list)  # shot ids, as are the next two
    given_versions: list[str] = field(default_factory=list)
    unnamed: list[str] = field(default_factory=list)


def take_in(workspace: Workspace, drop: Drop, task: Task, arrived: Callable[[Version], object]) -> Outcome:
    """One bad file does not stop the rest. `arrived` hears of each version once its shot has its spec."""
    project, person, outcome = workspace.project, workspace.person, Outcome()
    paths, outcome.problems = gather(drop.paths)
    renders = [path for path in paths if path.suffix.lower() not in SPEC_SUFFIXES]
    briefs = _read_briefs([path for path in paths if path.suffix.lower() in SPEC_SUFFIXES], outcome)
    shots = list_shots(project)
    waiting = drop.current if drop.current and not drop.current.versions else None
    # A brief dropped before its renders is for all of them.
    inherited = waiting and not briefs and approved_revision(project, waiting.id)
    homes = {shot_name_for(each.media.path).casefold(): shot.name for shot in shots for each in shot.versions}
    homes |= {shot.name.casefold(): shot.name for shot in shots}
    if waiting and any(shot_name_for(path).casefold() == waiting.name.casefold() for path in renders):
        waiting = None
    used: set[Path] = set()

    for done, path in enumerate(renders):
        step = task.part(done / len(renders), (done + 1) / len(renders))
        step.report(0, f"Reading {path.name}")
        name = shot_name_for(path)
        known = drop.current.name if drop.into_current and drop.current else homes.get(name.casefold())
        try:
            version = add_version(
                project, path, step, shot=known or (waiting.name if waiting else name), maker=person
            )
        except BadInput as error:
            outcome.problems.append(str(error))
            continue
        if waiting and not known:
            homes[name.casefold()] = name if waiting.id in drop.unnamed else waiting.name
            if waiting.id in drop.unnamed:
                rename_shot(project, waiting.id, name, person)
            waiting = None
        if version.shot_id not in outcome.given_versions:
            outcome.given_versions.append(version.shot_id)
            if brief := _brief_for(name, briefs):
                used.add(brief)
                save_spec(project, version.shot_id, briefs[brief], person)
            elif inherited and not known:
                save_spec(project, version.shot_id, inherited.own, person)
        arrived(version)

    for path in (path for path in briefs if path not in used):
        alone = len(briefs) == 1 and not renders
        for shot_id in _shots_for(workspace, path, briefs[path], drop, alone, outcome):
            revision = save_spec(project, shot_id, briefs[path], person)
            outcome.given_spec.append(shot_id)
            if revision.ordinal > 1:
                outcome.remarks.append(f"{path.name} is now revision {revision.ordinal} of the shot's spec.")
    return outcome


def _read_briefs(paths: Sequence[Path], outcome: Outcome) -> dict[Path, Spec]:
    briefs = {}
    for path in paths:
        try:
            read = read_spec(path)
        except BadInput as error:
            if _is_text(path):
                outcome.loose_briefs[path] = str(error)
            else:
                outcome.problems.append(str(error))
            continue
        if _is_mostly_prose(read.spec):
            outcome.loose_briefs[path] = (
                f"{path.name} is mostly prose, so little of it could be checked as it is."
            )
            continue
        briefs[path] = read.spec
        if read.notices:
            outcome.remarks.append(f"{path.name}: {' '.join(read.notices)}")
    return briefs


def _is_mostly_prose(spec: Spec) -> bool:
    """Such as an email, where a stray short line would pass for the whole spec."""
    named = any(not field.expect.startswith(field.name.rstrip("… ")) for field in spec.fields)
    return not named and sum(map(len, spec.notes)) > 2 * sum(len(field.expect) for field in spec.fields)


def _is_text(path: Path) -> bool:
    try:
        return bool(read_text(path))
    except BadInput:
        return False


def _names(path: Path, spec: Spec) -> list[str]:
    """The shots that a brief may be named for: sh010_brief.md is sh010's."""
    stem = shot_name_for(path)
    cuts = [place for place, letter in enumerate(stem) if letter in "_-. " and place]
    return [stem, *(stem[:place] for place in reversed(cuts)), *([spec.title] if spec.title.strip() else [])]


def _brief_for(shot_name: str, briefs: dict[Path, Spec]) -> Path | None:
    for path, spec in briefs.items():
        if len(briefs) == 1 or shot_name.casefold() in (name.casefold() for name in _names(path, spec)):
            return path
    return None


def _shots_for(
    workspace: Workspace, path: Path, spec: Spec, drop: Drop, alone: bool, outcome: Outcome
) -> list[str]:
    project, current = workspace.project, drop.current
    if current and drop.into_current:
        return [current.id]
    if named := next(filter(None, (find_shot(project, name) for name in _names(path, spec))), None):
        return [named]
    if current and alone:
        together = drop.earlier if current.id in drop.earlier else ()
        others = [
            shot.id
            for shot in list_shots(project, together)
            if not shot.revision_id and shot.id != current.id
        ]
        return [current.id, *others]
    outcome.unnamed.append(ensure_shot(project, spec.title.strip() or path.stem))
    return outcome.unnamed[-1:]
