"""Turns open fixes and stop lines into an editor's markers. Several shots lie end to end on one timeline."""

import re
import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import Literal

from core.errors import BadInput
from core.media.timecode import from_timecode, is_drop_frame, to_timecode
from core.reports.model import FixReport, ShotReport, VersionReport
from core.reports.report import Report
from core.reports.wording import comment_of, writable

Colour = Literal["red", "blue", "yellow"]  # In order of urgency.

_Times = tuple[float | None, float | None]  # A start and a duration, in seconds.

USUAL_START = "01:00:00:00"


@dataclass(frozen=True)
class EditorMarker:
    name: str
    text: str
    by: str
    colour: Colour
    frame: int  # Counted from the start of its clip.
    length: int


@dataclass(frozen=True)
class Clip:
    name: str
    url: str
    own_start: int  # The film's own timecode, as a count of frames.
    offset: int  # In frames, from the start of the timeline.
    length: int
    size: tuple[int, int]
    markers: tuple[EditorMarker, ...]


@dataclass(frozen=True)
class EditorTimeline:
    name: str
    rate: Fraction
    start: int
    drop: bool
    clips: tuple[Clip, ...]
    notices: tuple[str, ...]

    def timecode(self, frame: int) -> str:
        return to_timecode(self.start + frame, self.rate, self.drop)

    def placed(self) -> list[tuple[int, EditorMarker]]:
        """Return each marker with its timeline frame. Editors keep one per frame, so they are joined."""
        placed = [(clip.offset + each.frame, each) for clip in self.clips for each in clip.markers]
        by_frame = groupby(sorted(placed, key=lambda each: each[0]), lambda each: each[0])
        return [(frame, _joined([marker for _, marker in group])) for frame, group in by_frame]


def timeline_of(report: Report) -> EditorTimeline:
    clips: list[Clip] = []
    first: VersionReport | None = None
    left_out = 0
    for shot in report.shots:
        version = shot.latest
        if not (version and version.rate):
            left_out += 1
            continue
        first = first or version
        if version.rate != first.rate:
            raise BadInput(
                f"{shot.name} runs at {float(version.rate):.5g} fps, unlike {first.file}, and a timeline "
                "has one rate. Export their markers shot by shot."
            )
        offset = clips[-1].offset + clips[-1].length if clips else 0
        clips.append(_clip(report, shot, version, version.rate, offset))
    if not (first and first.rate):
        raise BadInput(
            "Markers need a film or a sequence, and there is none here. Export a report or a sheet."
        )
    own = first.start_timecode if len(clips) == 1 else None
    start = report.start_timecode or own or USUAL_START
    notices = [f"Shots with no film are left out: {left_out}."] if left_out else []
    if not (report.start_timecode or own):
        notices.append(
            f"The markers count from {USUAL_START}. If your timeline starts elsewhere, give its start."
        )
    count, drop = from_timecode(start, first.rate), is_drop_frame(start, first.rate)
    return EditorTimeline(_line(report.heading.title), first.rate, count, drop, tuple(clips), tuple(notices))


def write_edl(report: Report, path: Path) -> list[str]:
    """Write the markers as an EDL for DaVinci Resolve."""
    timeline = timeline_of(report)
    lines = [f"TITLE: {_ascii(timeline.name)}", f"FCM: {'DROP' if timeline.drop else 'NON-DROP'} FRAME", ""]
    notices = list(timeline.notices)
    for number, (frame, marker) in enumerate(timeline.placed(), 1):
        span = f"{timeline.timecode(frame)} {timeline.timecode(frame + 1)}"
        # Resolve misreads a note that starts with a digit, so each starts with its name.
        note = _ascii(f"{marker.name} {marker.text}")
        colour = f"ResolveColor{marker.colour.capitalize()}"
        lines += [
            f"{number:03}  001      V     C        {span} {span}",
            f"{note} |C:{colour} |M:{marker.name} |D:{marker.length}",
            "",
        ]
        if note.count("?") > marker.text.count("?"):
            notices.append("An EDL holds only ASCII, so other letters became “?”. OpenTimelineIO keeps them.")
    path.write_text("\n".join(lines), encoding="ascii", newline="\r\n")
    return list(dict.fromkeys(notices))


def write_avid(report: Report, path: Path) -> list[str]:
    timeline = timeline_of(report)
    rows = (
        (marker.by, timeline.timecode(frame), "V1", marker.colour, f"{marker.name} {marker.text}", "1")
        for frame, marker in timeline.placed()
    )
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return list(timeline.notices)


def _clip(report: Report, shot: ShotReport, version: VersionReport, rate: Fraction, offset: int) -> Clip:
    length = max(1, round((version.duration or 0) * rate))

    def marker(name: str, text: str, colour: Colour, times: _Times, by: str = "Stopline") -> EditorMarker:
        frame = min(round((times[0] or 0) * rate), length - 1)
        frames = max(1, min(round((times[1] or 0) * rate), length - frame))
        return EditorMarker(name, _line(text), _line(by), colour, frame, frames)

    markers = [
        marker(fix.id or "Fix", text, "blue", times, fix.by)
        if fix.source == "person"
        else marker(fix.id or "Fix", text, "red", times)
        for fix in shot.to_fix
        for times, text in _stretches(fix).items()
    ]
    for line in shot.stop_lines:
        stopped = [fix for fix in shot.fixes if fix.id in line.stopped]
        times = stopped[-1].times_now if stopped else (None, None)
        markers.append(marker("STOP", line.text, "yellow", times))
    own_start = from_timecode(version.start_timecode, rate) if version.start_timecode else 0
    name = _line(f"{shot.name} {version.label}")
    size = version.width, version.height
    return Clip(name, report.location(version), own_start, offset, length, size, tuple(markers))


def _stretches(fix: FixReport) -> dict[_Times, str]:
    """Return the words for each stretch that a fix marks. Places in the same frames share one marker."""
    is_gone = bool(fix.recheck and fix.recheck.state == "gone")
    found = {fix.times_now: comment_of(fix) + " (Its frames are no longer in the film.)" * is_gone}
    if fix.recheck_times:
        return found
    for number, (place, times) in enumerate(zip(fix.places, fix.place_times, strict=False), 1):
        found.setdefault(times, f"{fix.target}, place {number} of {len(fix.places)}: {place.figure}")
    return found


def _joined(markers: list[EditorMarker]) -> EditorMarker:
    first, *rest = markers
    text = " / ".join([first.text, *(f"{each.name} {each.text}" for each in rest)])
    return replace(first, text=text, length=max(each.length for each in markers))


def _line(text: str) -> str:
    return " ".join(writable(text).split())


def _ascii(text: str) -> str:
    plain = text.translate(str.maketrans("|–—‘’“”×→", "/--''\"\"x>")).replace("ß", "ss")
    bare = "".join(each for each in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(each))
    # A bar separates an EDL's fields, and decomposing can make a new one from the full-width bar.
    return re.sub(r"[^ -{}~]", "?", bare)
