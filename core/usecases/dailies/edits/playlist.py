"""Making a playlist from an edit. Whatever cannot be played as the editor cut it is said in a notice."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path, PureWindowsPath

from core.errors import BadInput
from core.media.disk.files import reading
from core.media.names.marks import split_at_mark
from core.project.records import Shot
from core.project.shots.listing import list_shots
from core.project.storage.store import Project
from core.text.decoding import decode_text
from core.usecases.dailies.edits.edl import read_edl
from core.usecases.dailies.edits.frames import frames_used, speed_of
from core.usecases.dailies.edits.model import Edit, EditClip
from core.usecases.dailies.edits.shots import ShotsByClipName, bare_name
from core.usecases.dailies.model import Playlist, PlaylistItem, a_few
from core.usecases.originals.copies import media_info

_LARGEST_MB, _MOST_CLIPS, _MOST_HOURS = 20, 5000, 24

_UNKNOWN = "Left out, because no shot with a version has that name: {}."
_AMBIGUOUS = "Left out, because several shots have that name: {}."
_LATEST_TASK = "The edit names no task, so the one with the latest version plays: {}."
_OTHER_VERSION = "The edit names another version, and the newest plays in its place: {}."
_WHOLE = "Played whole, because the edit's frames are not in the version: {}."
_SHORT = "The version ends before the edit cuts away from it: {}."
_RETIMED = "Played forwards at normal speed, though the edit retimes it: {}."


def edit_playlist(project: Project, path: Path) -> Playlist:
    """Return the newest version of each shot in an edit, trimmed as it is there. Gaps are closed up."""
    edit = _read_edit(path)
    shots = ShotsByClipName(project, (shot for shot in list_shots(project) if shot.versions))
    remarks: dict[str, list[str]] = defaultdict(list)
    known = [(clip, shot) for clip in edit.clips if (shot := _shot_for(clip, shots, remarks))]
    if not known:
        raise BadInput(
            f"No clip in {path.name} is named after one shot that has a version. It names "
            f"{a_few([_called(clip) for clip in edit.clips])}. Name the clips after the shots or their files."
        )
    shown = _visible(known)
    if sum(clip.length for clip, _ in shown) > _MOST_HOURS * 3600:
        raise BadInput(f"{path.name} lasts over {_MOST_HOURS} hours. Export one reel at a time.")
    info_of, items = cache(lambda media: media_info(project, media)), []
    for clip, shot in shown:
        version = shot.versions[-1]
        info, item = info_of(version.media), PlaylistItem(shot, version)
        numbers = {split_at_mark(PureWindowsPath(name).name).number for name in clip.names} - {None}
        if numbers and version.number not in numbers:
            remarks[_OTHER_VERSION].append(f"{shot.name} {version.label}")
        if not info.rate or info.first_frame == info.last_frame:
            item = replace(item, held=clip.length)
        elif used := frames_used(clip, info):
            item = replace(item, first=used[0], last=min(used[1], info.last_frame))
            remarks[_SHORT] += [shot.name] * (used[1] > info.last_frame)
            remarks[_RETIMED] += [shot.name] * (speed_of(clip, info) != 1)
        else:
            remarks[_WHOLE].append(shot.name)
        items.append(item)
    notices = [sentence.format(a_few(names)) for sentence, names in remarks.items() if names]
    notices += ["Dissolves and wipes play as cuts."] * edit.has_transitions
    return Playlist(edit.title or path.stem, tuple(items), tuple(notices))


def _read_edit(path: Path) -> Edit:
    with reading(path):
        if path.stat().st_size > _LARGEST_MB * 1024 * 1024:
            raise BadInput(f"{path.name} is over {_LARGEST_MB} MB. Export one reel, as OTIO or an EDL.")
        text = decode_text(path.read_bytes(), path.name).lstrip("\ufeff \r\n\t")
    if text.startswith("{"):
        from core.usecases.dailies.edits.otio import read_otio  # Its library is slow to import.

        edit = read_otio(text, path.name)
    else:
        edit = read_edl(text)
    if not edit.clips:
        raise BadInput(f"{path.name} has no picture clips. Export the edit as OTIO or as a CMX 3600 EDL.")
    if len(edit.clips) > _MOST_CLIPS:
        raise BadInput(f"{path.name} has over {_MOST_CLIPS:,} clips. Export one reel at a time.")
    return edit


def _shot_for(clip: EditClip, shots: ShotsByClipName, remarks: dict[str, list[str]]) -> Shot | None:
    found = shots.find(clip.names)
    if len({(bare_name(each.name), each.details.place) for each in found}) != 1:
        remarks[_AMBIGUOUS if found else _UNKNOWN].append(_called(clip))
        return None
    shot = max(found, key=lambda each: each.versions[-1].at)
    remarks[_LATEST_TASK] += [shot.name] * (len(found) > 1)
    return shot


def _visible(clips: Sequence[tuple[EditClip, Shot]]) -> list[tuple[EditClip, Shot]]:
    """Return the parts of the clips that no later one covers, in the order in which they play."""
    shown: list[tuple[EditClip, Shot]] = []
    for top, its_shot in clips:
        first = bisect_right(shown, top.start, key=lambda each: each[0].end)
        stop = bisect_left(shown, top.end, key=lambda each: each[0].start)
        left = [(part, shot) for clip, shot in shown[first:stop] for part in _beside(clip, top)]
        shown[first:stop] = sorted([*left, (top, its_shot)], key=lambda each: each[0].start)
    return shown


def _beside(clip: EditClip, top: EditClip) -> Iterator[EditClip]:
    """Yield what shows of a clip before and after another that lies on top of it."""
    if clip.start < top.start:
        yield replace(clip, length=top.start - clip.start, partly_hidden=True)
    if top.end < clip.end:
        skipped = clip.skipped + top.end - clip.start
        yield replace(clip, start=top.end, length=clip.end - top.end, skipped=skipped, partly_hidden=True)


def _called(clip: EditClip) -> str:
    return PureWindowsPath(clip.names[0]).name if clip.names else "a clip with no name"
