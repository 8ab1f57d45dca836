import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import BadInput
from core.ledger.entries import Ask
from core.ledger.feedback import Piece, split_feedback
from core.ledger.moments import read_moment
from core.media.info import MediaInfo


def film(**others):
    facts = {"rate": Fraction(24), "last_frame": 719, "duration": 30, "start_timecode": "01:00:00:00"}
    return MediaInfo(**{"kind": "film", "format": "ProRes", "width": 16, "height": 9} | facts | others)


def notes(text, info=None):
    return [
        (each.ask.frame, each.ask.last_frame, each.ask.text) for each in split_feedback(text, info or film())
    ]


@pytest.mark.parametrize(
    "written",
    [
        "0:03 Too dark",
        "00:03 - Too dark",
        "[00:00:03] Too dark",
        "00:00:03,000 Too dark",
        "01:00:03:00\tToo dark",
        "00:00:03:00 – Too dark",
        "01:00:03 Too dark",
        "- At 3s: Too dark",
        "1. @ 0:03, Too dark",
        "2) frame 72: Too dark",
        "> > (f72) Too dark",
        "**0:03** Too dark",
        "\ufeff0:03\r\nToo\r\ndark\r\n",
    ],
)
def test_a_moment_as_people_write_it(written):
    assert notes(written) == [(72, None, "Too dark")]


@pytest.mark.parametrize(
    "written",
    ["0:03-0:05", "0:03 – 0:05", "from 0:03 to 0:05", "3-5s", "frames 72–120", "01:00:05:00 --> 01:00:03:00"],
)
def test_a_range(written):
    assert notes(f"{written} Too dark") == [(72, 120, "Too dark")]


def test_an_email_is_split_at_its_timecodes():
    text = """Love the new cut. The logo at 0:02 is tiny. Really tiny.
    At 0:05 it drags, and around 9s the music dips.

    0:10 and 0:12: flicker
    - The grade is too warm
    - End on the bottle"""
    assert notes(text) == [
        (None, None, "Love the new cut."),
        (48, None, "The logo at 0:02 is tiny. Really tiny."),
        (120, None, "it drags"),
        (216, None, "the music dips."),
        (240, None, "flicker"),
        (288, None, "flicker"),
        (None, None, "The grade is too warm"),
        (None, None, "End on the bottle"),
    ]


@pytest.mark.parametrize(
    "written",
    [
        "Deliver it in 16:9 and 9:16",
        "Hold the logo for 2 s",
        "Call me at 4:30 pm",
        "Stop down to f8",
        "It is 24 frames long",
    ],
)
def test_other_numbers_are_not_moments(written):
    (piece,) = split_feedback(written, film())
    assert (piece.ask.frame, piece.ask.text, piece.problem) == (None, written, "")


@pytest.mark.parametrize(
    "written", ["2:10 Too dark", "frame 900 Too dark", "01:00:03:30 Too dark", "02:00:03:00 Too dark"]
)
def test_a_moment_that_is_not_in_the_film_keeps_its_words_and_says_why(written):
    (piece,) = split_feedback(written, film())
    assert (piece.ask.frame, piece.ask.text) == (None, written)
    assert written.removesuffix(" Too dark") in piece.problem


def test_a_sequence_keeps_its_own_numbers_and_drop_frame_needs_no_semicolon():
    sequence = film(kind="sequence", first_frame=1001, last_frame=1720, start_timecode=None)
    assert [each[0] for each in notes("frame 1010 pops\n0:01 dark", sequence)] == [1010, 1025]
    dropping = film(rate=Fraction(30000, 1001), start_timecode="00:59:59;00")
    assert read_moment("01:00:00:00", dropping) == (30, None)


@pytest.mark.parametrize(
    ("written", "change"),
    [
        ("0:03 The title shouts. Title size: 85 -> 40", ("Title size", "85", "40")),
        ("0:03 hold → 0.4 s. It drags.", ("hold", "", "0.4 s")),
        ("Too cold (grade = warm)", ("grade", "", "warm")),
        ("Put the Title-size back to 85 px, please", ("title size", "", "85 px")),
        ("Take the title size from 85 down to 40.", ("title size", "85", "40")),
        ("The title size is fine", ("", "", "")),
    ],
)
def test_a_note_can_name_a_target_and_a_value(written, change):
    (piece,) = split_feedback(written, film(), ["title size"])
    assert (piece.ask.target, piece.ask.now, piece.ask.wanted) == change


def test_a_typed_moment():
    assert [read_moment(each, film()) for each in ("48", "48-72", "2.5s")] == [
        (48, None),
        (48, 72),
        (60, None),
    ]
    for written, cause in (("soon", "not a moment"), ("9999", "outside this version")):
        with pytest.raises(BadInput, match=cause):
            read_moment(written, film())


PARTS = st.sampled_from(
    ["0:03", "9:59", "frame 5", "3s", "at", "and", "logo", "dark", ".", ",", "-", "->", "\n", "\n\n"]
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(PARTS, max_size=14).map(" ".join))
def test_no_word_is_lost_and_every_frame_is_in_the_film(text):
    found = notes(text)
    said = " ".join(words for _, _, words in found)
    assert all(said.count(word) >= len(re.findall(word, text)) for word in ("logo", "dark"))
    assert all(frame is None or 0 <= frame <= 719 for frame, _, _ in found)


@pytest.mark.parametrize(
    ("text", "courtesy"),
    [
        ("Hi Ada,", True),
        ("Thanks all!", True),
        ("Kind regards, Lin Zhao", True),
        ("Thanks, but the logo is small.", False),
        ("Best Take", False),
    ],
)
def test_a_greeting_or_a_farewell_asks_for_nothing(text, courtesy):
    assert Piece(ask=Ask(text=text)).courtesy == courtesy
