"""Finds a comment table's header, and what each of its columns holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.spec.words import key

Rows = Sequence[Sequence[str]]

_HEADER_WITHIN = 30
# The headings that are recognised for each kind of column. An earlier heading wins over a later one.
_HEADINGS = {
    "text": "comment, comments, comment text, note, notes, note text, marker notes, marker note, "
    "marker comment, feedback, client notes, client note, client comments, client feedback, review notes, "
    "body, last comment, message, text, change, changes, request, issue, remarks, content, description, "
    "kommentar, commentaire, comentario, beschreibung",
    "title": "marker name, marker, subject, title, markenname, nom du marqueur",
    "time": "timecode in, record in, rec in, tc in, in tc, start timecode, timecode start, start tc, "
    "timecode, time code, tc, timecode smpte, timecode source in, timecode source, in, in point, time in, "
    "start, start time, from, source in, video time, marker position, position, timestamp, time stamp, time, "
    "seconds, secs, at, when, zeit, temps, tiempo, entrée",
    "until": "timecode out, record out, rec out, tc out, out tc, end timecode, timecode end, end tc, "
    "timecode source out, out, out point, time out, end, end time, to, source out, sortie",
    "frame": "frame, frame number, frame no, frame in, in frame, start frame, first frame, frame start, "
    "frame range, frames",
    "last frame": "frame out, out frame, end frame, last frame, frame end",
    "length": "duration, record duration, length, dauer, durée",
    "by": "commenter, commenter name, author, author name, comment author, last comment author, reviewer, "
    "username, user name, user, created by, creator, commented by, by, who, person, full name, name, from",
    "reply": "reply, replies, is reply, reply text",
    "replier": "replier, replied by, reply author",
    "id": "comment id, id",
    "parent": "parent id, parent comment id, reply to, in reply to, parent",
    "state": "resolved, is resolved, completed, complete, is complete, task completed, done, state, status",
    "shot": "shot, shot name, shot number, shot code, entity name, entity, links, link, item name, item, "
    "file name, filename, file, shot id, shot no, shots, clip, clip name, asset, asset name, video name, "
    "video title",
    "task": "task, task name, task type, step, pipeline step, department",
    "version": "video version, version, version number, revision",
    "colour": "color, colour, marker color, marker type, time format",
    "stop line": "stop line",
}
_UNIT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass(frozen=True)
class TableHeader:
    row: int
    cells: Sequence[str]
    columns: dict[str, list[int]]  # For each kind, the columns that could hold it, the likeliest first.


def header_in(rows: Rows) -> TableHeader | None:
    """Return the row that names most columns. It names the comments, and at least one thing more."""
    headers = [
        TableHeader(place, cells, _columns(cells)) for place, cells in enumerate(rows[:_HEADER_WITHIN])
    ]
    named = [each for each in headers if len(each.columns) > 1 and {"text", "title"} & set(each.columns)]
    return max(named, key=lambda each: len(each.columns), default=None)


def _columns(cells: Sequence[str]) -> dict[str, list[int]]:
    keys = [key(_UNIT.sub("", each[:60]).replace("#", " number")) for each in cells]
    columns = {
        kind: [keys.index(each) for each in headings.split(", ") if each in keys]
        for kind, headings in _HEADINGS.items()
    }
    # In an editor's list, which has colours or types, Name is the marker's and not a person's.
    if "name" in keys and (columns["colour"] or columns["length"]) and not columns["title"]:
        columns["title"] = [keys.index("name")]
        columns["by"].remove(keys.index("name"))
    return {kind: places for kind, places in columns.items() if places}
