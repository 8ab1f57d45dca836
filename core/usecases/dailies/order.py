"""The order in which shots are cut."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from core.project.records import Shot
from core.project.shots.details import set_details_in
from core.project.shots.listing import natural_order
from core.project.storage.store import Db, Project
from core.usecases.dailies.edits.shots import bare_name
from core.usecases.dailies.model import Playlist


def in_cut_order(shots: Iterable[Shot]) -> list[Shot]:
    """Return the shots sequence by sequence, with those that have no sequence last."""

    def place(shot: Shot) -> tuple[bool, list[tuple[int, str]]]:
        return not shot.details.place, natural_order(shot.details.place)

    by_name = sorted(shots, key=lambda shot: (place(shot), natural_order(shot.name)))
    return [shot for _, sequence in groupby(by_name, place) for shot in _within_a_sequence(list(sequence))]


def keep_cut_order(project: Project, playlist: Playlist, by: str) -> None:
    """Number the playlist's shots in the order in which each first plays."""

    def keep(db: Db) -> None:
        for number, shot_id in enumerate(dict.fromkeys(item.shot.id for item in playlist.items), 1):
            set_details_in(db, project, shot_id, {"cut_order": str(number)}, by)

    project.write(keep)


def _within_a_sequence(by_name: Sequence[Shot]) -> list[Shot]:
    if not any(shot.details.cut_order for shot in by_name):
        return _along_the_timeline(by_name) or list(by_name)
    # A shot with no number, such as one added since the edit, follows the shot that its name follows.
    numbers, last = {}, ""
    for shot in by_name:
        numbers[shot.id] = last = shot.details.cut_order or last
    return sorted(by_name, key=lambda shot: natural_order(numbers[shot.id]))


def _along_the_timeline(shots: Sequence[Shot]) -> list[Shot]:
    """Order shots by their cut in, or return none if the cuts are each shot's own frames and so overlap."""
    cuts = {shot.id: (_numbers(shot.details.cut_in), _numbers(shot.details.cut_out)) for shot in shots}
    if not all(first and len(first) == len(last or first) for first, last in cuts.values()):
        return []
    ordered = sorted(shots, key=lambda shot: cuts[shot.id][0])
    for before, after in pairwise(ordered):
        (start, end), (following, _) = cuts[before.id], cuts[after.id]
        # Frame numbers with no end say too little, since handles alone make them differ.
        overlap = start == following or following < end or not (end or len(start) > 1)
        if overlap and bare_name(before.name) != bare_name(after.name):
            return []
    return ordered


def _numbers(written: str) -> list[int]:
    """Return a frame number or a timecode in a form that sorts, or nothing if it is neither."""
    if not re.fullmatch(r"[0-9]{1,9}|[0-9]{1,2}(?:[:;.][0-9]{2,3}){3}", written):
        return []
    return [int(each) for each in re.split(r"\D", written)]
