"""Originals on disk, which move, vanish and get overwritten."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from core.errors import BadInput, StorageError
from core.media.decoder import media_files, open_media
from core.media.disk.files import MediaChanged, MediaMissing, Original
from core.media.disk.writing import is_being_written
from core.media.options import DecodeOptions
from core.media.source import OpenMedia
from core.project.records import Media
from core.project.shots.listing import list_shots
from core.project.shots.versions import relink
from core.project.storage.store import Project
from core.task import Task

FileState = Literal["ok", "missing", "overwritten", "being written"]

# A stamp that was found to be of other bytes need not be read again at each look.
_overwritten: set[tuple[str, str]] = set()


def decode_options(decode: str) -> DecodeOptions:
    return DecodeOptions.model_validate_json(decode)


def decode_text(options: DecodeOptions) -> str:
    """One spelling for each choice, since copies are kept under it."""
    return json.dumps(options.model_dump(mode="json", exclude_none=True), sort_keys=True)


def stamp_of(path: Path) -> str:
    originals = map(Original.at, media_files(path))
    listing = "\n".join(f"{each.path.name!a} {each.size} {each.modified}" for each in originals)
    return hashlib.sha256(listing.encode()).hexdigest()


def file_state(project: Project, media: Media, task: Task | None = None) -> FileState:
    """Quick while the file has not been touched. One that has been is read, to see if its bytes differ."""
    try:
        stamp = stamp_of(media.path)
    except BadInput:
        return "missing"
    if stamp == media.stamp:
        return "ok"
    if is_being_written(media.path):
        return "being written"
    if (media.content, stamp) in _overwritten or not _holds(media.path, media, task or Task()):
        _overwritten.add((media.content, stamp))
        return "overwritten"
    _remember(project, media, stamp)
    return "ok"


@contextmanager
def opened(media: Media, options: DecodeOptions, task: Task) -> Iterator[OpenMedia]:
    """The original, only if it still holds the bytes that were added."""
    try:
        source = open_media(media.path, options)
    except MediaMissing as error:
        raise MediaMissing(
            f"{media.name} is no longer at {media.path}. Relink its folder and try again."
        ) from error
    with source:
        if stamp_of(media.path) != media.stamp and source.digest(task) != media.content:
            raise MediaChanged(f"{media.name} has been overwritten. Add it as a new version.")
        yield source


def relink_folder(project: Project, folder: Path, task: Task) -> tuple[list[Media], list[Media]]:
    """Look under `folder` for each original that is not where it was. Gives those found, and those not.

    A file is matched by its name and then by its bytes, so another render of the same name is never taken.
    """
    if not folder.is_dir():
        raise BadInput(f"{folder} is not a folder. Choose the folder that the renders were moved to.")
    every = [
        media
        for shot in list_shots(project)
        for media in (*(version.media for version in shot.versions), *shot.references)
    ]
    lost = [media for media in every if file_state(project, media, task.part(0, 0)) != "ok"]
    places = _places(folder, task) if lost else {}
    found, not_found = [], []
    for done, media in enumerate(lost):
        task.report(done / len(lost), f"Looking for {media.name}")
        step = task.part(done / len(lost), (done + 1) / len(lost))
        path = next((path for path in _candidates(media, places) if _holds(path, media, step)), None)
        if path:
            relink(project, media.id, path, stamp_of(path))
            found.append(media)
        else:
            not_found.append(media)
    return found, not_found


def _places(folder: Path, task: Task) -> dict[str, list[Path]]:
    places: dict[str, list[Path]] = {}
    for path in folder.rglob("*"):
        task.check()
        places.setdefault(path.name, []).append(path)
    return places


def _candidates(media: Media, places: dict[str, list[Path]]) -> list[Path]:
    if media.kind != "sequence":
        return places.get(media.path.name, [])
    head = media.path.name.replace("%", "#").partition("#")[0]
    folders = {path.parent for name, paths in places.items() if name.startswith(head) for path in paths}
    return [folder / media.path.name for folder in sorted(folders)]


def _holds(path: Path, media: Media, task: Task) -> bool:
    try:
        with open_media(path, decode_options(media.decode)) as source:
            return source.digest(task) == media.content
    except BadInput:
        return False


def _remember(project: Project, media: Media, stamp: str) -> None:
    """A copied or touched file is read once. In a project that cannot be written, it is read each time."""
    with suppress(StorageError):
        relink(project, media.id, media.path, stamp)
