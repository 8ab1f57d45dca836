"""Reads a review tool's comment table, an editor's marker table or a home-made sheet, row by row."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from core.ledger.feedback.lists.columns import Rows, TableHeader, header_in
from core.ledger.feedback.lists.markers import RESOLVED, marker_comments, with_reply
from core.ledger.feedback.lists.shots import ShotVersion
from core.ledger.feedback.lookalikes import DATE, HALF_OF_DAY
from core.ledger.feedback.model import Comment, Placement, check_count
from core.ledger.feedback.moments import TIMECODE, lone_moment
from core.ledger.feedback.placing import Placer
from core.media.names.marks import split_at_mark
from core.media.names.words import task_in
from core.spec.sheets.cells import MOST_COLUMNS, split_rows, stated_separator
from core.spec.words import excerpt, key, tidy

MOST_ROWS = 5_000
_YES = {"yes", "y", "true", "1", "x", "✓", "✔"}
_NO = {"", "no", "n", "false", "0", "none", "null", "n/a"}
_CLOSED = {"resolved", "done", "complete", "completed", "closed", "clsd", "fixed", "stale", "dismissed"}
_CLOSED_IN_STOPLINE = {"stopped", "intended", "refused", "lapsed", "suggested"}
_NUMBERS = re.compile(r"-?\d{1,9}(?:[.,]\d{1,20})?(?: ?(?:[-–]|to) ?\d{1,9}(?:[.,]\d{1,3})?)?")
_MARKED_AS_A_REPLY = re.compile(r"(?:\[reply\]|↳) *", re.I)
_NO_MOMENT = re.compile(r"\b(?:dur\w*|length|created|updated|posted|sent|spent|estimate|id|code)\b")
_WALL_CLOCK = re.compile(rf"\d{{4}}-\d\d-\d\d|{DATE},? (?:at )?\d\d?:|\d ?{HALF_OF_DAY}", re.I)


def table_comments(
    text: str, placer: Placer, subject: ShotVersion, *, is_a_sheet: bool
) -> list[Comment] | None:
    """Return None if the text is no table. One that `is_a_sheet` need not have a header that is known."""
    tables = list(_tables(text))
    headed = [(header, rows) for rows in tables if (header := header_in(rows))]
    if not headed and is_a_sheet:
        headed = [(header, rows) for rows in tables if (header := _inferred_header(rows, placer))]
    if not headed:
        return None
    header, rows = max(headed, key=lambda each: (len(each[0].columns), len(each[0].cells)))
    if len(rows) > MOST_ROWS:
        check_count(len(rows))
    above = [" ".join(filter(None, cells)) for cells in rows[: max(0, header.row)]]
    title = [Comment(line, left_out="above the table's header") for line in above if line]
    return title + _Table(header, rows[header.row + 1 :], placer, subject).comments()


def _tables(text: str) -> Iterator[Rows]:
    """Yield the rows as each separator would split them."""
    stated, text = stated_separator(text)
    for separator in stated or [each for each in "\t,;|" if each in text]:
        with suppress(csv.Error):
            rows = split_rows(text, separator, MOST_ROWS)
            yield [[cell.strip() for cell in cells[:MOST_COLUMNS]] for cells in rows]


def _inferred_header(rows: Rows, placer: Placer) -> TableHeader | None:
    """Take the first column of moments, and the wordiest column, of a sheet whose rows are all as wide."""
    filled = [cells for cells in rows if any(cells)][:50]
    if len({len(cells) for cells in filled}) != 1:
        return None
    trial, columns = Placer(placer.info), list(zip(*filled, strict=True))
    timed = [
        place
        for place, cells in enumerate(columns)
        if sum(bool(lone_moment(cell, trial)) for cell in cells) * 2 >= len(cells)
    ]
    worded = [
        place
        for place, cells in enumerate(columns)
        if place not in timed and not _WALL_CLOCK.search(cells[-1])
    ]
    if not (timed and worded):
        return None
    words = max(worded, key=lambda place: sum(map(len, columns[place])))
    placer.say(
        f"The sheet has no headings that are known, so column {timed[0] + 1} is read as the time and column "
        f"{words + 1} as the note."
    )
    row = -1 if lone_moment(filled[0][timed[0]], trial) else rows.index(filled[0])
    return TableHeader(row, [""] * len(columns), {"time": timed[:1], "text": [words]})


class _Table:
    def __init__(self, header: TableHeader, rows: Rows, placer: Placer, subject: ShotVersion) -> None:
        self._header, self._placer, self._subject = header, placer, subject
        self._rows = [cells for cells in rows if any(map(key, cells)) and cells != header.cells]
        self._columns = dict(header.columns)
        # A column headed Time may say when a comment was written, and one headed From may say by whom.
        for kind in ("time", "until"):
            self._columns[kind] = list(islice(filter(self._holds_times, self._columns.get(kind, [])), 1))
        if not (self._columns["time"] or "frame" in self._columns):
            self._columns["time"] = self._unheaded_times()
        self._columns["by"] = [
            each for each in self._columns.get("by", []) if each not in self._columns["time"]
        ]
        # A column headed Item may only count the rows.
        self._columns["shot"] = [
            each for each in self._columns.get("shot", []) if not self._counts_rows(each)
        ]
        # Stopline's own table gives a timecode even to a fix on the whole film, but no frame.
        self._is_stoplines = "stop line" in self._columns
        if self._is_stoplines:
            self._columns["time"] = []
            self._columns["version"] = []
        self._is_an_editors = "title" in self._columns and bool({"colour", "length"} & set(self._columns))
        # Resolve's edit index lists cuts among its markers, and only the markers have a colour.
        coloured = any(self._cell(cells, "colour") for cells in self._rows)
        self._lists_cuts = coloured and self._heading("time") == "record in"
        times = [self._cell(cells, "time") for cells in self._rows]
        # A spreadsheet turns a typed 1:05 into 01:05:00.
        padded = all(each.endswith(":00") for each in times if each.count(":") == 2)
        placer.counts_frames = padded or "ff" in self._heading("time")
        self._largest = max((float(each) for each in times if each.isdecimal()), default=0)

    def comments(self) -> list[Comment]:
        comments: list[Comment] = []
        places: dict[str, int] = {}
        elsewhere = self._subject.reasons_to_leave_out(
            [(self._cell(cells, "shot"), self._cell(cells, "version")) for cells in self._rows], self._placer
        )
        previous = ("", "")
        for cells, other in zip(self._rows, elsewhere, strict=True):
            text, reply, by = self._text(cells), self._cell(cells, "reply"), self._cell(cells, "by")
            answers = reply.casefold() in _YES or self._cell(cells, "parent").casefold() not in _NO
            if marked := _MARKED_AS_A_REPLY.match(text):
                answers, text = True, text[marked.end() :]
            reply = "" if reply.casefold() in _YES | _NO or reply.isdecimal() else reply
            repeats = reply and (not text or (text, self._cell(cells, "time")) == previous)
            if comments and (answers or repeats):
                parent = places.get(self._cell(cells, "parent"), len(comments) - 1)
                by = self._cell(cells, "replier") or by
                comments[parent] = with_reply(comments[parent], by, reply or text, self._placer)
                continue
            previous = text, self._cell(cells, "time")
            places[self._cell(cells, "id") or "none"] = len(comments)
            comments += self._row(cells, text, by, other)
            if reply:
                comments[-1] = with_reply(comments[-1], self._cell(cells, "replier"), reply, self._placer)
        return comments

    def _row(self, cells: Sequence[str], text: str, by: str, other: str) -> list[Comment]:
        filled = list(filter(None, cells))
        if not text and len(filled) == 1 and not lone_moment(filled[0], Placer(self._placer.info)):
            return [Comment(filled[0], left_out="not in the table's column of comments")]
        state = self._cell(cells, "state").casefold()
        closed = state in _YES | _CLOSED or (self._is_stoplines and state in _CLOSED_IN_STOPLINE)
        left_out = other or (RESOLVED if closed else "")
        if self._lists_cuts and not (text or self._cell(cells, "colour")):
            left_out = "a cut, and not a marker"
        title = self._cell(cells, "title")
        # ShotGrid makes up a subject for a note that was given none.
        title = "" if re.search(r"['’]s note on ", title, re.I) else title
        shot, version = self._cell(cells, "shot"), self._cell(cells, "version")
        task = task_in(self._cell(cells, "task"))
        if self._subject.is_routed and shot and task and not (task_in(shot) or split_at_mark(shot).number):
            shot = f"{shot}_{task}"
        locate = None if other else partial(self._placement, cells)
        return marker_comments(
            title,
            Comment(
                text,
                by,
                left_out=left_out,
                about=shot,
                version=version,
                locate=locate,
                is_a_marker=self._is_an_editors,
            ),
        )

    def _text(self, cells: Sequence[str]) -> str:
        places = self._columns.get("text", [])
        # Beside a column of notes, a sheet's Description is of the shot. A marker may use any of them.
        text = self._cell(cells, "text") if "title" in self._columns else self._at(cells, places[0])
        if places and places[0] == len(self._header.cells) - 1:  # A comma in the last column was not quoted.
            text = ", ".join(filter(None, [text, *cells[len(self._header.cells) :]]))
        # Spreadsheets are given an apostrophe before text that would otherwise be a formula.
        return re.sub(r"^'(?=[-=+@])", "", text)

    def _placement(self, cells: Sequence[str], placer: Placer) -> Placement | None:
        if placer.info.kind == "still":
            return None
        found = [
            self._with_end(start, cells, placer, kind, end)
            for kind, end in (("time", "until"), ("frame", "last frame"))
            if (start := self._moment(cells, placer, kind))
        ]
        placed = [each for each in found if not each.problem]
        return next(iter(placed or found), Placement() if self._is_stoplines else None)

    def _with_end(
        self, start: Placement, cells: Sequence[str], placer: Placer, kind: str, end_kind: str
    ) -> Placement:
        if start.frame is None or start.last_frame is not None:
            return start
        length = self._length(cells, placer, kind)
        last = start.frame + length - 1 if length else start.frame
        # An editor's Out is the frame after the last, and comes with a duration. A person's is the last.
        if length is None and (end := self._moment(cells, placer, end_kind, like=kind)):
            if end.frame is not None:
                last = end.frame if end.frame > start.frame + (kind == "time") else start.frame
            elif "outside" in end.problem and re.search("[1-9]", self._cell(cells, end_kind)):
                last = placer.info.last_frame
        return placer.between(start.moment, start.frame, last)

    def _length(self, cells: Sequence[str], placer: Placer, kind: str) -> int | None:
        """Return the duration in frames, if it is certain to be written in frames or as a timecode."""
        written, rate = self._cell(cells, "length"), placer.rate
        if re.fullmatch(TIMECODE, written):
            hours, minutes, seconds, frames = map(int, re.split(r"\D", written))
            return ((hours * 60 + minutes) * 60 + seconds) * round(rate) + frames
        if not re.fullmatch(r"\d{1,9}(?:\.\d{1,9})?", written):
            return None
        if re.search(r"\b(?:s|secs?|seconds)\b", self._heading("length")):
            return round(float(written) * rate)
        in_frames = kind == "frame" or re.fullmatch(TIMECODE, self._cell(cells, "time"))
        return int(written) if in_frames and written.isdecimal() else None

    def _moment(self, cells: Sequence[str], placer: Placer, kind: str, like: str = "") -> Placement | None:
        written = tidy(self._cell(cells, kind)).strip("[]()@~ ")
        if not re.search(r"\d", written):
            return None
        heading = self._heading(like or kind)
        if _NUMBERS.fullmatch(written):
            written = re.sub(r"(?<=[.,]\d{3})\d+", "", written)
            if "frame" in heading:
                written = f"frame {written.removesuffix('.0')}"
            elif re.search(r"\b(?:ms|milliseconds)\b", heading) and written.isdecimal():
                written = f"{int(written) / 1000:.3f} s"
            elif re.search(r"\b(?:s|secs?|seconds|time|timestamp)\b", heading) or "." in written:
                written += " s"
            elif self._largest > (placer.info.duration or 0) + 1:
                written = f"frame {written}"
            else:
                problem = f"{written} could be a frame or a second. Head its column Frame or Seconds."
                return Placement(problem=problem, written=written)
        problem = f"{excerpt(written)} is not one moment. Write 48, 2.5s, 0:03-0:05 or 01:00:02:00."
        return lone_moment(written, placer) or Placement(problem=problem, written=written)

    def _counts_rows(self, place: int) -> bool:
        is_an_item = key(self._header.cells[place]) == "item"
        return is_an_item and all(
            re.fullmatch(r"(?:[1-9][\d.]*)?", self._at(each, place)) for each in self._rows
        )

    def _holds_times(self, place: int) -> bool:
        cells = [cell for each in self._rows if re.search(r"\d", cell := self._at(each, place)[:60])]
        if not cells or all(map(_WALL_CLOCK.search, cells)):
            return False
        # Beside a date, a time is of the day unless it fits the film.
        dated = [key(each) for each in self._header.cells[max(0, place - 1) : place + 1]] == ["date", "time"]
        return not dated or self._mostly_fit(cells)

    def _unheaded_times(self) -> list[int]:
        """Return the first column of moments under a heading that is not known, if there is one."""
        known = {place for places in self._header.columns.values() for place in places}
        for place, heading in enumerate(self._header.cells):
            cells = [cell for each in self._rows if (cell := self._at(each, place)[:60])]
            if place not in known and not _NO_MOMENT.search(key(heading)) and self._mostly_fit(cells):
                self._placer.say(f"The column {excerpt(heading)} is read as the time.")
                return [place]
        return []

    def _mostly_fit(self, cells: Sequence[str]) -> bool:
        found = [lone_moment(cell, Placer(self._placer.info)) for cell in cells[:50]]
        return sum(bool(each and not each.problem) for each in found) * 2 > len(found)

    def _heading(self, kind: str) -> str:
        return " ".join(key(self._header.cells[place]) for place in self._columns.get(kind, [])[:1])

    def _cell(self, cells: Sequence[str], kind: str) -> str:
        """Return the first cell of this kind that is filled in."""
        return next(filter(None, (self._at(cells, place) for place in self._columns.get(kind, []))), "")

    @staticmethod
    def _at(cells: Sequence[str], place: int) -> str:
        # Vimeo writes two dashes in an empty cell.
        return cells[place] if place < len(cells) and cells[place].strip("-–—") else ""
