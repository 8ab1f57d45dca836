"""Reads the markers of a whole timeline, from OpenTimelineIO, FCP7 XML or Final Cut Pro's FCPXML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from core.errors import BadInput
from core.ledger.feedback.lists.markers import RESOLVED, marker_comments
from core.ledger.feedback.lists.shots import OTHER_SHOT, ShotVersion
from core.ledger.feedback.model import Comment
from core.ledger.feedback.placing import Placer


@dataclass(frozen=True)
class _Marker:
    name: str
    note: str
    start: float  # All times are in seconds. This one is from the start of the timeline.
    length: float
    resolved: bool = False
    clip: str = field(default="", compare=False)  # The name of the clip that carries it, if one does.


@dataclass(frozen=True)
class _Clip:
    name: str
    start: float
    length: float
    trimmed: float  # How much of its film is cut off before it starts.


@dataclass
class _Timeline:
    markers: list[_Marker] = field(default_factory=list)
    clips: list[_Clip] = field(default_factory=list)


def timeline_comments(text: str, subject: ShotVersion) -> Iterator[Comment] | None:
    """Return None if the text is neither XML nor JSON."""
    text = text.strip()
    try:
        if re.match(r"<(?:\?xml|!DOCTYPE (?:xmeml|fcpxml)|xmeml|fcpxml)", text):
            timeline = _from_xml(text)
        elif re.match(r"(?:\[\s*)?\{\s*\"", text):
            timeline = _from_otio(text)
        else:
            return None
    except (ElementTree.ParseError, ValueError, ArithmeticError, RecursionError) as error:
        raise BadInput(f"This timeline cannot be read ({str(error)[:200]}). Export it again.") from None
    if not timeline.markers:
        raise BadInput("This timeline has no markers. Export it again with its markers.")
    return _comments(timeline, subject)


def _comments(timeline: _Timeline, subject: ShotVersion) -> Iterator[Comment]:
    """The version is the clip that is named after its shot, or else it is the whole timeline."""
    clips = [clip for clip in timeline.clips if subject.is_clip(clip.name)]
    # Linked picture and sound carry the same marker.
    for marker in sorted(dict.fromkeys(timeline.markers), key=lambda each: each.start):
        beneath = [each for each in clips if 0 <= marker.start - each.start + 1e-6 < each.length]
        # Of the clips on several tracks, it is on the one that carries it, or else on the uppermost.
        under = next((each for each in beneath if each.name == marker.clip), beneath[-1] if beneath else None)
        if clips and not under and not subject.is_routed:
            comment = Comment(marker.note, left_out=OTHER_SHOT)
        else:
            start = marker.start + (under.trimmed - under.start if under else 0)
            locate = partial(Placer.span, seconds=start, length=marker.length)
            about, left_out = under.name if under else "", RESOLVED * marker.resolved
            comment = Comment(marker.note, left_out=left_out, about=about, locate=locate)
        yield from marker_comments(marker.name, comment)


def _from_otio(text: str) -> _Timeline:
    if "OTIO_SCHEMA" not in text:
        raise BadInput("Of JSON, only OpenTimelineIO is read. Export the comments as CSV or as text.")
    import opentimelineio as otio  # It would slow the start of every command.

    def add(item: Any, zero: float) -> None:
        """`zero` is where the item's own time zero falls on the timeline."""
        for each in item.markers:
            note = each.comment or each.metadata.get("fcp_xml", {}).get("comment") or ""
            start, length = each.marked_range.start_time.to_seconds(), each.marked_range.duration.to_seconds()
            timeline.markers.append(
                _Marker(each.name, str(note), round(zero + start, 6), length, clip=item.name)
            )
        if not isinstance(item, otio.core.Composition):
            return
        for child, placed in item.range_of_all_children().items():
            if isinstance(child, otio.core.Item):
                start, own = (
                    zero + placed.start_time.to_seconds(),
                    child.trimmed_range().start_time.to_seconds(),
                )
                if isinstance(child, otio.schema.Clip):
                    whole = child.media_reference.available_range
                    trimmed = own - (whole.start_time.to_seconds() if whole else own)
                    timeline.clips.append(_Clip(child.name, start, placed.duration.to_seconds(), trimmed))
                add(child, start - own)

    timeline = _Timeline()
    try:
        read = otio.adapters.read_from_string(text, "otio_json")
        add(read.tracks, 0)
    except (otio.exceptions.OTIOError, AttributeError, KeyError, TypeError) as error:
        raise ValueError(error) from None
    return timeline


def _from_xml(text: str) -> _Timeline:
    if "<!ENTITY" in text:
        raise ValueError("it defines entities, which no editor writes")
    root, timeline = ElementTree.fromstring(text), _Timeline()
    if root.tag == "xmeml":
        nested = set(root.iterfind(".//clipitem//sequence"))
        sequences = [each for each in root.iter("sequence") if each not in nested] or root.findall(".//clip")
    elif root.tag == "fcpxml":
        sequences = root.findall(".//project/sequence") or root.findall(".//event/*")
    else:
        raise BadInput(
            "Of XML, only FCP7 XML and FCPXML are read. Export the markers as one of those, or as text."
        )
    marked = [each for each in sequences if any(inner.tag.endswith("marker") for inner in each.iter())]
    if len(marked) > 1:
        raise BadInput(f"This file has {len(marked)} timelines with markers. Export one alone.")
    for sequence in marked:
        if root.tag == "xmeml":
            _add_fcp7(sequence, timeline)
        else:
            starts = {each.get("id"): _seconds(each, "start") for each in root.iter("asset")}
            _add_fcpxml(
                sequence, -_seconds(sequence, "tcStart") - _seconds(sequence, "start"), starts, timeline
            )
    return timeline


def _add_fcp7(sequence: Element, timeline: _Timeline) -> None:
    """OpenTimelineIO's adapter is not used, since review tools write sequences with no tracks or duration."""

    def seconds(element: Element, tag: str, owner: Element) -> float:
        rate = owner if owner.find("rate/timebase") is not None else sequence
        slowed = 1.001 if (rate.findtext("rate/ntsc") or "").strip().upper() == "TRUE" else 1
        return (
            int(element.findtext(tag) or 0)
            * slowed
            / float(rate.findtext("rate/timebase") or "no frame rate")
        )

    for item in [sequence, *sequence.findall("media/*/track/*")]:
        start, end = (seconds(item, tag, sequence) if item is not sequence else 0 for tag in ("start", "end"))
        trimmed = seconds(item, "in", item) if item is not sequence else 0
        length = seconds(item, "out", item) - trimmed
        # Beside a transition, one end of a clip is given as -1.
        start = end - length if start < 0 <= end else start
        if item.tag == "clipitem" and start >= 0:
            timeline.clips.append(_Clip(item.findtext("name") or "", start, length, trimmed))
        for each in item.findall("marker"):
            first, last = seconds(each, "in", item), seconds(each, "out", item)
            # A clip also lists the markers of the parts of its film that were cut off.
            if item is sequence or trimmed <= first < trimmed + length or length <= 0:
                name, note = each.findtext("name") or "", each.findtext("comment") or ""
                place = round(start + first - trimmed, 6) if start >= 0 else -1
                timeline.markers.append(
                    _Marker(name, note, place, max(0, last - first), clip=item.findtext("name") or "")
                )


def _add_fcpxml(element: Element, zero: float, starts: dict[str | None, float], timeline: _Timeline) -> None:
    """`zero` is where the element's own time zero falls on the timeline."""
    for child in element:
        start, length = _seconds(child, "start"), _seconds(child, "duration")
        offset = zero + _seconds(child, "offset")
        if child.tag in ("marker", "chapter-marker"):
            name, note, done = child.get("value", ""), child.get("note", ""), child.get("completed") == "1"
            timeline.markers.append(
                _Marker(name, note, round(zero + start, 6), length, done, element.get("name", ""))
            )
        elif child.tag == "asset-clip":
            trimmed = start - starts.get(child.get("ref"), start)
            timeline.clips.append(_Clip(child.get("name", ""), offset, length, trimmed))
        _add_fcpxml(child, offset - start, starts, timeline)


def _seconds(element: Element, attribute: str) -> float:
    written = element.get(attribute, "0s")
    if not re.fullmatch(r"-?[\d./]{1,40}s?", written):
        raise ValueError(f"its {attribute} is not a time")
    return float(Fraction(written.removesuffix("s")))
