"""The one rule for which shot a file joins, whether it is dropped, imported, watched or given by name."""

import re
from pathlib import Path

from core.media.disk.naming import media_name
from core.project.records import Shot
from core.project.shots.listing import list_shots
from core.project.shots.naming import former_names, name_key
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
    """Finds a project's shots by name. A renamed shot still takes the files that bear its former name.

    With `learn`, a shot also takes files named like any that it holds, so that nobody has to drop each new
    version into it by hand. Commands do not learn: a script's `--shot` applies to that run alone.
    """

    def __init__(self, project: Project, *, learn: bool = False) -> None:
        shots, former = list_shots(project), former_names(project)
        self._shots: dict[str, Shot] = {}
        for shot in shots:
            # Naming a file looks at the disk, so it is only done where it can change the answer.
            for path in (version.media.path for version in shot.versions):
                if shot.id in former and (name := name_key(shot_name_in_folders(path))) in former[shot.id]:
                    self._shots[name] = shot
                if learn:
                    self._shots[name_key(_file_key(path))] = shot
        self._shots |= {name_key(shot.name): shot for shot in shots}

    def named(self, name: str) -> Shot | None:
        return self._shots.get(name_key(name))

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
