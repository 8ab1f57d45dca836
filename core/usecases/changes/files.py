"""Comparing any two files, or any two versions of a shot, when a person asks."""

from dataclasses import dataclass
from pathlib import Path

from core.errors import BadInput
from core.ledger.rechecks.masking import without_masked
from core.media.decoder import open_media
from core.media.difference.model import Difference
from core.media.options import DecodeOptions
from core.project.records import Shot, Version
from core.project.storage.store import Project
from core.task import Task
from core.usecases.changes.shot_differences import KeptDifferences


@dataclass(frozen=True)
class FileDifference:
    difference: Difference
    of_stills: bool


def compare_files(old: Path, new: Path, options: DecodeOptions | None, task: Task) -> FileDifference:
    from core.media.difference.compare import compare_media

    with open_media(old, options) as before, open_media(new, options) as after:
        if (before.info.kind == "still") != (after.info.kind == "still"):
            raise BadInput("A still cannot be compared with a film. Give two stills, or two films.")
        return FileDifference(compare_media(before, after, task), after.info.kind == "still")


def compare_two_versions(
    project: Project, shot: Shot, old: Version, new: Version, task: Task
) -> FileDifference:
    """Return what differs outside the shot's masks. It is kept, so asking again reads no original."""
    differences = KeptDifferences(project, shot, task)
    if (difference := differences.needed(old.ordinal, new.ordinal)) is None:
        raise BadInput(differences.why_not(old.ordinal, new.ordinal))
    return FileDifference(without_masked(difference, differences.masks), new.media.kind == "still")
