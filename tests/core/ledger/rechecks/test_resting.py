"""What an answer by eye or an approval rests on."""

import random
from fractions import Fraction
from typing import get_args

import pytest

from core.ledger.rechecks.resting import ExactComparison
from core.media.difference.model import Change, ChangeKind, Difference, Footprint, MatchedSpan
from core.media.evidence.measurements import Loudness
from core.media.evidence.model import Span
from core.media.info import MediaInfo, SoundInfo
from core.media.pixels import Box
from core.spec.model import SpecField

SOUND = SoundInfo(codec="aac", sample_rate=48_000, channels=2)
FILM = MediaInfo(
    kind="film", format="H.264", width=64, height=36, last_frame=239, rate=Fraction(24), sound=SOUND
)
IN_STEP = (MatchedSpan(first=0, last=239, old=Span(first=0, last=239)),)


def compared(*changes, doubt="", **new):
    return ExactComparison(
        Difference(matches=IN_STEP, changes=changes, doubt=doubt), FILM, FILM.model_copy(update=new)
    )


def field(expect, name="logo"):
    return SpecField(name=name, expect=expect)


@pytest.mark.parametrize(
    ("name", "expect", "stands"),
    [
        ("logo", "the logo is visible in the top right corner", True),
        ("title", 'the title reads "Music and Voices"', True),
        ("logo", "the logo lands with a thud", False),
        ("music", "warm and soft", False),
        ("mood", "calm", False),
        ("sting", "the logo appears", False),
        ("logo", "das Logo erscheint zum Gong", False),
    ],
)
def test_new_sound_leaves_only_what_is_surely_about_the_picture(name, expect, stands):
    mono = SOUND.model_copy(update={"channels": 1})
    for each in (compared(Change(kind="sound", first=200, last=239)), compared(sound=mono)):
        assert (each.leaves_alone(field(expect, name)), each.nothing_changed) == (stands, False)
    assert compared().leaves_alone(field(expect, name))


@pytest.mark.parametrize("expect", ["no banding in the sky", "delivered as ProRes", "the file name fits"])
def test_what_the_comparison_does_not_see_is_never_carried(expect):
    assert not compared().leaves_alone(field(expect))


@pytest.mark.parametrize("new", [{"doubt": "Rough."}, {"has_alpha": True}, {"rate": Fraction(25)}])
def test_a_doubt_or_another_kind_of_file_offers_nothing(new):
    assert not compared(**new).nothing_changed and not compared(**new).leaves_alone(field("calm"))


def test_a_change_blocks_all_but_a_moment_that_is_far_from_it():
    chance = random.Random(1)
    for _ in range(300):
        first, moment = chance.randrange(230), chance.randrange(240)
        kind = chance.choice(get_args(ChangeKind))
        found = compared(Change(kind=kind, first=first, last=first + 9))
        is_far = kind not in ("size", "sound") and not first - 24 <= moment <= first + 9 + 24
        assert found.leaves_alone(field("a calm scene"), (moment, moment)) == is_far
        assert not found.leaves_alone(field("the same scene as the opening"), (moment, moment))
        assert not found.leaves_alone(field("a calm scene")) and not found.nothing_changed
    assert not compared().leaves_alone(field("a calm scene"), (100, 101))


@pytest.mark.parametrize(
    ("format", "frames", "side", "offered"),
    [("H.264", 4, 0.1, True), ("H.264", 4, 0.2, False), ("H.264", 40, 0.1, False), ("FFV1", 4, 0.02, False)],
)
def test_only_the_small_brief_traces_of_a_lossy_encode_are_passed_over(format, frames, side, offered):
    box, film = Box(left=0, top=0, right=side, bottom=side), FILM.model_copy(update={"format": format})
    place = {"first": 0, "last": frames - 1, "region": box, "covered": box}
    trace = Footprint(**place, columns=1, rows=1, cells="", is_faint=True)
    found = ExactComparison(Difference(matches=IN_STEP, changes=(), footprints=(trace,)), film, film)
    assert found.nothing_changed == found.leaves_alone(field("calm")) == found.passes_over_traces == offered


@pytest.mark.parametrize(
    ("level", "peak", "offered"), [(-16.1, -3.4, True), (-15, -3, False), (-16, -1, False)]
)
def test_sound_that_measures_otherwise_is_new_though_no_change_is_listed(level, peak, offered):
    both = (
        Loudness(integrated=-16, range=2, true_peak=-3),
        Loudness(integrated=level, range=2, true_peak=peak),
    )
    assert ExactComparison(compared().difference, FILM, FILM, both).nothing_changed == offered
