"""The viewer's arithmetic, over many cases."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.media.info import MediaInfo
from ui.widgets.viewer.playback.plan import forwards_in_runs, playing_order
from ui.widgets.viewer.playback.reel import Reel
from ui.widgets.viewer.timeline.clip_blocks import name_to_fit

quick = settings(derandomize=True, deadline=None, max_examples=150, database=None)
rates = st.sampled_from([12, 24, 25, 60, Fraction(24000, 1001), Fraction(30000, 1001)]).map(Fraction)


def film(rate, start=None, frames=300_000):
    info = MediaInfo(
        kind="film", format="", width=1, height=1, last_frame=frames - 1, rate=rate, start_timecode=start
    )
    return Reel(info, range(frames))


@quick
@given(rates, rates, st.integers(0, 50_000))
def test_the_matching_frame_is_the_one_on_screen_at_that_moment(rate_a, rate_b, index):
    exact = index / rate_a * rate_b
    # Containers round their timestamps, so a frame that starts within a millisecond may count as on screen.
    assert film(rate_b).matching(film(rate_a), index) in (int(exact), int(exact + rate_b / 1000))


@quick
@given(rates, st.integers(0, 200_000))
def test_the_timecode_shown_can_be_typed_back(rate, index):
    reel = film(rate, "00:59:58;10")
    assert reel.typed(reel.timecode_of(index)) == index


@quick
@given(st.integers(0, 99), st.integers(1, 60), st.sampled_from([-8, -2, -1, 1, 2, 8]), st.data())
def test_playback_stays_in_its_span_and_reaches_the_end(start, length, stride, data):
    span = range(start, start + length)
    order = playing_order(data.draw(st.sampled_from(span)), stride, span, False, 1000)
    assert set(order) <= set(span)
    assert order[-1] == (span[-1] if stride > 0 else span[0])


@quick
@given(st.integers(0, 500), st.integers(2, 200))
def test_going_backwards_always_plans_the_next_two_frames_within_the_budget(index, room):
    order = playing_order(index, -1, range(501), True, room)
    plan = forwards_in_runs(order, room)
    assert set(order[:2]) <= set(plan) and len(plan) <= room


@pytest.mark.parametrize(
    ("room", "shown"), [(20, "SQ1_sh010a_comp v002"), (15, "SQ1_sh010a_comp"), (14, "SQ1_sh010a")]
)
def test_a_narrow_block_keeps_its_shot_s_number(room, shown):
    assert name_to_fit("SQ1_sh010a_comp v002", lambda name: len(name) <= room) == shown
