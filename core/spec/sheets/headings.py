"""Finding a shot list's header, which may lie under a title and take two rows, and naming its columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import zip_longest

from core.media.names.words import meaning_of, words_in
from core.spec.words import key, tidy

_HEADER_WITHIN = 50
# The headings that are recognised for each kind of column. An earlier heading wins over a later one.
_HEADINGS = {
    "shot": "shot, shot name, shot code, shot id, shot no, shot number, shots, code, name, folder path, "
    "entity, link, parent",
    "file": "file, file name, filename, file path, path, render, media, movie, path to movie, path to frames",
    "frames_file": "path to frames",  # ShotGrid's, for a version that has no movie.
    "maker": "maker, artist, assigned to, assignee, author, made by, artist name",
    "brief": "brief, spec, brief file, spec file",
    "version": "version, ver, v, version no, version number, version name",
    "episode": "episode, episode name, episode code, episode no, episode number, ep, épisode",
    "sequence": "sequence, sequence name, sequence code, sequence no, sequence number, shot sequence, seq, "
    "sq, séquence, scene, scene no, scene number, reel",
    "task": "task, task name, task type, pipeline step, step, department, dept, discipline",
    "assignee": "assigned to, assignee, assignees, assigned, assignations, artist, artists, "
    "artist name, owner",
    "due": "due, due date, date due, due on, due by, deadline, delivery date, end date",
    "cut_in": "cut in, frame in, first frame, start frame, frame start, tc in, timecode in, record in, "
    "rec in, in, cut start",
    "cut_out": "cut out, frame out, last frame, end frame, frame end, tc out, timecode out, record out, "
    "rec out, out, cut end",
    "duration": "cut duration, cut length, frames, nb frames, frame count, duration, length",
    "cut_order": "cut order, edit order, cut index",
    "cut": "cut range, frame range",
}
_KINDS = {kind: headings.split(", ") for kind, headings in _HEADINGS.items()}
_KNOWN = {heading for headings in _KINDS.values() for heading in headings}
_LINKS = {"entity", "link", "parent"}
# Beside one of these, a Duration is how long the work takes, and not how long the shot is.
_OF_A_SCHEDULE = {"start date", "estimation", "bid", "bid days"}
# ShotGrid's field codes begin with sg_, and people add the unit, as in "Cut in (frames)".
_TRIMMINGS = re.compile(r"^sg | (?:frames?|f|fr|tc|timecode)$")


@dataclass(frozen=True)
class Header:
    labels: tuple[str, ...]
    last_row: int

    @cached_property
    def headings(self) -> list[str]:
        return list(map(_heading, self.labels))

    @cached_property
    def columns(self) -> dict[str, list[int]]:
        """Return the places of each kind of column. There are several where a heading is repeated."""
        present = set(self.headings)
        if present & _OF_A_SCHEDULE:
            present -= {"duration", "length"}
        return {
            kind: [place for place, each in enumerate(self.headings) if each == found]
            for kind, headings in _KINDS.items()
            if (found := next((each for each in headings if each in present), None))
        }


def find_header(rows: Sequence[Sequence[str]]) -> Header | None:
    """Return the header that names most columns, since a title above it may read "Shots"."""
    top = rows[:_HEADER_WITHIN]
    of_one_row = [Header(tuple(map(tidy, cells)), place) for place, cells in enumerate(top)]
    of_two_rows = [Header(_joined(top[place - 1], top[place]), place) for place in range(1, len(top))]
    best = None
    for headers in (of_one_row, of_two_rows):
        named = (each for each in headers if "shot" in each.columns)
        found = max(named, key=lambda each: (len(each.columns), sum(map(bool, each.labels))), default=None)
        if found and (best is None or len(found.columns) > len(best.columns)):
            best = found
    return best and _with_tasks_named(best, rows[best.last_row + 1 :])


def _with_tasks_named(header: Header, rows: Sequence[Sequence[str]]) -> Header:
    """In a tracker's list of tasks, Name is the task's, and the shot is what the task is linked to."""
    place = header.columns["shot"][0]
    if header.headings[place] != "name" or _LINKS.isdisjoint(header.headings):
        return header
    names = [words_in(row[place]) for row in rows if any(row[place : place + 1])]
    if 2 * sum(any(meaning_of(word) == "task" for word in name[:1]) for name in names) <= len(names):
        return header
    return replace(header, labels=(*header.labels[:place], "Task name", *header.labels[place + 1 :]))


def _joined(upper: Sequence[str], lower: Sequence[str]) -> tuple[str, ...]:
    """Join two rows into one of labels, so that Cut over In and Out gives Cut In and Cut Out."""
    labels, group = [], ""
    for above, below in zip_longest(map(tidy, upper), map(tidy, lower), fillvalue=""):
        group = above or group
        both = tidy(f"{group} {below}")
        if below in ("", above):
            labels.append(above)
        else:
            labels.append(below if _heading(both) not in _KNOWN and _heading(below) in _KNOWN else both)
    return tuple(labels)


@lru_cache(maxsize=1024)
def _heading(label: str) -> str:
    words = key(label)
    return words if words in _KNOWN else _TRIMMINGS.sub("", words)
