"""What changed in a new version, and its notes rechecked."""

from itertools import combinations
from types import SimpleNamespace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from core.ledger import Ask
from core.media import MatchedSpan, Span, Stroke
from core.settings import load_settings, save_settings
from core.task import Task
from core.usecases.ledger.notes import add_note
from tests.support.film import FilmJudge, Round, fix, moving_frames
from tests.support.judges import write_picture
from tests.support.media import finished, write_film
from tests.support.waiting import eventually, once_idle
from ui.features.ledger.before_after import BeforeAndAfter
from ui.widgets.looks import StateLook
from ui.widgets.viewer.playback.pairing import FramePairing
from ui.widgets.viewer.source import ShownChange
from ui.widgets.viewer.timeline.change_marks import change_marks
from ui.widgets.viewer.timeline.lanes import TimeScale

RETOUCHED, LEFT_ALONE = ((0.6, 0.1), (0.9, 0.4)), ((0.6, 0.6), (0.9, 0.9))


def stop_reviewing_on_add():
    save_settings(load_settings().model_copy(update={"review_on_add": False}))


def note(desk, text, frame=None, corners=None):
    version, strokes = desk.window.session.version, (Stroke(tool="box", points=corners),) if corners else ()
    ask = Ask(text=text, frame=frame, strokes=strokes)
    desk.window.session.change(
        lambda space: add_note(space.project, version.id, ask, "Kim", Task(), as_given=True)
    )
    desk.wait_until_idle()


def add_a_trimmed_and_retouched_version(desk, folder):
    """Six frames go from the start. One retouch is under F1, and another is where nobody asked."""
    stop_reviewing_on_add()
    frames = moving_frames(0, 36)
    desk.drop(finished(write_film(folder / "spot_v001.mov", frames)))
    note(desk, "The sign", 20, RETOUCHED)
    note(desk, "The door", 14, LEFT_ALONE)
    note(desk, "The bird", 2, LEFT_ALONE)
    frames = [each.copy() for each in frames[6:]]
    height, width = frames[0].shape[:2]
    for each in frames[10:20]:
        each[int(0.15 * height) : int(0.35 * height), int(0.65 * width) : int(0.85 * width)] = (255, 0, 0)
    for each in frames[22:28]:
        each[int(0.7 * height) : int(0.9 * height), int(0.1 * width) : int(0.3 * width)] = (0, 0, 255)
    desk.drop(finished(write_film(folder / "spot_v002.mov", frames)))


def rows(desk):
    tree = desk.window.inspector.changes.list
    return [(item.text(0), item.text(1)) for item in map(tree.topLevelItem, range(tree.topLevelItemCount()))]


def click_row(desk, row, column):
    tree = desk.window.inspector.changes.list
    place = tree.visualRect(tree.model().index(row, column)).center()
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=place)


def test_changes_are_listed_marked_and_boxed_and_an_unasked_one_becomes_a_note(desk, tmp_path):
    add_a_trimmed_and_retouched_version(desk, tmp_path)
    viewer = desk.window.viewer

    def sides():
        return [(side.number, len(side.changes)) for side in viewer.canvas.scene.sides]

    assert desk.shows("3 changes since v001")
    assert rows(desk) == [
        ("Not asked for  1", ""),
        ("New pixels", "22–27"),
        ("Other changes  2", ""),
        ("Removed", "0"),
        ("New pixels", "10–19"),
    ]
    assert eventually(sides) == [(22, 1), (28, 1)]
    click_row(desk, 4, 0)
    assert eventually(sides) == [(10, 1), (16, 1)]
    click_row(desk, 1, 0)
    assert eventually(sides) == [(22, 1), (28, 1)]
    boxed = viewer.canvas.grab().toImage()
    desk.press("Shift+B")
    assert viewer.canvas.grab().toImage() != boxed
    desk.press("<", "Left")
    assert eventually(sides) == [(9, 0), (15, 0)]
    desk.do("pair_frames")
    assert eventually(sides) == [(9, 0), (9, 0)]
    badge = next(mark.badge for mark in viewer.timeline.change_marks if mark.change.kind == "removed")
    QTest.mouseClick(viewer.timeline, Qt.MouseButton.LeftButton, pos=badge.center().toPoint())
    assert eventually(lambda: viewer.frame) == 0

    click_row(desk, 1, 3)
    assert desk.fill({"Note": "Who added this?"}, "Add note") is None
    added = desk.open_fix("F4").fix
    assert (added.frame, added.last_frame, added.region.holds((0.2, 0.8))) == (22, 27, True)


def test_notes_follow_their_picture_and_are_closed_kept_and_taken_back_by_key(desk, tmp_path):
    add_a_trimmed_and_retouched_version(desk, tmp_path)
    viewer = desk.window.viewer

    def at():
        return desk.fixes.fix.id, viewer.frame

    assert eventually(lambda: [each.frame for each in viewer.timeline.markers]) == [14, 8, None]
    desk.click("Recheck 3 notes")
    assert eventually(at) == ("F1", 14)
    card = desk.open_fix("F1")
    assert eventually(lambda: set(desk.texts(card))) >= {"Changed since v001", "frame 14", "was frame 20"}
    assert [len(side.strokes) for side in viewer.canvas.scene.sides] == [1, 1]
    before, after = (each.image.pixelColor(each.image.rect().center()) for each in card.recheck.pictures)
    assert after.red() - after.green() > 200 > before.red() - before.green()
    QTest.mouseClick(card.recheck.pictures[1], Qt.MouseButton.LeftButton, pos=QPoint(20, 20))
    enlarged = desk.dialog(BeforeAndAfter)
    assert [each.glimpse.frame for each in enlarged.pictures] == [20, 14]
    desk.click("Close", enlarged)

    desk.press("Q", "U")
    assert eventually(at) == ("F3", 0)
    assert eventually(desk.lists) == {
        "To fix, in order": ["F2 The door", "F3 The bird"],
        "Just fixed": ["F1 The sign"],
    }
    for words in ("Gone since v001", "Unchanged since v001", "kept by Ada", "1 note left to recheck"):
        assert desk.shows(words)
    desk.press("Backspace", "Backspace")
    assert desk.shows("Recheck 3 notes")
    assert eventually(at) == ("F1", 14)
    assert [len(card.fix.history) for card in desk.fixes.cards.values()] == [1, 1, 1]

    desk.press("PgDown")
    assert desk.lacks("changes since")
    assert not once_idle(desk.window.table["close note"].isEnabled)


def test_a_new_version_shuts_the_open_card_and_a_tall_card_is_shown_whole(desk, tmp_path):
    stop_reviewing_on_add()
    desk.drop(finished(write_picture(tmp_path / "vase_v001.png", "green")))
    note(desk, "The handle " + "looks odd and " * 30, corners=RETOUCHED)
    desk.click_tab("Fixes")
    desk.open_fix("F1")
    desk.drop(finished(write_picture(tmp_path / "vase_v002.png", "red")))
    assert not once_idle(desk.window.table["close note"].isEnabled)

    desk.click_tab("Spec")  # It begins folded, as the shot has none.
    tabs = desk.window.inspector.tabs
    usual = tabs.height()
    card = desk.open_fix("F1")
    assert eventually(lambda: card.visibleRegion().boundingRect()) == card.rect()
    assert tabs.height() < usual
    desk.click_tab("Spec")
    assert eventually(tabs.height) == usual


def test_crowded_badges_never_cover_each_other_but_the_chosen_change_has_one():
    look = StateLook("New pixels", "brush")
    changes = [
        ShownChange(kind=kind, look=look, frame=first, last=first + 3, figure="")
        for first in range(0, 900, 9)
        for kind in ("pixels", "grade", "removed")
    ]
    scale, reel = TimeScale(range(1000), 10, 700), SimpleNamespace(index_of=int)
    marks = change_marks(changes, None, scale, reel)
    badges = [mark.badge for mark in marks if not mark.badge.isNull()]
    assert len(marks) == len(changes) and len(badges) > 10
    assert not any(one.intersects(other) for one, other in combinations(badges, 2))
    bare = next(mark.change for mark in marks if mark.badge.isNull())
    assert any(mark.change == bare and mark.badge for mark in change_marks(changes, bare, scale, reel))


def test_a_still_says_plainly_that_nothing_changed_or_that_it_cannot_be_compared(desk, tmp_path, film):
    stop_reviewing_on_add()
    desk.drop(finished(write_picture(tmp_path / "vase_v001.png", "green")))
    note(desk, "The handle", corners=RETOUCHED)
    desk.drop(finished(write_picture(tmp_path / "vase_v002.tif", "green")))
    assert desk.shows("Nothing changed since v001")
    assert desk.shows("Unchanged since v001")
    desk.drop(film("vase_v003.mov"))
    assert desk.shows("Not compared with v002")
    assert desk.shows("A still cannot be compared with a film.")
    assert desk.shows("Not checked against v001")


def test_a_card_shows_the_judges_severity_what_remains_and_that_it_cannot_tell(desk, server, film):
    asked = [fix("title spelling", "Summer", severity="critical"), fix("sky colour", "warmer", "colour")]
    marks = {"F1": "partly", "F2": "cannot tell"}
    server.reply = FilmJudge(
        [
            Round(scores={"type": 5, "colour": 6}, fixes=asked),
            Round(scores={"type": 6, "colour": 6}, marks=marks, remains="The end card is still wrong."),
        ]
    )
    desk.drop(film("spot_v001.mov"))
    desk.drop(film("spot_v002.mov", 1))
    card = desk.open_fix("F1")
    assert eventually(lambda: set(desk.texts(card))) >= {
        "Critical",
        "Still to do: The end card is still wrong.",
    }
    assert desk.shows("Cannot tell.", desk.open_fix("F2"))


def test_new_frames_stand_beside_those_that_they_replace_or_beside_a_held_one():
    def match(first, old, length=5):
        return MatchedSpan(first=first, last=first + length - 1, old=Span(first=old, last=old + length - 1))

    pairing = FramePairing([match(2, 0), match(10, 7), match(17, 12)])
    beside = {0: 0, 6: 4, 7: 5, 8: 6, 9: 6, 10: 7, 15: 11, 16: 11, 17: 12}
    assert {number: pairing.old_frame(number) for number in beside} == beside
    assert [pairing.is_new(number) for number in (0, 2, 7)] == [True, False, True]
