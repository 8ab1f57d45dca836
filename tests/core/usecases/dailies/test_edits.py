import random
from contextlib import suppress

import opentimelineio as otio
import pytest
from opentimelineio.opentime import RationalTime, TimeRange
from opentimelineio.schema import Clip, ExternalReference, Gap, Stack, Timeline, Track

from core.errors import BadInput
from core.usecases.dailies.edits.playlist import edit_playlist

EDL = """TITLE: Reel 1
FCM: NON-DROP FRAME

001  AX       V     C        00:00:41:21 00:00:42:09 01:00:00:00 01:00:00:12
* FROM CLIP NAME: sh030_v001.[1001-1024].png
002  BL       V     C        00:00:00:00 00:00:01:00 01:00:00:12 01:00:01:12
003  SH010    B     C        10:00:00:08 10:00:01:08 01:00:01:12 01:00:02:12
004  AX       AA    C        00:00:00:00 00:00:01:00 01:00:01:12 01:00:02:12
* FROM CLIP NAME: sh020_v001.mp4
005  AX       V     C        00:00:00:15 00:00:01:15 01:00:02:12 01:00:03:12
* SOURCE FILE: D:\\show\\renders\\sh020_v001.mp4
006  AX       V     C        00:00:00:00 00:00:03:00 01:00:03:12 01:00:06:12
* FROM CLIP NAME: Title_v001.png
"""
PLAYED = [("sh030", 1005, 1016), ("sh010_comp", 8, 31), ("sh020", 15, 44), ("title", None, None)]


def read(project, folder, edit, encoding="utf-8"):
    path = folder / "edit.edl"
    path.write_bytes((edit if isinstance(edit, str) else edit.to_json_string()).encode(encoding))
    return edit_playlist(project, path)


def played(playlist):
    return [(item.shot.name, item.first, item.last) for item in playlist.items]


def frames(start, length, rate=24):
    return TimeRange(RationalTime(start, rate), RationalTime(length, rate))


def clip(name, start, length, rate=24, url="", whole=None):
    return Clip(name, ExternalReference(url, whole), frames(start, length, rate))


def timeline(*tracks):
    return Timeline("Cut", [each if isinstance(each, Track) else Track(children=each) for each in tracks])


@pytest.mark.parametrize(
    ("saved", "encoding"),
    [
        (EDL, "utf-8"),
        (EDL.replace("\n", "\r\n"), "utf-8-sig"),
        (EDL.replace("\n", "\r"), "utf-16"),
        (EDL.lower().replace("  ", "\t").replace("\n", "\n\n"), "utf-8"),
        (EDL.replace("* ", "*").replace("\n00", "\n00000"), "utf-8"),
    ],
    ids=range(5),
)
def test_an_edl_trims_each_shot_by_its_own_rate_and_numbers(cut, tmp_path, saved, encoding):
    playlist = read(cut, tmp_path, saved, encoding)
    assert (played(playlist), playlist.items[-1].held, playlist.notices) == (PLAYED, 3, ())
    assert playlist.title.lower() == "reel 1"


def test_an_edl_says_what_it_cannot_play_as_cut(cut, tmp_path):
    playlist = read(
        cut,
        tmp_path,
        """001 AX V C 10:00:01:00 10:00:03:00 01:00:00:00 01:00:02:00
        * FROM CLIP NAME: sh010_comp_v001.mov
        002 AX V C 10:00:03:00 10:00:03:00 01:00:02:00 01:00:02:00
        002 AX V D 012 07:00:00:00 07:00:01:00 01:00:02:00 01:00:03:00
        * FROM CLIP NAME: sh010_comp_v001.mov
        * TO CLIP NAME: sh020_v001.mp4
        003 sh0200 V C 00:00:00:00 00:00:01:00 01:00:03:00 01:00:04:00
        004 sh030 V C 00:00:00:00 00:00:00:12 01:00:04:00 01:00:05:00
        M2 sh030 012.0 00:00:00:00""",
    )
    assert played(playlist) == [("sh010_comp", 24, 47), ("sh020", None, None), ("sh030", 1001, 1012)]
    said = " ".join(playlist.notices)
    for words in (
        "name: sh0200",
        "place: sh010_comp v002",
        "it: sh010_comp",
        "version: sh020",
        "retimes it: sh030",
    ):
        assert words in said
    assert "Dissolves" in said


@pytest.mark.parametrize(
    ("events", "frames_played", "is_retimed"),
    [
        # Drop frame is written with colons, and the mode that the EDL states may be the timeline's.
        ("FCM: DROP FRAME\n1 drop V C 01:00:59:10 01:01:00:12 {second}", ("drop", 10, 39), False),
        ("FCM: NON-DROP FRAME\n1 drop V C 01:00:59:10 01:01:00:12 {second}", ("drop", 10, 39), False),
        ("FCM: DROP FRAME\n1 sh020 V C 01:00:00:05 01:00:01:05 {second}", ("sh020", 5, 34), False),
        ("1 sh010 V C {source} {second}\nM2 sh010 036.0 10:00:00:08", ("sh010_comp", 8, 43), True),
        ("1 sh010 V C {source} {second}\nM2 sh010 -024.0 10:00:01:07", ("sh010_comp", 8, 31), True),
        ("1 sh010 V C {source} {second}\nM2 sh010 000.0 10:00:00:08", ("sh010_comp", 8, 8), True),
        ("1 sh020 V C 00:00:00:00 00:00:01:00 {second}\nM2 sh020 030.0 00:00:00:00", ("sh020", 0, 29), False),
        (
            "1 BL V C {none} {none}\n1 AX V D 012 {source} {second}\n* FROM CLIP NAME: sh010",
            ("sh010_comp", 8, 31),
            False,
        ),
        (
            "1 AX V K B {source} {second}\n1 AX V K 000 {second} {second}\n"
            "* FROM CLIP NAME: sh010\n* KEY CLIP NAME: Lower third",
            ("sh010_comp", 8, 31),
            False,
        ),
    ],
    ids=range(9),
)
def test_an_edl_plays_the_frames_that_the_editor_sees(cut, tmp_path, events, frames_played, is_retimed):
    second, source = "01:00:00:00 01:00:01:00", "10:00:00:08 10:00:01:08"
    playlist = read(cut, tmp_path, events.format(second=second, source=source, none="01:00:00:00 " * 2))
    assert (played(playlist), "retimes" in " ".join(playlist.notices)) == ([frames_played], is_retimed)


def test_a_retimed_clip_and_a_film_of_one_frame_last_as_the_edit_has_them(cut, tmp_path):
    fast = clip("sh010", 8, 12)
    fast.effects.append(otio.schema.LinearTimeWarp(time_scalar=2))
    playlist = read(cut, tmp_path, timeline([fast, clip("single", 0, 1)]))
    assert (played(playlist)[0], playlist.items[1].held * 24) == (("sh010_comp", 8, 31), 1)


def test_otio_gives_the_same_playlist(cut, tmp_path):
    picture = [
        clip(
            "Opening", 1005, 12, url="file:///show/sh030_v001/sh030_v001.%2504d.png", whole=frames(1001, 24)
        ),
        Gap(duration=RationalTime(24, 24)),
        clip("sh010", 864008, 24),
        clip("sh020", 108015, 30, rate=30, whole=frames(108000, 48, 30)),
        clip("title", 0, 72),
    ]
    sound = Track(children=[clip("sh020", 0, 200)], kind=otio.schema.TrackKind.Audio)
    playlist = read(cut, tmp_path, timeline(picture, sound))
    assert (played(playlist), playlist.items[-1].held, playlist.notices) == (PLAYED, 3, ())


def test_a_higher_track_covers_a_lower_one_unless_it_is_off_or_no_shot(cut, tmp_path):
    nested = Stack(children=[Track(children=[clip("sh030", 1001, 24)])], source_range=frames(4, 8))
    off = clip("title", 0, 48)
    off.enabled = False
    edit = timeline(
        [clip("sh010", 0, 48)],
        [Gap(duration=RationalTime(10, 24)), nested],
        [off],
        [clip("Subtitles", 0, 48)],
    )
    assert played(read(cut, tmp_path, edit)) == [
        ("sh010_comp", 0, 9),
        ("sh030", 1005, 1012),
        ("sh010_comp", 18, 47),
    ]


def test_a_name_without_its_task_plays_the_latest_and_one_without_its_sequence_is_not_guessed(show, tmp_path):
    project = show(sh010_anim={}, sh010_comp={}, SQ1_sh020={"sequence": "SQ1"}, SQ2_sh020={"sequence": "SQ2"})
    clips = [clip(name, 0, 24) for name in ("sh010", "SH010_anim_v001", "sh020", "sq2 sh020")]
    playlist = read(project, tmp_path, timeline(clips))
    assert [item.shot.name for item in playlist.items] == ["sh010_comp", "sh010_anim", "SQ2_sh020"]
    assert "several shots have that name: sh020." in " ".join(playlist.notices)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("Dear all, here is the cut.", "no picture clips"),
        ('{"OTIO_SCHEMA": "Timeline.1", "tracks": 3', "cannot be read"),
        ('{"a": 1}', "cannot be read"),
        ("001 A001 V C 00:00:00:00 00:00:01:00 01:00:00:00 01:00:01:00", "It names A001"),
        pytest.param(timeline([clip("title", 0, 1e12)]), "lasts over 24 hours", id="endless"),
    ],
)
def test_a_file_that_cannot_be_played_is_refused_with_its_cause(cut, tmp_path, saved, cause):
    with pytest.raises(BadInput, match=cause):
        read(cut, tmp_path, saved)


def test_a_mangled_edit_never_gives_frames_that_do_not_exist(cut, tmp_path):
    chance, frames_of = (
        random.Random(3),
        {"sh010_comp": range(48), "sh020": range(48), "sh030": range(1001, 1025)},
    )
    checked = 0
    for whole in (EDL, timeline([clip("sh010", 8, 24), clip("sh030", 1005, 12)]).to_json_string()):
        digits = [place for place, letter in enumerate(whole) if letter.isdigit()]
        for _ in range(40):
            letters = list(whole)
            for place in chance.sample(digits, 3):
                letters[place] = chance.choice("0123456789-")
            with suppress(BadInput):
                for name, first, last in played(read(cut, tmp_path, "".join(letters))):
                    if first is not None:
                        assert first <= last and first in frames_of[name] and last in frames_of[name]
                        checked += 1
    assert checked > 50
