"""The one rule for which shot a file joins, whether it is dropped, imported, watched or given by name."""

import re
import unicodedata
from pathlib import Path

from core.media.disk.naming import media_name
from core.project.records import Shot
from core.project.shots.listing import list_shots
from core.project.storage.store import Project

_VERSION_MARK = re.compile(r"[\s._-]+v\d+(?![^\s._-])", re.IGNORECASE)
_BARE_VERSION = re.compile(r"v(?:ersion)?[ _]?\d+", re.IGNORECASE)


def shot_name_for(path: Path) -> str:
    """Return a file's name without its extension, frame numbers or a mark such as `_v003`."""
    name = media_name(path)
    return _VERSION_MARK.sub("", name).strip() or name


def shot_name_in_folders(path: Path) -> str:
    """Return the shot's name for a file in a tree of folders, where sh010/v003.mov belongs to sh010."""
    named = (each for each in (path, *path.parents) if not _BARE_VERSION.fullmatch(media_name(each)))
    return shot_name_for(next(named, path))


class ShotIndex:
    """A project's shots as they stand now, by their own names and then by the names of their versions' files.

    The files' names are how a render still finds its shot after the shot has been renamed.
    """

    def __init__(self, project: Project) -> None:
        shots = list_shots(project)
        self._shots = {
            _folded(name): shot
            for shot in shots
            for version in shot.versions
            for name in (shot_name_in_folders(version.media.path), _file_key(version.media.path))
        } | {_folded(shot.name): shot for shot in shots}

    def named(self, name: str) -> Shot | None:
        return self._shots.get(_folded(name))

    def shot_of(self, path: Path) -> Shot | None:
        """Return the shot that a file joins, or None if the file would start a new one."""
        return self.named(shot_name_for(path)) or self.named(_file_key(path))

    def name_for(self, path: Path) -> str:
        """Return the name of the shot that a file joins or starts."""
        shot = self.shot_of(path)
        return shot.name if shot else shot_name_for(path)


def _file_key(path: Path) -> str:
    """Return a file's shot name. Any shot may have a v003.mov, so such a name counts only in its folder."""
    name = shot_name_for(path)
    return str(path.resolve().parent / name) if _BARE_VERSION.fullmatch(name) else name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip()).casefold()
