"""The order in which shots are cut."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from core.project.records import Shot
from core.project.shots.details import set_details_in
from core.project.shots.listing import natural_order, shots_in
from core.project.storage.store import Db, Project
from core.usecases.dailies.edits.shots import bare_name
from core.usecases.dailies.model import Playlist


def in_cut_order(shots: Iterable[Shot]) -> list[Shot]:
    """Return the shots sequence by sequence, with those that have no sequence last."""
    by_name = sorted(shots, key=lambda shot: (_place(shot), natural_order(shot.name)))
    return [shot for _, sequence in groupby(by_name, _place) for shot in _within_a_sequence(list(sequence))]


def keep_cut_order(project: Project, playlist: Playlist, by: str) -> None:
    """Give the playlist's shots the order in which each first plays, with their other tasks beside them.

    They share out the places that they had, so the other shots of their sequences stay where they are.
    """
    played = {each: rank for rank, each in enumerate(dict.fromkeys(item.shot.id for item in playlist.items))}

    def rank(shot: Shot) -> int:
        return played.get(shot.id, len(played))

    def reordered(sequence: Iterable[Shot]) -> list[Shot]:
        tasks = [sorted(each, key=rank) for each in tasks_of_each(sequence).values()]
        moved = sorted((each for each in tasks if each[0].id in played), key=lambda each: rank(each[0]))
        following = iter(moved)
        placed = (next(following) if each[0].id in played else each for each in tasks)
        return [shot for each in placed for shot in each] if moved else []

    def keep(db: Db) -> None:
        for _, sequence in groupby(in_cut_order(shots_in(db, project, None)), _place):
            for number, shot in enumerate(reordered(sequence), 1):
                set_details_in(db, project, shot.id, {"cut_order": str(number)}, by)

    project.write(keep)


def tasks_of_each(shots: Iterable[Shot]) -> dict[str, list[Shot]]:
    """Group the tasks of one shot, such as sh010_anim and sh010_comp, under the name that they share."""
    tasks: dict[str, list[Shot]] = {}
    for shot in shots:
        tasks.setdefault(bare_name(shot.name), []).append(shot)
    return tasks


def _place(shot: Shot) -> tuple[bool, list[tuple[int, str]]]:
    return not shot.details.place, natural_order(shot.details.place)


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
