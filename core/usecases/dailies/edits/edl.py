"""Reads the picture events of a CMX 3600 EDL.

OpenTimelineIO's adapter is not used, because it needs one frame rate for every source, and an EDL gives none.
"""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from core.usecases.dailies.edits.frames import with_drop_frame
from core.usecases.dailies.edits.model import Edit, EditClip

_TIMECODE = r"\d{1,2}[:;.]\d\d[:;.]\d\d[:;.,]\d{2,3}"
# As in "002 A001 V D 012", followed by four timecodes. The 012 is the length of the dissolve.
_EVENT = re.compile(
    r"\d{1,6}\s+(?P<reel>\S.{0,255}?)\s+(?P<track>[VAB][\w/]{0,5}|NONE)\s+(?P<kind>C|D|W\d{3}|K ?[BO]?)\s+"
    rf"(?:\(?\w{{1,4}}\)?\s+)?(?P<times>(?:{_TIMECODE}\s+){{3}}{_TIMECODE})",
    re.IGNORECASE,
)
# As in "* FROM CLIP NAME: sh010" and "* SOURCE FILE: sh010.mov".
_NAME = re.compile(r"\*?\s*(?:(FROM|TO|KEY) (?:CLIP NAME|CLIP|FILE)|SOURCE FILE)\s*:\s*(.+)", re.IGNORECASE)
# As in "M2 A001 -024.0 10:00:01:07": a reel, its frames a second, and the frame that plays first.
_MOTION = re.compile(rf"M2 .{{0,256}}?(?<=\s)([-+]?\d{{1,5}}(?:\.\d{{1,4}})?) ({_TIMECODE})", re.IGNORECASE)
_BLANKS = ("BL", "BLK", "BLACK", "BARS", "BLACK VIDEO")
_UNNAMED_REELS = ("AX", "AUX", "GEN")
_USUAL_BASES = (24, 25, 30, 48, 50, 60, 120)


@dataclass
class _Event:
    reel: str
    times: list[str]  # The source's in and out, and then the timeline's.
    is_picture: bool
    kind: str  # A cut, a dissolve, a wipe or a key, as the EDL writes it.
    drops_frames: bool
    names: list[str] = field(default_factory=list)
    motion: Fraction | None = None

    @property
    def is_blank(self) -> bool:
        return any(each.upper() in _BLANKS for each in (self.reel, *self.names[-1:]))

    @property
    def is_second_side(self) -> bool:
        """Whether it blends from the event before, or is keyed over it. The two share their comments."""
        return self.kind not in ("C", "KB")


def read_edl(text: str) -> Edit:
    title, drops_frames, events = "", False, list[_Event]()
    for line in (" ".join(each.split()) for each in text.splitlines()):
        if found := _EVENT.match(line):
            track, kind = found["track"].upper(), found["kind"].upper().replace(" ", "")
            is_picture = "V" in track or track == "B"
            events.append(_Event(found["reel"], found["times"].split(), is_picture, kind, drops_frames))
        elif line.upper().startswith("TITLE:"):
            title = title or line[6:].strip()
        elif line.upper().startswith("FCM:"):
            drops_frames = line[4:].strip().upper().startswith("DROP")
        elif events and (motion := _MOTION.match(line)):
            _retime(events, Fraction(motion[1]), motion[2])
        elif events and (named := _NAME.fullmatch(line)):
            _side_named(events, (named[1] or "").upper()).names.append(named[2])
    pictures = [each for each in events if each.is_picture and not each.is_blank]
    base = _timeline_base(pictures)
    clips = (_clip(each, base) for each in pictures)
    blends = any(each.kind[0] in "DW" for each in pictures)
    return Edit(title, tuple(each for each in clips if each.length > 0), blends)


def _first_side(events: list[_Event]) -> _Event:
    return events[-2] if events[-1].is_second_side and len(events) > 1 else events[-1]


def _side_named(events: list[_Event], side: str) -> _Event:
    """A fade from black may have only a FROM comment, which then names the clip that fades up."""
    return _first_side(events) if side == "FROM" and not _first_side(events).is_blank else events[-1]


def _retime(events: list[_Event], motion: Fraction, start: str) -> None:
    """`start` is the frame that plays first. Programs differ on what a retimed event's own times hold."""
    is_first_side = _first_side(events).times[0] == start != events[-1].times[0]
    event = _first_side(events) if is_first_side else events[-1]
    event.motion, event.times[0] = motion, start


def _clip(event: _Event, base: int) -> EditClip:
    start, end = (_seconds(each, base) for each in event.times[2:])
    names = (*event.names, *[event.reel] * (event.reel.upper() not in _UNNAMED_REELS or not event.names))
    source_in, source_out = (
        with_drop_frame(each, True) if event.drops_frames else each for each in event.times[:2]
    )
    return EditClip(names, start, end - start, (source_in, source_out), motion=event.motion)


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
