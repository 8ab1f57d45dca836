"""Bringing stills, sequences and films into a project."""

import re
from pathlib import Path

from core.media.decoder import open_media
from core.media.disk.files import MediaChanged
from core.media.disk.naming import media_name
from core.media.disk.writing import wait_until_written
from core.media.evidence.measure import measure
from core.media.judged import ReviewPicture
from core.media.options import DecodeOptions
from core.media.source import OpenMedia
from core.project.records import Media, Version
from core.project.shots import versions
from core.project.shots.listing import get_media, get_version, list_shots
from core.project.shots.versions import ReadOriginal
from core.project.storage.store import Project
from core.task import Task
from core.usecases.originals.copies import keep_playable_copy
from core.usecases.originals.files import decode_options, decode_text, opened, stamp_of

THUMBNAIL_SIDE = 256

_VERSION_MARK = re.compile(r"[\s._-]+v\d+(?![^\s._-])", re.IGNORECASE)


def shot_name_for(path: Path) -> str:
    """A file's name less any `_v003`."""
    name = media_name(path)
    return _VERSION_MARK.sub("", name).strip() or name


def add_version(
    project: Project,
    path: Path,
    task: Task,
    *,
    shot: str | None = None,
    maker: str = "",
    options: DecodeOptions | None = None,
) -> Version:
    """Waits for a file that is still being written. `shot` is a name; the shot is made if there is none."""
    intake = take_in(path, options or DecodeOptions(), task.part(0, 0.5))
    version = versions.add_version(project, shot_name_for(path) if shot is None else shot, intake, maker)
    if options is not None and version.media.decode != intake.decode:
        versions.override_decode(project, version.id, intake, maker)
        version = get_version(project, version.id)
    keep_playable_copy(project, version.media, task.part(0.5, 1))
    return version


def add_overwritten(project: Project, version_id: str, task: Task, *, maker: str = "") -> Version:
    """Add what now lies in a version's place as its shot's next version, read the same way."""
    old = get_version(project, version_id)
    (shot,) = list_shots(project, [old.shot_id])
    options = decode_options(old.media.decode)
    return add_version(project, old.media.path, task, shot=shot.name, maker=maker, options=options)


def add_reference(project: Project, shot_id: str, path: Path, task: Task, *, by: str = "") -> Media:
    intake = take_in(path, DecodeOptions(), task.part(0, 0.5))
    media = get_media(project, versions.add_reference(project, shot_id, intake, by))
    keep_playable_copy(project, media, task.part(0.5, 1))
    return media


def override_decode(
    project: Project, media_id: str, options: DecodeOptions, task: Task, *, by: str = ""
) -> None:
    """Read a version or a reference differently from now on. Its earlier verdicts stay as they were."""
    media = get_media(project, media_id)
    if decode_text(options) == media.decode:
        return
    with opened(media, options, task.part(0, 0.5)) as source:
        intake = _intake(source, media.content, media.stamp, task)
    versions.override_decode(project, media_id, intake, by)
    keep_playable_copy(project, get_media(project, media_id), task.part(0.5, 1))


def take_in(path: Path, options: DecodeOptions, task: Task) -> ReadOriginal:
    while True:
        wait_until_written(path, task)
        try:
            stamp = stamp_of(path)
            with open_media(path, options) as source:
                return _intake(source, source.digest(task), stamp, task)
        except MediaChanged:
            task.check()  # its writer had only paused


def _intake(source: OpenMedia, content: str, stamp: str, task: Task) -> ReadOriginal:
    info = source.info
    frame = source.frame(info.numbers[len(info.numbers) // 2], task)
    pixels = frame.pixels().within()
    seconds = None if info.kind == "still" else info.time_of(frame.number)
    return ReadOriginal(
        path=source.path,
        content=content,
        stamp=stamp,
        decode=decode_text(source.options),
        info=info,
        thumbnail=pixels.within(THUMBNAIL_SIDE).jpeg(85),
        poster=ReviewPicture.of(frame.number, seconds, pixels, measure(info, frame)),
    )
