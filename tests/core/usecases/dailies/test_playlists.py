import pytest

from core.errors import BadInput
from core.ledger import Ask
from core.project.shots.details import set_details
from core.project.shots.naming import ensure_shot, find_shot
from core.task import Task
from core.usecases.dailies.model import Playlist, PlaylistItem
from core.usecases.dailies.order import keep_cut_order
from core.usecases.dailies.playlists import neighbours_playlist, playlist_of, sequence_playlist
from core.usecases.dailies.retakes import send_back
from core.usecases.dailies.summary import sum_up, summary_text
from core.usecases.importing.versions import add_version
from core.usecases.ledger.notes import add_note
from tests.support.judges import write_picture
from tests.support.media import finished


def names(playlist):
    return [item.shot.name for item in playlist.items]


@pytest.mark.parametrize(
    ("cuts", "order"),
    [
        ([("", "")] * 3, "9 10 20"),
        ([("01:00:04:00", ""), ("01:00:00:00", ""), ("01:00:02:00", "")], "10 20 9"),
        ([("97", "120"), ("49", "96"), ("1", "48")], "20 10 9"),
        # These are each shot's own frames, and say nothing of the order.
        ([("1009", "1040"), ("1001", "1030"), ("1005", "1020")], "9 10 20"),
        ([("1009", ""), ("1001", ""), ("1005", "")], "9 10 20"),
        ([("97", "120"), ("", ""), ("1", "48")], "9 10 20"),
    ],
)
def test_cut_order_follows_a_timeline_and_otherwise_the_names(show, cuts, order):
    details = ({"sequence": "SQ1", "cut_in": first, "cut_out": last} for first, last in cuts)
    project = show(**dict(zip(("sh9", "sh10", "sh20"), details, strict=True)))
    assert names(sequence_playlist(project, "sq1")) == [f"sh{each}" for each in order.split()]


def test_a_kept_order_moves_only_its_own_shots_and_a_later_shot_follows_its_name(show):
    project = show(sh1={}, sh2_anim={}, sh2_comp={}, sh4={}, sh5={}, sh6={})

    def keep(*order):
        keep_cut_order(project, playlist_of(project, [find_shot(project, each) for each in order]), "Lea")
        return " ".join(names(playlist_of(project)))

    assert keep("sh5", "sh2_comp") == "sh1 sh5 sh4 sh2_comp sh2_anim sh6"
    show(sh5a={})
    assert " ".join(names(playlist_of(project))) == "sh1 sh5 sh5a sh4 sh2_comp sh2_anim sh6"
    assert keep("sh6", "sh4") == "sh1 sh5 sh5a sh6 sh2_comp sh2_anim sh4"


def test_neighbours_are_other_shots_of_the_sequence_in_the_same_task(show):
    one, two = {"sequence": "A"}, {"sequence": "B"}
    project = show(
        sh1_comp=one, sh1_anim=one, sh2_anim=one, sh2_comp=one, sh3_anim=one, sh4_comp=one, sh5=two
    )
    assert names(neighbours_playlist(project, find_shot(project, "sh2_comp"))) == [
        "sh1_comp",
        "sh2_comp",
        "sh3_anim",
    ]
    assert names(neighbours_playlist(project, find_shot(project, "sh4_comp"))) == ["sh3_anim", "sh4_comp"]
    assert "No other shot" in neighbours_playlist(project, find_shot(project, "sh5")).notices[0]


def test_a_summary_lists_a_note_once_and_an_older_version_only_if_it_was_decided(show, tmp_path):
    project = show(sh010={})
    for number in (2, 3):
        path = finished(write_picture(tmp_path / f"sh010_v00{number}.png", "red", shade=number))
        add_version(project, path, Task(), shot="sh010")
    shot = playlist_of(project).items[0].shot
    add_note(project, shot.versions[0].id, Ask(text="Remove the wire"), "Lea", Task())
    send_back(project, shot.versions[1].id, "Lea")
    summary = sum_up(project, Playlist("", tuple(PlaylistItem(shot, each) for each in shot.versions[::-1])))
    assert summary_text(summary.artists[0]).splitlines()[1:] == [
        "  sh010 v002: Sent back by Lea.",
        "  sh010 v003: No decision.",
        "    F1 on v001: Remove the wire (Lea)",
    ]


def test_what_cannot_be_played_is_named(show):
    project = show(sh010={"sequence": "A"})
    ensure_shot(project, "sh020")
    assert playlist_of(project).notices == ("Left out, because there is no version yet: sh020.",)
    with pytest.raises(BadInput, match="Choose from A"):
        sequence_playlist(project, "B")


def test_a_sequence_plays_numbered_frames_without_their_handles(cut):
    for name, first, last in (("sh030", "1005", "1020"), ("sh020", "5", "20")):
        set_details(cut, find_shot(cut, name), {"sequence": "A", "cut_in": first, "cut_out": last}, "Lea")
    assert [(each.first, each.last) for each in sequence_playlist(cut, "A").items] == [
        (None, None),
        (1005, 1020),
    ]
