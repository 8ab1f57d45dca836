"""Finds the files that make up a sequence, and the name to show for media."""

import re
from pathlib import Path

from core.errors import BadInput
from core.media.disk.files import MediaMissing, reading

PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".avif", ".heic", ".heif", ".gif", ".bmp", ".tga"),
    *(".exr", ".sxr", ".dpx", ".cin", ".hdr", ".tif", ".tiff"),
    *(".psd", ".jp2", ".j2c", ".jxl", ".ppm", ".pgm", ".pfm", ".sgi"),
)
FILM_SUFFIXES = (
    *(".mp4", ".m4v", ".mov", ".mkv", ".webm", ".mxf", ".avi"),
    *(".mpg", ".mpeg", ".ts", ".mts", ".m2ts", ".ogv", ".wmv", ".flv"),
)

_VERSION_MARK = re.compile(r"(^|[^a-z])v$", re.IGNORECASE)  # hero_v003 is a version, not frame 3
_PATTERN = re.compile(
    r"(?P<head>.*?)(?:(?P<marks>#+)|%(?P<digits>\d*)d)(?P<tail>(?:[^#%]|%(?!\d*d))*)", re.DOTALL
)


def is_sequence(path: Path) -> bool:
    with reading(path):
        return path.is_dir() or (bool(_PATTERN.fullmatch(path.name)) and not path.exists())


def media_name(path: Path) -> str:
    """Return the media's name without its extension or a sequence's ####."""
    if path.is_dir():
        return path.resolve().name
    parts = _PATTERN.fullmatch(path.name)
    if parts is None or path.exists():
        return path.stem
    return (parts["head"].rstrip("._- ") + parts["tail"].rpartition(".")[0]).strip("._- ") or path.parent.name


def sequence_files(path: Path) -> tuple[Path, dict[int, Path]]:
    """Return the sequence's pattern, and its files by frame number, in order."""
    folder = path if path.is_dir() else path.parent
    with reading(folder):
        names = sorted(each.name for each in folder.iterdir() if not each.name.startswith("."))
    pattern = _only_sequence(folder, names) if path.is_dir() else path.name
    parts = _PATTERN.fullmatch(pattern)
    assert parts
    padding = len(parts["marks"] or "") or int(parts["digits"] or 1)
    sign = "-?" if parts["head"].endswith((".", "_")) else ""
    member = re.compile(rf"{re.escape(parts['head'])}({sign}[0-9]+)(?i:{re.escape(parts['tail'])})")
    files: dict[int, Path] = {}
    for found in filter(None, map(member.fullmatch, names)):
        if int(found[1]) not in files or len(found[1]) == padding:
            files[int(found[1])] = folder / found[0]
    if not files:
        raise MediaMissing(f"No file matches {path}. Check the folder and the name.")
    return folder / pattern, dict(sorted(files.items()))


def _only_sequence(folder: Path, names: list[str]) -> str:
    """Return the pattern of a folder's one sequence. The frame is whichever number in the names varies."""
    groups: dict[tuple[str, str], list[str]] = {}
    for name in (name for name in names if name.lower().endswith(PICTURE_SUFFIXES)):
        for number in re.finditer("[0-9]+", name):
            head, tail = name[: number.start()], name[number.end() :]
            if not _VERSION_MARK.search(head):
                head = head[:-1] if head.endswith((".-", "_-")) else head  # a frame below zero
                groups.setdefault((head, tail.lower()), []).append(head + "#" * len(number[0]) + tail)
    if not groups:
        raise BadInput(f"{folder} holds no numbered frames. Name its pictures or films one by one.")
    longest = max(map(len, groups.values()))
    rivals = [min(group, key=len) for group in groups.values() if len(group) > max(1, longest / 4)]
    if len(rivals) > 1:
        raise BadInput(f"{folder} holds more than one sequence. Name one of: {', '.join(rivals[:8])}.")
    if rivals:
        return rivals[0]
    if sum(name.lower().endswith(PICTURE_SUFFIXES) for name in names) > 1:
        raise BadInput(f"{folder} holds separate pictures, not numbered frames. Name them one by one.")
    return list(groups.values())[-1][0]
