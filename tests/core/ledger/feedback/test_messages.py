import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import BadInput
from core.ledger.entries import Ask
from core.ledger.feedback.moments import read_moment
from core.ledger.feedback.split import split_feedback
from core.ledger.feedback.targets.by_rules import read_notes
from core.media.timecode import add_frames, clock
from tests.support.feedback import NTSC, film, notes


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
    (piece,) = split_feedback(written, film()).pieces
    assert (piece.ask.frame, piece.ask.text, piece.problem) == (None, written, "")


@pytest.mark.parametrize(
    "written", ["2:10 Too dark", "frame 900 Too dark", "01:00:03:30 Too dark", "02:00:03:00 Too dark"]
)
def test_a_moment_that_is_not_in_the_film_keeps_its_words_and_says_why(written):
    (piece,) = split_feedback(written, film()).pieces
    assert (piece.ask.frame, piece.ask.text) == (None, written)
    assert written.removesuffix(" Too dark") in piece.problem


def test_a_sequence_keeps_its_own_numbers_and_drop_frame_needs_no_semicolon():
    sequence = film(kind="sequence", first=1001, start=None)
    assert [each[0] for each in notes("frame 1010 pops\n0:01 dark", sequence)] == [1010, 1025]
    dropping = film(rate=NTSC, start="00:59:59;00")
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
    (piece,) = read_notes(split_feedback(written, film()), [Ask(text="", target="title size")]).pieces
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
    found = [(each.ask.frame, None, each.ask.text) for each in split_feedback(text, film()).pieces]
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
    assert (not notes(text)) == courtesy


LONG = film(20 * 60, start=None)


@pytest.mark.parametrize(
    "written",
    [
        *("1m05s", "1m5s", "1m 5s", "1m05", "1 min 5", "1min5", "1 min, 5 sec", "1 minute and 5 seconds"),
        *("1 Min. 5 Secs", "1'05\"", "1’05”", "1'05", "1′05″", "1'05''", "65 sec", "65s"),
        *("0h 1m 5s", "1560f", "f1560", "F1560", "fr. 1560", "1560 frames", "1560 fr", "Frame: 1560"),
        *("frame 1,560", "1:05 min", "1min 4sec 24frames", "00;01;05;00", "00.01.05.00", "00.01.05"),
        *("01:01:05:00", "10:01:05:00", "10:01:05", "01:05:00", "65 second mark", "TC 00:01:05:00"),
    ],
)
def test_one_moment_in_every_spelling(written):
    info = film(70, start=None)
    assert notes(f"{written} - roof flickers", info) == [(1560, None, "roof flickers")]
    assert notes(f"{written} roof flickers", info) == [(1560, None, "roof flickers")]
    if not written.startswith("TC"):
        assert notes(f"The roof at {written} is wrong.", info)[0][0] == 1560
        assert read_moment(written, info) == (1560, None)


@pytest.mark.parametrize(
    ("written", "frames"),
    [
        ("1.5 min: rain", [(2160, None)]),
        ("Rain stops 2 minutes in.", [(2880, None)]),
        ("roof wrong at 250 frames\nrain stops at 10 minutes", [(250, None), (14400, None)]),
        ("It flickers at 0:03 and 0:07", [(72, None), (168, None)]),
        ("Rain pops on 840f", [(840, None)]),
        ("2m - rain", [(2880, None)]),
        ("Rain stops at two minutes", [(2880, None)]),
        ("Rain stops near the 2 minute mark.", [(2880, None)]),
        ("The rain (1m05s) stops", [(1560, None)]),
        ("1m05s-1m10s rain", [(1560, 1680)]),
        ("From 1 min 5 to 1 min 10 rain", [(1560, 1680)]),
        ("Rain between 0:03 and 0:05", [(72, 120)]),
        ("1-2 min: rain", [(1440, 2880)]),
        ("840f-860f rain", [(840, 860)]),
        ("840-860f rain", [(840, 860)]),
        ("f840-f860 rain", [(840, 860)]),
        ("Frames 10, 20-24 and 30: rain", [(10, None), (20, 24), (30, None)]),
        ("frame 48 - 3 birds vanish", [(48, None)]),
        ("0:03 - 2 seconds too long", [(72, None)]),
        ("3s - 12 frames too late", [(72, None)]),
        ("The call to action at 1:05 is small", [(1560, None)]),
        ("[01:05] Roof: too dark\n[01:10] Rain", [(1560, None), (1680, None)]),
        ("Roof 1:05\n\nRain 1:10", [(1560, None), (1680, None)]),
        ("0:01.08 rain", [(26, None)]),
    ],
)
def test_ranges_lists_and_moments_inside_sentences(written, frames):
    assert [each[:2] for each in notes(written, LONG)] == frames


@pytest.mark.parametrize(
    "written",
    [
        *("Can we call at 3:30pm", "Shall we meet at 10:30?", "I need it by 17:00", "Due Friday 12:00"),
        *("Review is at 11:00 tomorrow", "I watched it on 11 June at 15:47", "We start 9:30 CET"),
        *("I am free from 2:00 to 4:00", "As agreed on 04.03.24", "Shot on 2024-03-04", "Crop to 2.39:1"),
        *("9:16 version needs captions", "A 50:50 split", "It is 4:2:2", "Hold 12 frames longer"),
        *(
            "12 frames longer on the roof",
            "2 seconds is too long",
            "30s version next",
            "Trim it down to 0:30",
        ),
        *("Hold it for about 1 min 5", "Extend the hold from 2s to 3s", "Deliver at 24 frames per second"),
        *("Hold for around 2 seconds", "Use version 1.10.12.04", "It is on 10.10.10.10", "See 192.168.10.12"),
        *("Put the camera at 2m", "He is 5'10\" tall", "Move the frame 10 px left", "One second, please"),
        *("1.25 times bigger", "2.39 crop please", "1.50 stops down", "Office hours 9:00-17:30"),
        "Hold the roof for\n2 seconds",
    ],
)
def test_what_only_looks_like_a_moment(written):
    assert notes(written, LONG) == [(None, None, written.replace("\n", " "))]


@pytest.mark.parametrize(
    ("header", "commenter"),
    [
        ("From: Lin <lin@acme.test>\nDate: Wed, 11 Jun 2025 15:47:10 +0100\nTo: Ada\nSubject: cut 2\n\n", ""),
        ("-----Original Message-----\nVon: Lin\nGesendet: Mittwoch, 11. Juni 2025 15:47\nBetreff: AW\n", ""),
        ("On Wed, 11 Jun 2025 at 15:47, Lin Zhao <lin@acme.test>\nwrote:\n> ", ""),
        ("On Tue, 3 Mar at 10:42, Lin wrote:\n> ", ""),
        ("On Mar 3, at 10:42 AM, Lin wrote:\n> ", ""),
        ("Am 11.06.2025 um 15:47 schrieb Lin:\n", ""),
        ("Lin Zhao <lin@acme.test>\n15:47 (2 hours ago)\nto me\n\n", "Lin Zhao"),
        ("[11/06/2025, 15:47:10] Lin: ", "Lin"),
        ("[15:47, 11/06/2025] Lin: ", "Lin"),
        ("6/11/25, 3:47\u202fPM - Lin Zhao: ", "Lin Zhao"),
        ("[15:47] Lin: ", "Lin"),
        ("[Yesterday 15:47] Lin Zhao\n", "Lin Zhao"),
        ("[15:47] Lin Zhao\n", "Lin Zhao"),
        ("Lin Zhao  [3:47 PM]\n", "Lin Zhao"),
        ("Lin Zhao 15:47\n", "Lin Zhao"),
        ("Lin Zhao\n  3:47 PM\n", "Lin Zhao"),
        ("Lin Zhao  3:47 PM\nHi!\n3:48\n", "Lin Zhao"),
        ("Lin Zhao\n  15:47\n", "Lin Zhao"),
        ("From: Lin\n\nSent: 9 January 2024 15:47\n\nSubject: cut 2\n\n", ""),
        ("Received: 2024-01-09T15:47:00Z\n", ""),
        ("Lin wrote on 09/01/2024 15:47:\n", ""),
        ("15:47 <lin> ", "lin"),
        ("lin.zhao  15:47\n", "lin.zhao"),
        ("Lin Zhao 1/9 3:47 PM Edited\n", "Lin Zhao"),
        ("Lin — Today at 15:47\n", "Lin"),
        ("15:47:10 From Lin to Everyone:\n\t", "Lin"),
    ],
)
@pytest.mark.parametrize("info", [film(), LONG], ids=["short", "long enough to hold the time of day"])
def test_the_time_in_a_header_is_not_a_moment(header, commenter, info):
    (piece,) = split_feedback(f"{header}0:02 roof flickers", info).asked
    assert (piece.ask.frame, piece.ask.text, piece.commenter) == (48, "roof flickers", commenter)


@pytest.mark.parametrize(
    ("start", "written", "frame"),
    [
        ("01:00:00;00", "01:00:02", 60),
        ("10:00:00;00", "10:01:00", 1800),
        ("01:00:00:00", "01:00:02", 60),
        ("01:00:00:00", "01;00;02;00", 60),
        ("00:59:59;15", "00:59:59", 0),
        ("01:00:00;00", "01.01.00.02", 1800),
        (None, "01;01;00;02", 1800),
        (None, "01:01:00:02", 1802),
        ("00:00:00:00", "10:00:02:00", 60),
    ],
)
def test_labels_at_29_97_are_counted_as_the_timeline_counts_them(start, written, frame):
    assert read_moment(written, film(90, NTSC, start)) == (frame, None)


def test_an_assumed_start_is_said():
    assert "taken to be 10:00:00:00" in split_feedback("10:00:02:00 roof", film(start=None)).notices[0]
    assert not split_feedback("01:00:02:00 roof", film()).notices


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("01:00:10 roof", "could be a timeline's hours"),
        ("0:02 rain\n1.05 roof", "could mean 1:05 or 1.05 s"),
        ("1.05 - roof", "could mean 1:05 or 1.05 s"),
        ("00:00:04 rain\n00:02:10 roof", "outside this version"),
    ],
)
def test_a_time_with_two_meanings_is_not_placed(written, cause):
    piece = split_feedback(written, film(70, start=None)).pieces[-1]
    assert piece.ask.frame is None and cause in piece.problem


def test_a_sequences_own_number_can_open_a_note():
    sequence = film(kind="sequence", first=1001, start=None)
    assert [each[:2] for each in notes("1012 - edge\n1020-1030: spill\n\n1080 is the size", sequence)] == [
        (1012, None),
        (1020, 1030),
        (None, None),
    ]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a" * 100_001, "100,000 characters"),
        ("0:01 a\n" * 11_000, "3,000 lines"),
        ("0:01 a\n" * 3_000, "500 notes"),
        ("0:01 " * 19_000, "500 notes"),
        ("and so on\n" * 3_000, "10,000 characters"),
    ],
    ids=["characters", "lines", "notes", "moments", "one note"],
)
def test_feedback_past_a_limit_is_refused_without_reading_it_again_and_again(text, limit, monkeypatch):
    from core.ledger.feedback import prose

    read, find = [], prose.moments_in
    monkeypatch.setattr(
        prose, "moments_in", lambda line, placer: read.append(len(line)) or find(line, placer)
    )
    with pytest.raises(BadInput, match=limit):
        split_feedback(text, film())
    assert sum(read) <= (0 if len(text) > 100_000 else 2 * len(text))


DISTRACTIONS = ["", " by 12 frames", " in 16:9", " before our call at 3:30pm", " in v1.2.3", " for 2 seconds"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(
        [(24, None), (25, "10:00:00:00"), (NTSC, "01:00:00;00"), (NTSC, None), (60, "00:59:58:10")]
    ),
    st.lists(st.tuples(st.integers(0, 2399), st.integers(0, 5), st.sampled_from(DISTRACTIONS)), max_size=5),
    st.sampled_from(["", "Lin  9:05 AM\n", "Sent: 11 June 2025 09:05\n\n"]),
)
def test_any_frame_written_in_any_form_comes_back(kind, wanted, header):
    info = film(100, *kind)

    def written(frame, form):
        timecode = add_frames(info.start_timecode or "01:00:00:00", frame, info.rate)
        minutes, seconds = divmod(info.time_of(frame), 60)
        forms = [
            timecode,
            re.sub("[:;]", ".", timecode),
            clock(info.time_of(frame)),
            f"{frame}f",
            f"f{frame}",
        ]
        return [*forms, f"{minutes:.0f}m {seconds:.3f}s"][form]

    text = header + "\n".join(f"{written(frame, form)} - slow the rain{more}" for frame, form, more in wanted)
    assert notes(text, info) == [(frame, None, f"slow the rain{more}") for frame, _, more in wanted]
