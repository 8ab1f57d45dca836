"""What dropped files and folders stand for: frames become a sequence, and other folders their contents."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from core.errors import BadInput
from core.media.decoder import MEDIA_SUFFIXES
from core.media.disk.files import reading
from core.media.disk.naming import PICTURE_SUFFIXES, sequence_files
from core.project.shots.listing import natural_order
from core.spec.read import BRIEF_SUFFIXES
from core.task import Task

MOST_FILES = 500_000

# sh010.1001.png and sh010_1001.exr are frames. take_0001.png may as well be a still, so it stays one.
_FRAME = re.compile(
    r"(?P<head>.*\.|.*[_-](?=\d+\.(?:exr|dpx)$))(?P<number>\d+)(?P<tail>\.\w+)", re.IGNORECASE
)
# Other text among frames is a renderer's log or sidecar.
_BRIEF_NAMES = ("brief", "spec")


def gather(paths: Sequence[Path]) -> tuple[list[Path], list[str]]:
    """The renders and briefs, in natural order; and what was wrong with the rest."""
    found: list[Path] = []
    problems = []
    for path in paths:
        try:
            found += _opened_out(path)
        except BadInput as error:
            problems.append(str(error))
    return sorted(
        with_frames_joined(dict.fromkeys(found)), key=lambda path: natural_order(path.stem)
    ), problems


def everything_under(folder: Path, task: Task) -> tuple[list[Path], list[str]]:
    """The renders and briefs in a folder and all below it; and the folders that could not be read."""
    found: list[Path] = []
    problems, waiting, files = [], [folder], 0
    while waiting:
        task.check()
        here = waiting.pop()
        try:
            with reading(here):
                inside = _visible_in(here)
                waiting += [each for each in inside if each.is_dir() and not each.is_symlink()]
        except BadInput as error:
            if here == folder:
                raise
            problems.append(str(error))
            continue
        if (files := files + len(inside)) > MOST_FILES:
            raise BadInput(f"{folder} holds over {MOST_FILES:,} files. Choose a folder further down.")
        usable = [
            each
            for each in inside
            if each.suffix.lower() in (*MEDIA_SUFFIXES, *BRIEF_SUFFIXES) and not each.is_dir()
        ]
        joined = list(with_frames_joined(usable))
        # Frames named like stills, such as 0001.png, are a sequence only in a folder of their own.
        if here != folder and set(joined) == set(usable) and _is_sequence(here):
            frames = set(sequence_files(here)[1].values())
            joined = [here, *(each for each in usable if each not in frames)]
        found += joined
    return found, problems


def pictures_in(paths: Sequence[Path]) -> tuple[list[Path], list[str]]:
    """Files as they are, and each picture or film in a folder; and the folders that hold none."""
    found, problems = [], []
    for path in paths:
        with reading(path):
            inside = (
                [each for each in _visible_in(path) if each.suffix.lower() in MEDIA_SUFFIXES]
                if path.is_dir()
                else [path]
            )
        found += sorted(inside, key=lambda each: natural_order(each.name))
        problems += (
            [] if inside else [f"{path.name} holds no pictures or films. Choose the folder that they are in."]
        )
    return found, problems


def _visible_in(folder: Path) -> list[Path]:
    return [each for each in folder.iterdir() if not each.name.startswith(".")]


def _opened_out(path: Path) -> list[Path]:
    with reading(path):
        if not path.is_dir():
            return [path]
        inside = _visible_in(path)
        if _is_sequence(path):
            return [
                path,
                *(
                    each
                    for each in inside
                    if each.stem.lower() in _BRIEF_NAMES and each.suffix.lower() in BRIEF_SUFFIXES
                ),
            ]
        files = [
            each
            for each in inside
            if each.is_file() and each.suffix.lower() in (*MEDIA_SUFFIXES, *BRIEF_SUFFIXES)
        ]
        sequences = [each for each in inside if each.is_dir() and _is_sequence(each)]
    if not files and not sequences:
        raise BadInput(f"{path.name} holds no renders or briefs. Choose the folder that they are in.")
    return files + sequences


def _is_sequence(folder: Path) -> bool:
    try:
        return _run_together(sequence_files(folder)[1].keys())
    except BadInput:
        return False


def with_frames_joined(paths: Collection[Path]) -> Iterator[Path]:
    frames: dict[tuple[Path, str, str], dict[int, tuple[int, Path]]] = defaultdict(dict)
    for path in paths:
        parts = _FRAME.fullmatch(path.name)
        if parts and path.suffix.lower() in PICTURE_SUFFIXES:
            frames[path.parent, parts["head"], parts["tail"]][int(parts["number"])] = (
                len(parts["number"]),
                path,
            )
        else:
            yield path
    for (folder, head, tail), numbered in frames.items():
        if _run_together(numbered.keys()):
            yield folder / f"{head}{'#' * min(numbered.values())[0]}{tail}"
        else:
            yield from (path for _, path in numbered.values())


def _run_together(numbers: Collection[int]) -> bool:
    """Frames, even on twos or with gaps, do. sh010 and sh020 do not."""
    return sum(number + 1 in numbers or number + 2 in numbers for number in numbers) >= len(numbers) / 3 > 0
