from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import BadInput
from core.media.timecode import add_frames, clock, from_timecode, to_timecode

NTSC, FILM = Fraction(30000, 1001), Fraction(24000, 1001)


@pytest.mark.parametrize(
    ("timecode", "rate", "following"),
    [
        ("00:00:59;29", NTSC, "00:01:00;02"),
        ("00:09:59;29", NTSC, "00:10:00;00"),
        ("00:00:59:29", NTSC, "00:01:00:00"),
        ("00:00:59;59", 2 * NTSC, "00:01:00;04"),
        ("00:00:59;23", FILM, "00:01:00:00"),
        ("23:59:59;29", NTSC, "00:00:00;00"),
    ],
)
def test_the_next_frame(timecode, rate, following):
    assert add_frames(timecode, 1, rate) == following


def test_a_drop_frame_hour():
    assert from_timecode("01:00:00;00", NTSC) == 107_892


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 2_000_000), st.sampled_from([FILM, Fraction(25), NTSC, 2 * NTSC]), st.booleans())
def test_labels_count_back_and_only_rise(count, rate, drop):
    label = to_timecode(count, rate, drop)
    assert from_timecode(label, rate) == count
    assert label < to_timecode(count + 1, rate, drop)


@pytest.mark.parametrize("timecode", ["00:01:00;00", "00:00:00:30", "00:61:00:00", "noon"])
def test_labels_that_name_no_frame(timecode):
    with pytest.raises(BadInput):
        from_timecode(timecode, NTSC)


def test_clock():
    assert [clock(each) for each in (0, 59.999, 3662.5)] == ["0:00.00", "1:00.00", "1:01:02.50"]
