"""Everything that the timeline points at: findings, measured faults, cuts and key frames."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from core.media.evidence.model import Evidence
from ui.widgets.theme import colours
from ui.widgets.viewer.playback.reel import Reel
from ui.widgets.viewer.source import Marker
from ui.widgets.viewer.states import STATE_LOOKS


@dataclass(frozen=True)
class TimelineMark:
    kind: Literal["finding", "fault", "cut", "key frame"]
    first: int  # indices into the reel
    last: int
    text: str
    icon: str = ""
    colour: str = colours.MUTED
    key: str = ""  # a finding's


def marks_of(reel: Reel, evidence: Evidence | None, markers: Sequence[Marker]) -> list[TimelineMark]:
    """In the order of drawing, so that findings lie on top."""

    def placed(first: int, last: int, text: str) -> tuple[int, int, str]:
        frames = f"frame {first}" if first == last else f"frames {first}–{last}"
        return reel.index_of(first), reel.index_of(last), f"{text}, {frames}"

    marks = []
    if evidence:
        marks += [TimelineMark("cut", *placed(cut, cut, "Cut")) for cut in evidence.cuts]
        marks += [
            TimelineMark("key frame", *placed(key, key, "Key frame"), "rhombus-medium")
            for key in evidence.key_frames
        ]
        for text, icon, spans in (
            ("Black", "circle-outline", evidence.black),
            ("Frozen", "snowflake", evidence.frozen),
            ("Flash", "flash", evidence.flashes),
            ("NaN or infinite pixels", "alert", evidence.bad_pixels),
            ("Sound clips", "volume-vibrate", evidence.sound.clipping if evidence.sound else ()),
        ):
            marks += [
                TimelineMark("fault", *placed(span.first, span.last, text), icon, colours.WARN)
                for span in spans
            ]
    for first, last in runs_of(reel.missing.union(evidence.missing_frames if evidence else ())):
        marks.append(TimelineMark("fault", *placed(first, last, "Missing"), "image-off-outline", colours.BAD))
    for marker in sorted(markers, key=lambda marker: marker.state == "mismatch"):
        if marker.frame is not None:
            last = marker.frame if marker.last is None else marker.last
            marks.append(
                TimelineMark(
                    "finding",
                    *placed(marker.frame, last, marker.text),
                    *STATE_LOOKS[marker.state],
                    marker.key,
                )
            )
    return marks


def runs_of(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each unbroken run."""
    for _, run in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        members = [number for _, number in run]
        yield members[0], members[-1]


def neighbouring_marker(
    markers: Sequence[Marker], chosen: Marker | None, frame: int, direction: int
) -> Marker:
    """The next in time from `frame`, wrapping round. Those that share a frame, or have none, take turns."""
    ordered = sorted(markers, key=lambda marker: (marker.frame is not None, marker.frame or 0))[::direction]
    if chosen in ordered and chosen.frame in (None, frame):
        return ordered[(ordered.index(chosen) + 1) % len(ordered)]
    beyond = (
        marker for marker in ordered if marker.frame is not None and (marker.frame - frame) * direction >= 0
    )
    return next(beyond, ordered[0])
