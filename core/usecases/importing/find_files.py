"""Finding the renders and briefs among files and folders. Numbered frames become one sequence."""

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
_USABLE = (*MEDIA_SUFFIXES, *BRIEF_SUFFIXES)

# sh010.1001.png and sh010_1001.exr are frames, but take_0001.png could be a still, so it is left as one.
_FRAME = re.compile(
    r"(?P<head>.*\.|.*[_-](?=\d+\.(?:exr|dpx)$))(?P<number>\d+)(?P<tail>\.\w+)", re.IGNORECASE
)
# Among frames, only text with these names is a brief. The rest is a renderer's logs and sidecars.
_BRIEF_NAMES = ("brief", "spec")


def renders_and_briefs(paths: Sequence[Path]) -> tuple[list[Path], list[str]]:
    """Return the renders and briefs among these paths in natural order, and what was wrong with the rest."""
    found: list[Path] = []
    problems = []
    for path in paths:
        try:
            found += _contents_of(path)
        except BadInput as error:
            problems.append(str(error))
    joined = with_frames_joined(dict.fromkeys(found))
    return sorted(joined, key=lambda path: natural_order(path.stem)), problems


def everything_under(folder: Path, task: Task) -> tuple[list[Path], list[str]]:
    """Return the renders and briefs at any depth in a folder, and why any subfolder could not be read."""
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
        usable = [each for each in _with_suffix(inside, _USABLE) if not each.is_dir()]
        joined = list(with_frames_joined(usable))
        # Frames named like stills, such as 0001.png, are a sequence only in a folder of their own.
        if here != folder and set(joined) == set(usable) and _is_sequence(here):
            frames = set(sequence_files(here)[1].values())
            joined = [here, *(each for each in usable if each not in frames)]
        found += joined
    return found, problems


def pictures_in(paths: Sequence[Path]) -> tuple[list[Path], list[str]]:
    """Return these files and the pictures and films in these folders, and a problem for each empty folder."""
    found, problems = [], []
    for path in paths:
        with reading(path):
            inside = _with_suffix(_visible_in(path), MEDIA_SUFFIXES) if path.is_dir() else [path]
        found += sorted(inside, key=lambda each: natural_order(each.name))
        if not inside:
            problems.append(f"{path.name} holds no pictures or films. Choose the folder that they are in.")
    return found, problems


def _visible_in(folder: Path) -> list[Path]:
    return [each for each in folder.iterdir() if not each.name.startswith(".")]


def _with_suffix(paths: Sequence[Path], suffixes: Collection[str]) -> list[Path]:
    return [path for path in paths if path.suffix.lower() in suffixes]


def _contents_of(path: Path) -> list[Path]:
    with reading(path):
        if not path.is_dir():
            return [path]
        inside = _visible_in(path)
        if _is_sequence(path):
            texts = _with_suffix(inside, BRIEF_SUFFIXES)
            return [path, *(each for each in texts if each.stem.lower() in _BRIEF_NAMES)]
        files = [each for each in _with_suffix(inside, _USABLE) if each.is_file()]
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
    """Yield the paths, with each run of numbered frames replaced by one pattern such as sh010.####.exr."""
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
    """Return whether numbers are close enough to be frames, even on twos. Shots 10 and 20 are not."""
    return sum(number + 1 in numbers or number + 2 in numbers for number in numbers) >= len(numbers) / 3 > 0
