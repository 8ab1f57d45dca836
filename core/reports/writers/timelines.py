"""Writes clips with markers in OpenTimelineIO's own format."""

from pathlib import Path
from typing import Any

import opentimelineio as otio

from core.reports.report import Report
from core.reports.writers.markers import EditorTimeline, timeline_of


def write_otio(report: Report, path: Path) -> list[str]:
    timeline = timeline_of(report)
    path.write_text(otio.adapters.write_to_string(_in_otio(timeline), "otio_json"), encoding="utf-8")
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
            clip.markers.append(made)
        track.append(clip)
    return otio.schema.Timeline(timeline.name, [track], otio.opentime.RationalTime(timeline.start, rate))
