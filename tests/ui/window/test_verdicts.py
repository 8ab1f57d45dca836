from ui.tabs.calls import CallDialog
from ui.verdict.override_dialog import OverrideDialog


def test_a_render_and_its_brief_end_in_a_verdict(desk, render, brief):
    assert desk.shows("Drop a render and its brief here")
    desk.drop(render("sh010_v001.png", "red"), brief)
    assert desk.recommendation == "Regenerate"
    assert desk.shows("Fix subject first: a green vase")
    figures = desk.verdict.headline.figures
    assert (figures["conformance"].text(), figures["coverage"].text()) == ("50%", "2/3")
    assert desk.rows() == {"sh010 Regenerate": ["v001 Regenerate 50% · 2/3"]}
