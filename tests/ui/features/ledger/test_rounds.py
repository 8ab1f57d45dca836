"""One film, round after round, against a loopback judge."""

import threading
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QMessageBox

from tests.support.film import FilmJudge, Round, asking, fix
from tests.support.ledger_desk import LedgerDesk
from tests.support.waiting import eventually, once_idle
from ui.features.ledger.before_after import BeforeAndAfter

STOP = "STOP   Keep title size at 40 px: the judge varies (85 px, 40 px, 85 px)."


@pytest.fixture
def play(desk, server, film, brief):
    def rounds(judge, count):
        server.reply = judge
        for number in range(1, count + 1):
            desk.drop(film(f"spot_v{number:03}.mov", number), *[brief] * (number == 1))
            yield number

    return rounds


def test_the_stop_line_appears_holds_in_round_four_and_outlives_the_window(qtbot, desk, play):
    judge = FilmJudge(asking("title size", "85 px", "40 px", "85 px", "40 px"))
    seen = [(desk.outcome, desk.banners, desk.lists()) for _ in play(judge, 4)]
    assert seen == [
        ("Reject", [], {"To fix, in order": ["F1 title size"]}),
        ("Reject", [], {"To fix, in order": ["F2 title size"], "Just fixed": ["F1 title size"]}),
        ("Needs a look", [STOP], {"Just fixed": ["F2 title size"], "Leave alone": ["F3 title size"]}),
        ("Needs a look", [STOP], {"Leave alone": ["F3 title size", "F4 title size"]}),
    ]
    path = desk.window.session.path
    desk.window.close()

    again = LedgerDesk(qtbot)
    again.drop(path)
    assert eventually(lambda: (again.outcome, again.banners)) == ("Needs a look", [STOP])
    again.press("F6")
    assert eventually(again.grid) == {
        "F1": ["85 px", "Fixed", "Opened", "Fixed", "", ""],
        "F2": ["40 px", "Fixed", "", "Opened", "Fixed", ""],
        "F3": ["85 px", "Stopped", "", "", "Opened", ""],
        "F4": ["40 px", "Stopped", "", "", "", "Opened"],
    }
    again.click_row("v001")
    assert eventually(lambda: (again.outcome, again.banners)) == ("Reject", [STOP])


def test_lifting_a_stop_line_needs_a_reason_and_opens_its_fixes(desk, play):
    list(play(FilmJudge(asking("title size", "85 px", "40 px", "85 px")), 3))
    desk.click("Lift…")
    assert "needs a reason" in desk.fill({}, "Lift")
    assert desk.fill({"Reason": "The client chose <b>85</b>."}, "Lift") is None
    assert eventually(lambda: (desk.banners, desk.outcome, desk.lists()["To fix, in order"])) == (
        [],
        "Reject",
        ["F3 title size"],
    )
    desk.press("F6")
    desk.click_tab("Stop lines")
    assert desk.shows("Ada lifted the stop line on title size") and desk.shows("chose <b>85</b>")


def test_the_artist_gets_a_frame_and_values_and_only_the_lead_gets_scores(desk, play):
    said = Round(scores={"type": 3}, fixes=[fix("title size", "85 px", now="40 px", second=0.5)])
    list(play(FilmJudge([said]), 1))
    card = desk.open_fix("F1")
    assert eventually(lambda: set(desk.texts(card))) >= {
        "frame 12",
        "40 px (estimate)",
        "85 px",
        "Set the title size to 85 px.",
    }
    assert eventually(lambda: desk.window.viewer.frame) == 12
    assert "needs references" in eventually(lambda: desk.texts(desk.fixes))
    desk.press("Ctrl+4")
    assert "Scores" not in desk.tabs()
    assert "Ledger" in eventually(desk.tabs)
    calls = desk.window.inspector.calls.table
    assert not once_idle(lambda: calls.findItems("film", Qt.MatchFlag.MatchContains))

    desk.press("F6")
    assert eventually(lambda: calls.findItems("film", Qt.MatchFlag.MatchContains))
    panel = desk.window.inspector.scores
    desk.click_tab("Scores")

    def score(axis):
        labels = panel.findChildren(QLabel)
        return next(each.text() for each in reversed(labels) if each.accessibleName() == f"{axis} score")

    assert eventually(lambda: (score("type"), score("hook"))) == ("3", "8")
    desk.window.commands.signoff.override_score("type")
    assert desk.fill({"Score": 9, "Reason": "It reads well on a phone."}, "Override") is None
    assert eventually(lambda: (score("type"), desk.outcome)) == ("9", "Needs a look")
    assert desk.shows("“It reads well on a phone.” The model gave 3.", panel)
    desk.press("F5")
    assert "Scores" not in desk.tabs()
    assert eventually(desk.fixes.isVisible)


def test_a_cell_opens_its_before_and_after_and_leads_to_the_viewer(desk, film, brief):
    desk.drop(film("spot_v001.mov", 1, black_from=20))
    desk.drop(film("spot_v002.mov", 2, count=48))
    desk.drop(film("spot_v003.mov", 3, black_from=30))
    assert desk.shows("Regression", desk.open_fix("F1"))
    desk.press("F6")
    assert eventually(lambda: desk.grid()["F1"][1:]) == ["Regression", "Opened", "Fixed", "Regression"]
    desk.click_cell("F1", 2)
    dialog = desk.dialog(BeforeAndAfter)
    assert desk.shows("v001  ·  frame 20", dialog) and desk.shows("v002  ·  frame 20", dialog)
    before, after = (each.grab().toImage().pixelColor(each.rect().center()) for each in dialog.pictures)
    assert before.value() < 10 < after.value()
    desk.click("Show in the viewer", dialog)
    assert eventually(lambda: (desk.window.stage.title.text(), desk.window.viewer.frame)) == ("spot v002", 20)


def spots(plot):
    return {spot.text for spot in plot.spots}


def test_the_plots_give_each_round_s_figures_and_a_click_goes_to_its_version(desk, play):
    list(play(FilmJudge([*asking("title size", "85 px"), Round()]), 2))
    desk.press("F6")
    for plot, expected in (
        (desk.ledger.scores, {"v001: type 6", "v002: type 8"}),
        (desk.ledger.fixes, {"v002: 0 opened, 0 came back, 1 fixed, 0 no longer applies; 0 left open"}),
    ):
        desk.ledger.setCurrentWidget(plot)
        plot.grab()
        assert eventually(partial(spots, plot)) >= expected
    QTest.mouseClick(plot, Qt.MouseButton.LeftButton, pos=plot.spots[0].area.center().toPoint())
    assert eventually(desk.window.stage.title.text) == "spot v001"


def test_a_skipped_mark_and_a_cancelled_review_leave_the_ledger_as_it_was(desk, server, play, film):
    list(play(FilmJudge([*asking("title size", "85 px"), Round(marks={"F1": None})]), 2))
    assert eventually(lambda: desk.outcome) == "Failed"
    assert desk.shows("The film judge: failed.")
    before = desk.grid()
    assert before == {"F1": ["85 px", "Open", "Opened", ""]}

    asked, released, judge = threading.Event(), threading.Event(), FilmJudge()

    def slowly(*given):
        asked.set()
        released.wait(60)
        return judge(*given)

    server.reply = slowly
    desk.click("Retry", desk.fixes)
    desk.until(asked.is_set)
    desk.click("Cancel", desk.fixes)
    desk.until(lambda: desk.window.session.threads.writing.idle)
    released.set()
    assert desk.shows("The film judge: cancelled.")
    assert eventually(desk.grid) == before
    desk.press("Ctrl+R")
    assert eventually(desk.grid) == {"F1": ["85 px", "Fixed", "Opened", "Fixed"]}


@pytest.mark.parametrize(("answer", "exempt"), [("Declare “sound none”", True), ("Judge it as it is", False)])
def test_a_silent_film_is_offered_the_declaration_before_it_is_judged(
    desk, server, film, brief, answer, exempt
):
    desk.drop(film("spot_v001.mov", decibels=None), brief)
    assert desk.shows("This film is silent") and not server.requests
    desk.click("Choose…")
    desk.click(answer, desk.dialog(QMessageBox))
    desk.until(lambda: server.requests)
    assert (desk.shows if exempt else desk.lacks)("sound is not judged")
    server.requests.clear()
    desk.drop(film("spot_v002.mov", 1, decibels=None))
    assert server.requests
    assert desk.lacks("This film is silent")


def test_with_reviews_on_adding_turned_off_one_action_runs_every_judge(desk, server, film, brief):
    desk.do("review on add")
    desk.wait_until_idle()
    desk.drop(film("spot_v001.mov"), brief)
    assert eventually(lambda: desk.outcome) == "Not reviewed"
    assert not server.requests
    desk.click("Review", desk.fixes)
    assert eventually(lambda: {each.judge for each in desk.window.session.version.all_reviews}) == {
        "measurement",
        "audit",
        "film",
    }
    assert eventually(lambda: desk.outcome) == "Needs a look"
    assert desk.shows("Needs references")
