"""The switch, the lead's layout on a small screen, and what the audit's table shows."""

import pytest

from tests.support.waiting import eventually
from ui.features.verdict.fields import without_lead_ins


def test_occasional_views_are_under_more_which_says_where_you_are(desk, render):
    desk.drop(render("sh010_v001.png"))
    switch = desk.window.switch
    assert {"Artist", "Lead", "Board", "More"} <= set(desk.texts(switch))
    assert [each.text() for each in switch.more.menu().actions()] == [
        "Candidates",
        "Jury",
        "Rubric",
        "Calibration",
    ]
    for key, name, purpose in (
        ("F9", "Jury", "closest to the approved frame"),
        ("F10", "Rubric", "your own criteria"),
        ("F12", "Calibration", "those results are provisional and a person decides"),
    ):
        desk.press(key)
        assert desk.shows(purpose) and desk.lacks("ailed") and desk.lacks("worked example")
        assert (switch.more.text(), switch.more.isChecked()) == (name, True)
        assert switch.more.width() >= switch.more.sizeHint().width()
    desk.click("Artist")
    assert (switch.more.text(), switch.more.isChecked()) == ("More", False)


def test_a_lead_on_a_small_screen_has_large_pictures_and_every_pane(desk, render):
    desk.drop(render("sh010_v001.png"), render("sh010_v002.png", shade=9))
    window = desk.window
    panes = window.shots, window.workbench.ledger, window.inspector
    beside = window.viewer.canvas.width()
    assert window.stage.height() == window.workbench.height()
    desk.press("F6")
    assert eventually(lambda: window.viewer.canvas.width() // 2) >= 500
    assert all(pane.isVisible() and pane.height() > 150 for pane in panes)
    desk.do("show shots")
    desk.press("F5")
    assert window.shots.isHidden()
    desk.do("show shots")
    desk.until(lambda: abs(window.viewer.canvas.width() - beside) < 5)
    assert window.stage.height() == window.workbench.height()
    desk.press("F6")
    window.resize(1920, 1080)
    assert eventually(window.shots.height) >= 900


@pytest.mark.parametrize(
    ("observed", "shown"),
    [
        ("There is 1 red apple (lower right). There are 3 vases.", "1 red apple (lower right). 3 vases."),
        ("There is no dog.", "No dog."),
        ("Text recognition reads “Go. There is time”.", "Reads “Go. There is time”."),
        ("uncertain: There is a cat.", "uncertain: There is a cat."),
    ],
)
def test_what_was_seen_starts_where_the_information_does(observed, shown):
    assert without_lead_ins(observed) == shown
