"""Markers, read back at their frames by OpenTimelineIO's own timecode arithmetic and readers."""

import csv
from fractions import Fraction
from xml.etree import ElementTree

import opentimelineio as otio
import pytest

from core.errors import BadInput
from core.usecases.reviewing.workspace import Workspace
from tests.support.film import moving_frames
from tests.support.media import finished, write_film
from tests.support.projects import add
from tests.support.shows import note

NTSC = Fraction(30000, 1001)


def frames_after(start, timecodes, rate):
    first = otio.opentime.from_timecode(start, float(rate)).value
    return [otio.opentime.from_timecode(each, float(rate)).value - first for each in timecodes]


def events_of(edl):
    lines = edl.read_text(encoding="ascii").splitlines()
    return [(line.split()[6], lines[place + 1]) for place, line in enumerate(lines) if line[:3].isdigit()]


def add_noted_film(workspace, folder, name, **options):
    """One version of 48 frames. It is not measured, because that is slow and markers need only notes."""
    film = write_film(folder / f"{name}_v001.mov", moving_frames(1, 48), **options)
    version = add(workspace, finished(film))
    for place, frame in enumerate((20, 20, 5, 36)):
        note(workspace, version, f"Blip {place}", frame=frame)


def test_the_edl_has_one_plain_marker_a_frame(exported):
    path = exported("edl", "spot")
    timecodes, notes = zip(*events_of(path), strict=True)
    assert frames_after("01:00:00:00", timecodes, 24) == [5, 20, 36]
    assert notes[0].startswith("STOP Keep title size") and notes[0].endswith(
        "|C:ResolveColorYellow |M:STOP |D:1"
    )
    assert "/ F5 3 blips / here and there |C:ResolveColorRed |M:F3 |D:6" in notes[1]
    assert notes[2] == "F6 Hold the cafe sign |C:ResolveColorBlue |M:F6 |D:12"
    clips = otio.adapters.read_from_string(path.read_text(), "cmx_3600", rate=24).find_clips()
    assert [clip.source_range.start_time.value - 86400 for clip in clips] == [5, 20, 36]
    assert "count from 01:00:00:00" in exported.notices[0]


def test_avid_s_has_six_columns_from_the_start_that_is_given(exported):
    with exported("avid", "spot", start_timecode="10:00:00:00").open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))
    assert frames_after("10:00:00:00", [row[1] for row in rows], 24) == [5, 20, 36]
    assert rows[2] == ["Acme", "10:00:01:12", "V1", "blue", "F6 Hold the café sign", "1"]
    assert {len(row) for row in rows} == {6} and exported.notices == []


@pytest.mark.parametrize(("format", "adapter"), [("otio", "otio_json"), ("fcpxml", "fcp_xml")])
def test_a_timeline_has_its_markers_on_the_clip(exported, format, adapter):
    path = exported(format, "spot")
    (clip,) = otio.adapters.read_from_string(path.read_text(encoding="utf-8"), adapter).find_clips()
    spans = {
        each.name: (each.marked_range.start_time.value, each.marked_range.duration.value)
        for each in clip.markers
    }
    assert {name: span[0] for name, span in spans.items()} == {"F3": 20, "F5": 20, "F6": 36, "STOP": 5}
    assert spans["F6"][1] == 12 and clip.duration().value == 48
    assert "Hold the caf" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("start", ["00:59:59;10", "00:00:59;10", "00:00:59:10"])
def test_a_film_s_own_timecode_is_followed_across_a_minute_drop_frame_or_not(exported, tmp_path, start):
    with Workspace(tmp_path / "ntsc.stopline", create=True) as workspace:
        add_noted_film(workspace, tmp_path, "spot", rate=NTSC, timecode=start)
        edl, xml, timeline = (exported(each, "spot", workspace.project) for each in ("edl", "fcpxml", "otio"))
    timecodes, drop = [timecode for timecode, _ in events_of(edl)], ";" in start
    assert frames_after(start, timecodes, NTSC) == [5, 20, 36]
    assert timecodes[1] == {"00:59:59;10": "01:00:00;00", "00:00:59;10": "00:01:00;02"}.get(
        start, "00:01:00:00"
    )
    assert ("FCM: DROP FRAME" in edl.read_text()) == drop
    root = ElementTree.parse(xml)
    assert sorted(int(each.text) for each in root.findall(".//clipitem/marker/in")) == [5, 20, 20, 36]
    labels = {(each.findtext("string"), each.findtext("displayformat")) for each in root.iter("timecode")}
    assert labels == {(start, "DF" if drop else "NDF")}
    (clip,) = otio.adapters.read_from_file(str(timeline)).find_clips()
    assert (
        clip.markers[0].marked_range.start_time.value
        == otio.opentime.from_timecode(start, float(NTSC)).value + 20
    )


def test_premiere_s_markers_have_its_own_colours(exported):
    markers = ElementTree.parse(exported("fcpxml", "spot")).iter("marker")
    colours = {each.findtext("name"): int(each.findtext("pproColor")) for each in markers}
    assert colours == {"F3": 0xFF362CD2, "F5": 0xFFFC8D42, "F6": 0xFFFC8D42, "STOP": 0xFF2BA1D0}


@pytest.mark.parametrize("rate", ["8", "12", "15", "16", "120", "24000/1001", "25/2"])
def test_markers_are_written_at_any_rate(exported, tmp_path, rate):
    rate, base = Fraction(rate), round(Fraction(rate))
    with Workspace(tmp_path / "any.stopline", create=True) as workspace:
        film = finished(write_film(tmp_path / "spot_v001.mov", moving_frames(1, 12), rate=rate))
        note(workspace, add(workspace, film), "Lift the title.", frame=9)
        edl, timeline, xml = (exported(each, "spot", workspace.project) for each in ("edl", "otio", "fcpxml"))
    assert events_of(edl)[0][0] == f"01:00:{9 // base:02}:{9 % base:02}"
    assert ("cannot state 12.5 fps" in " ".join(exported.notices)) == (rate == 12.5)
    root = ElementTree.parse(xml)
    rates = {(each.findtext("timebase"), each.findtext("ntsc")) for each in root.iter("rate")}
    assert rates == {(str(base), "TRUE" if rate.denominator == 1001 else "FALSE")}
    start = root.find("sequence/timecode")
    assert (start.findtext("string"), int(start.findtext("frame"))) == ("01:00:00:00", 3600 * base)
    assert root.findtext(".//marker/in") == "9"
    (clip,) = otio.adapters.read_from_file(str(timeline)).find_clips()
    assert clip.markers[0].marked_range.start_time == otio.opentime.RationalTime(9, float(rate))


def test_a_project_s_films_lie_end_to_end_if_they_share_a_rate(exported, show, tmp_path):
    with Workspace(show.path) as workspace:
        add_noted_film(workspace, tmp_path, "tag")
        timecodes = [timecode for timecode, _ in events_of(exported("edl"))]
        assert frames_after("01:00:00:00", timecodes, 24) == [5, 20, 36, 53, 68, 84]
        assert "no film are left out: 1" in exported.notices[0]
        add_noted_film(workspace, tmp_path, "web", rate=25)
    with pytest.raises(BadInput, match="web runs at 25 fps"):
        exported("edl")
    with pytest.raises(BadInput, match="need a film"):
        exported("otio", "vase")
    with pytest.raises(BadInput, match="not a timecode"):
        exported("avid", "spot", start_timecode="noon")
