"""Reads the picture events of a CMX 3600 EDL.

OpenTimelineIO's adapter is not used, because it needs one frame rate for every source, and an EDL gives none.
"""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from core.usecases.dailies.edits.model import Edit, EditClip

_TIMECODE = r"\d{1,2}[:;.]\d\d[:;.]\d\d[:;.,]\d{2,3}"
_EVENT = re.compile(
    r"\d{1,6}\s+(?P<reel>\S.{0,255}?)\s+(?P<track>[VAB][\w/]{0,5}|NONE)\s+(?P<kind>C|D|W\d{3}|K ?[BO]?)\s+"
    rf"(?:\(?\w{{1,4}}\)?\s+)?(?P<times>(?:{_TIMECODE}\s+){{3}}{_TIMECODE})",
    re.IGNORECASE,
)
_NAME = re.compile(r"\*?\s*(?:(FROM|TO) (?:CLIP NAME|CLIP|FILE)|SOURCE FILE)\s*:\s*(.+)", re.IGNORECASE)
_BLANK_REELS = ("BL", "BLK", "BLACK", "BARS")
_UNNAMED_REELS = ("AX", "AUX", "GEN")
_USUAL_BASES = (24, 25, 30, 48, 50, 60, 120)


@dataclass
class _Event:
    reel: str
    times: list[str]  # The source's in and out, and then the timeline's.
    is_picture: bool
    blends: bool  # It starts with a dissolve or a wipe from the event before.
    names: list[str] = field(default_factory=list)
    retimed: bool = False


def read_edl(text: str) -> Edit:
    title, events = "", list[_Event]()
    for line in (" ".join(each.split()) for each in text.splitlines()):
        if found := _EVENT.match(line):
            track = found["track"].upper()
            blends = found["kind"][0].upper() in "DW"
            events.append(_Event(found["reel"], found["times"].split(), "V" in track or track == "B", blends))
        elif line.upper().startswith("TITLE:"):
            title = title or line[6:].strip()
        elif events and line.upper().startswith("M2 "):
            events[-1].retimed = True
        elif events and (named := _NAME.fullmatch(line)):
            # The comments after a dissolve name both of its sides.
            is_outgoing = (named[1] or "").upper() == "FROM" and events[-1].blends and len(events) > 1
            events[-2 if is_outgoing else -1].names.append(named[2])
    pictures = [each for each in events if each.is_picture and each.reel.upper() not in _BLANK_REELS]
    base = _timeline_base(pictures)
    clips = (_clip(each, base) for each in pictures)
    return Edit(
        title, tuple(each for each in clips if each.length > 0), any(each.blends for each in pictures)
    )


def _clip(event: _Event, base: int) -> EditClip:
    start, end = (_seconds(each, base) for each in event.times[2:])
    names = (*event.names, *[event.reel] * (event.reel.upper() not in _UNNAMED_REELS or not event.names))
    source_in, source_out = (each.replace(",", ";") for each in event.times[:2])
    return EditClip(names, start, end - start, (source_in, source_out), retimed=event.retimed)


def _timeline_base(events: list[_Event]) -> int:
    """Return the timeline's frames a second, at which the most events are as long as their sources."""
    highest = max((_numbers(time)[3] for each in events for time in each.times[2:]), default=0)

    def agreeing(base: int) -> int:
        times = ([_seconds(time, base) for time in each.times] for each in events)
        return sum(source_out - source_in == end - start for source_in, source_out, start, end in times)

    return max([each for each in _USUAL_BASES if each > highest] or [highest + 1], key=agreeing)


def _seconds(timecode: str, base: int) -> Fraction:
    hours, minutes, seconds, frames = _numbers(timecode)
    return hours * 3600 + minutes * 60 + seconds + Fraction(frames, base)


def _numbers(timecode: str) -> list[int]:
    return [int(each) for each in re.split(r"\D", timecode)]
