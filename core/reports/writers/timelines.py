"""Writes clips with markers through OpenTimelineIO, in its own format or as FCP7 XML for Premiere."""

from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import opentimelineio as otio

from core.reports.model import Report
from core.reports.writers.markers import EditorTimeline, timeline_of


def write_otio(report: Report, path: Path) -> list[str]:
    timeline = timeline_of(report)
    path.write_text(otio.adapters.write_to_string(_in_otio(timeline), "otio_json"), encoding="utf-8")
    return list(timeline.notices)


def write_fcp_xml(report: Report, path: Path) -> list[str]:
    timeline = timeline_of(report)
    # FCP counts a marker from its film's first frame, whatever the film's timecode.
    from_zero = replace(timeline, clips=tuple(replace(clip, own_start=0) for clip in timeline.clips))
    root = ElementTree.fromstring(otio.adapters.write_to_string(_in_otio(from_zero), "fcp_xml"))
    # The adapter takes every 29.97 timeline for drop-frame, so the labels are put right here.
    starts = [timeline.start, *(clip.own_start for clip in timeline.clips)]
    timecodes = [*root.findall(".//sequence/timecode"), *root.findall(".//file/timecode")]
    for element, start in zip(timecodes, starts, strict=False):
        label, counting = timeline.timecode(start - timeline.start), "DF" if timeline.drop else "NDF"
        for tag, text in (("string", label), ("frame", str(start)), ("displayformat", counting)):
            if (child := element.find(tag)) is not None:
                child.text = text
    text = ElementTree.tostring(root, "unicode")
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE xmeml>\n{text}\n', encoding="utf-8")
    return list(timeline.notices)


def _in_otio(timeline: EditorTimeline) -> Any:
    rate = float(timeline.rate)

    def span(start: int, length: int) -> Any:
        return otio.opentime.TimeRange(
            otio.opentime.RationalTime(start, rate), otio.opentime.RationalTime(length, rate)
        )

    track = otio.schema.Track("V1")
    for each in timeline.clips:
        whole = span(each.own_start, each.length)
        clip = otio.schema.Clip(each.name, otio.schema.ExternalReference(each.url, whole), whole)
        for marker in each.markers:
            made = otio.schema.Marker(
                marker.name, span(each.own_start + marker.frame, marker.length), marker.colour.upper()
            )
            made.comment = marker.text
            made.metadata["fcp_xml"] = {"comment": marker.text}
            clip.markers.append(made)
        track.append(clip)
    return otio.schema.Timeline(timeline.name, [track], otio.opentime.RationalTime(timeline.start, rate))
