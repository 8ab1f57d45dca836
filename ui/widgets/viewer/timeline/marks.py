"""The marks on the timeline: findings, cuts, key frames and gaps in a sequence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from core.media import Evidence, runs_of
from core.wording import frames_in_words
from ui.widgets.theme import colours
from ui.widgets.viewer.playback.reel import Reel
from ui.widgets.viewer.source import STATE_LOOKS, Marker, ShownChange, ShownFault

T = TypeVar("T", Marker, ShownFault, ShownChange)


@dataclass(frozen=True)
class TimelineMark:
    kind: Literal["finding", "gap", "cut", "key frame"]
    first: int  # indices into the reel
    last: int
    text: str
    icon: str = ""
    colour: str = colours.MUTED
    key: str = ""  # Only a finding has one.


def marks_of(reel: Reel, evidence: Evidence | None, markers: Sequence[Marker]) -> list[TimelineMark]:
    """Return the marks in the order in which they are drawn, so that findings lie on top."""

    def placed(first: int, last: int, text: str) -> tuple[int, int, str]:
        return reel.index_of(first), reel.index_of(last), f"{text}, {frames_in_words(first, last)}"

    marks = []
    if evidence:
        marks += [TimelineMark("cut", *placed(cut, cut, "Cut")) for cut in evidence.cuts]
        for key in evidence.key_frames:
            marks.append(TimelineMark("key frame", *placed(key, key, "Key frame"), "rhombus-medium"))
    for first, last in runs_of(reel.missing.union(evidence.missing_frames if evidence else ())):
        marks.append(TimelineMark("gap", *placed(first, last, "Missing")))
    for marker in sorted(markers, key=lambda marker: marker.state == "mismatch"):
        if marker.frame is not None:
            last = marker.frame if marker.last is None else marker.last
            where = placed(marker.frame, last, marker.text)
            marks.append(TimelineMark("finding", *where, *STATE_LOOKS[marker.state], marker.key))
    return marks


def neighbouring_marker(markers: Sequence[T], chosen: T | None, frame: int, direction: int) -> T:
    """Return the next marker from `frame`, wrapping round. Those on one frame, or on none, take turns."""
    ordered = sorted(markers, key=lambda marker: (marker.frame is not None, marker.frame or 0))[::direction]
    if chosen in ordered and chosen.frame in (None, frame):
        return ordered[(ordered.index(chosen) + 1) % len(ordered)]
    beyond = (each for each in ordered if each.frame is not None and (each.frame - frame) * direction >= 0)
    return next(beyond, ordered[0])
