"""Finding the shot that an edit's clip is named after."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PureWindowsPath

from core.media.disk.naming import FILM_SUFFIXES, PICTURE_SUFFIXES
from core.media.names.marks import split_at_mark
from core.media.names.words import meaning_of, words_in
from core.project.records import Shot
from core.project.shots.naming import former_names, name_key
from core.project.storage.store import Project

# The frame numbers at the end of a sequence's name, as in .####, .%04d, .[1001-1048] or .1001.
_FRAME_NUMBERS = re.compile(r"[._ ]?(?:#+|%\d*d|\[\d+-\d+\])$|\.\d+$")


class ShotsByClipName:
    """Knows each shot by its names and its files, and also without the task that editors often leave off."""

    def __init__(self, project: Project, shots: Iterable[Shot]) -> None:
        self._exact: dict[str, dict[str, Shot]] = defaultdict(dict)
        self._by_file: dict[str, dict[str, Shot]] = defaultdict(dict)
        self._loose: dict[str, dict[str, Shot]] = defaultdict(dict)
        formerly = former_names(project)
        for shot in shots:
            self._exact[_key(shot.name)][shot.id] = shot
            for name in (
                *formerly.get(shot.id, ()),
                *(_shot_part(each.media.name) for each in shot.versions),
            ):
                self._by_file[_key(name)][shot.id] = shot
            bare, sequence = bare_name(shot.name), _key(shot.details.sequence)
            for key in (bare, f"{sequence} {bare}".strip(), bare.removeprefix(f"{sequence} ")):
                self._loose[key][shot.id] = shot

    def find(self, names: Sequence[str]) -> list[Shot]:
        """Return the shots that fit best. There are several where the names do not tell them apart."""
        parts = [_shot_part(name) for name in names]
        whole = [_key(name) for name in (*names, *parts)]
        tries = (
            (self._exact, whole),
            (self._by_file, whole),
            (self._loose, [bare_name(each) for each in parts]),
        )
        found = (known[key] for known, keys in tries for key in keys if key and key in known)
        return list(next(found, {}).values())


def bare_name(name: str) -> str:
    """Return the form of a name that all of one shot's tasks share, such as sh010 for SH010_comp."""
    kept = [word for word in words_in(name) if meaning_of(word) not in ("task", "format", "proxy")]
    return _key(" ".join(kept) or name)


def _shot_part(name: str) -> str:
    """Return a clip's or a file's name without its folders, extension, frame numbers and version."""
    file = PureWindowsPath(name)  # It splits at both kinds of slash.
    if file.suffix.lower() in (*FILM_SUFFIXES, *PICTURE_SUFFIXES):
        name = _FRAME_NUMBERS.sub("", file.stem)
    return split_at_mark(name).head


def _key(name: str) -> str:
    return " ".join(words_in(name_key(name)))
