import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.judges.audit.findings import all_hold
from core.judges.audit.inventory import Inventory
from core.judges.audit.measured import decide_measured, measurement_lines
from core.media.evidence.measurements import Loudness, Measurements, Swatch, TonalRange
from core.spec.builder import make_field
from core.spec.forms.passages import split_name

FILM = Measurements(
    width=1920,
    height=1080,
    palette=(Swatch(hex="#202020", share=0.8), Swatch(hex="#05A56E", share=0.2)),
    coloured_share=0.2,
    tonal_range=TonalRange(shadows=5, median=12, highlights=62),
    frames=240,
    duration=10,
    frame_rate=24,
    has_sound=True,
    loudness=Loudness(integrated=-14.4, range=6, true_peak=-1.5),
)
MATCH = """1920x1080 | 1080p | Full HD at 24 fps | 16:9 | aspect ratio: 1.78 | the image must be 16:9
at least 1920 px wide | width: 1920 | min width: 1,280 | fps: 24 | frame rate: 24 or 25 | not square
format: landscape | 16:9, 4:3 or 1:1 | neither 4:3 nor 1:1 | between 5 and 10 seconds | duration: 0:10
no longer than 15 s | ten seconds long | frames: 240 | 8-12s | alpha: no | no transparency | -14 LUFS
loudness: −16 LUFS ±2 LU | true peak: -1 dBTP | palette: #00A86B and #222222 | no #FF0000
lighting: low-key
resolution: 720p or higher | 1920 px wide and 1080 px high | no clipped highlights | mostly #222222
in colour | 1080p24 | 1920+ px wide | format: 16x9 | ratio: 16/9 | fps: 24/25 | motion: 24 fps
under 1 min 30 s | shape: 16:9"""
MISMATCH = """1080p25 | frame rate: 24000/1001 | duration: 1 min 10 s
4K | at least 4K | 1080x1920 | format: square | orientation: portrait | 2.39:1 | 23.976 fps
wider than 1920 px | max duration: 8 | under 10 seconds | 239 frames | not 16:9 | sound: none | sound none
transparent background | black and white | -23 LUFS | true peak below -2 dBTP | #FF0000 | 16:9 and 25 fps
dominant colour #00A86B | high key | 9:16 | size: 1920x1080, 30 fps | no audio | background: transparent"""
NOT_THE_FILE = """a square | no square | the image contains a square | a picture in a square frame
duration: one shot | a portrait photo of a man | subject: a 4K video of a cat
a square table | portrait of a woman | a landscape with hills | a 4K television | 4:30
text at least 24 px high | a clock showing 4:30 | the sign reads "1920x1080, 24 fps"
logo: at least 200 px wide
subject: portrait | style: landscape | the image is a landscape | a monitor, 16:9 | a table, small and square
logo width: 200 px | palette: red, black and white | 16:9 or a red vase | if vertical, 9:16 | score: 3:2
a black and white cat | count: 3 | three vases | a portrait photo | glass: transparent
the vase is not #FF0000
the logo holds for 2 seconds | watermark: no | horizon: horizontal | text height: 24 px | a silent street"""


def each(cases):
    return [case.strip() for line in cases.splitlines() for case in line.split(" | ")]


def decide(line, measurements=FILM):
    inventory = Inventory.of(measurement_lines(measurements))
    claims, rest = decide_measured(make_field(*split_name(line)), measurements, inventory)
    assert all(claim.lines and inventory.line(claim.lines[0]).text in claim.observed for claim in claims)
    return claims, rest


def outcome(line, measurements=FILM):
    claims, rest = decide(line, measurements)
    return all_hold(claim.verdict for claim in claims), rest


@pytest.mark.parametrize("line", each(MATCH))
def test_matches(line):
    assert outcome(line) == ("match", "")


@pytest.mark.parametrize("line", each(MISMATCH))
def test_mismatches(line):
    assert outcome(line) == ("mismatch", "")


@pytest.mark.parametrize("line", each(NOT_THE_FILE))
def test_what_is_not_about_the_file_is_left_whole(line):
    assert decide(line) == ((), split_name(line)[1])


def test_the_rest_goes_to_a_model():
    assert outcome("three vases, 16:9, on a red table") == ("match", "three vases, on a red table")
    assert outcome("a 16:9 image of three vases") == ("match", "an image of three vases")
    assert outcome("a black and white photograph") == ("mismatch", "a photograph")


def test_the_palette_refutes_an_objects_colour_but_never_proves_it():
    assert outcome("the vase is #00A86B") == ("unverifiable", "the vase is #00A86B")
    assert outcome("the vase is #FF00FF")[0] == "mismatch"


def test_the_tolerance_is_stated():
    assert decide("-14 LUFS")[0][0].reading == "-14 LUFS (±1 LU)"


def test_a_still_has_no_rate_and_no_sound():
    still = Measurements(width=1366, height=768)
    assert [outcome(line, still)[0] for line in ("24 fps", "sound none", "16:9")] == [
        "mismatch",
        "match",
        "match",
    ]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(" ".join(each(MATCH) + each(MISMATCH)).split()), min_size=1, max_size=7))
def test_a_thing_in_the_picture_is_never_decided_by_code_alone(words):
    assert decide(f"one: {' '.join(words)} giraffe")[1].endswith("giraffe")
    assert decide(f"size: {' '.join(words)} giraffe")[1].endswith("giraffe")
