"""What dropped files and folders stand for: frames become a sequence, and other folders their contents."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from core.errors import BadInput
from core.media.decoder import MEDIA_SUFFIXES
from core.media.files import reading
from core.media.naming import PICTURE_SUFFIXES, sequence_files
from core.project.board import natural_order
from core.spec.read import SPEC_SUFFIXES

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


def _opened_out(path: Path) -> list[Path]:
    with reading(path):
        if not path.is_dir():
            return [path]
        inside = [each for each in path.iterdir() if not each.name.startswith(".")]
        if _is_sequence(path):
            return [
                path,
                *(
                    each
                    for each in inside
                    if each.stem.lower() in _BRIEF_NAMES and each.suffix.lower() in SPEC_SUFFIXES
                ),
            ]
        files = [
            each
            for each in inside
            if each.is_file() and each.suffix.lower() in (*MEDIA_SUFFIXES, *SPEC_SUFFIXES)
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
