"""Writes clips with markers as FCP7 XML, for Premiere.

OpenTimelineIO's adapter is not used, because it takes only broadcast rates and writes no colours.
"""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from core.media.timecode import to_timecode
from core.reports.report import Report
from core.reports.writers.markers import Clip, Colour, EditorMarker, EditorTimeline, timeline_of

# The colours of Premiere's own markers, as red, green and blue.
_COLOURS: dict[Colour, tuple[int, int, int]] = {
    "red": (210, 44, 54),
    "blue": (66, 141, 252),
    "yellow": (208, 161, 43),
}


def write_fcp_xml(report: Report, path: Path) -> list[str]:
    timeline = timeline_of(report)
    root = Element("xmeml", version="4")
    length = sum(clip.length for clip in timeline.clips)
    sequence = _add(root, "sequence", name=timeline.name, duration=length)
    sequence.set("id", "sequence-1")
    _add_rate(sequence, timeline)
    _add_timecode(sequence, timeline, timeline.start)
    video = _add(_add(sequence, "media"), "video")
    _add_size(_add(video, "format"), timeline, timeline.clips[0])
    track = _add(video, "track")
    for number, clip in enumerate(timeline.clips, 1):
        _add_clip(track, timeline, clip, number)
    indent(root)
    text = tostring(root, "unicode")
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE xmeml>\n{text}\n', encoding="utf-8")
    if timeline.rate.denominator in (1, 1001):
        return list(timeline.notices)
    rounded = (
        f"FCP7 XML cannot state {float(timeline.rate):.5g} fps, so it says {_timebase(timeline)}. "
        "The markers keep their frame numbers."
    )
    return [*timeline.notices, rounded]


def _add_clip(track: Element, timeline: EditorTimeline, clip: Clip, number: int) -> None:
    item = _add(track, "clipitem", name=clip.name, duration=clip.length)
    item.set("id", f"clipitem-{number}")
    _add_rate(item, timeline)
    _fill(item, {"start": clip.offset, "end": clip.offset + clip.length, "in": 0, "out": clip.length})
    file = _add(item, "file", name=clip.name, pathurl=clip.url, duration=clip.length)
    file.set("id", f"file-{number}")
    _add_rate(file, timeline)
    _add_timecode(file, timeline, clip.own_start)
    _add_size(_add(_add(file, "media"), "video"), timeline, clip)
    for marker in clip.markers:
        _add_marker(item, marker)


def _add_marker(item: Element, marker: EditorMarker) -> None:
    """Add a marker, which counts from its film's first frame, whatever the film's timecode."""
    red, green, blue = _COLOURS[marker.colour]
    made = _add(item, "marker", name=marker.name, comment=marker.text)
    _fill(made, {"in": marker.frame, "out": marker.frame + marker.length})
    # Premiere reads the first of these two colours, and other editors read the second.
    _fill(made, {"pproColor": int.from_bytes((255, blue, green, red))})
    _add(made, "color", alpha=0, red=red, green=green, blue=blue)


def _add_size(parent: Element, timeline: EditorTimeline, clip: Clip) -> None:
    width, height = clip.size
    _add_rate(_add(parent, "samplecharacteristics", width=width, height=height), timeline)


def _add_timecode(parent: Element, timeline: EditorTimeline, frame: int) -> None:
    label, counting = to_timecode(frame, timeline.rate, timeline.drop), "DF" if timeline.drop else "NDF"
    _add_rate(_add(parent, "timecode", string=label, frame=frame, displayformat=counting), timeline)


def _add_rate(parent: Element, timeline: EditorTimeline) -> None:
    ntsc = "TRUE" if timeline.rate.denominator == 1001 else "FALSE"
    _add(parent, "rate", timebase=_timebase(timeline), ntsc=ntsc)


def _timebase(timeline: EditorTimeline) -> int:
    return max(1, round(timeline.rate))


def _add(parent: Element, tag: str, /, **children: object) -> Element:
    return _fill(SubElement(parent, tag), children)


def _fill(element: Element, children: dict[str, object]) -> Element:
    for tag, value in children.items():
        SubElement(element, tag).text = str(value)
    return element
