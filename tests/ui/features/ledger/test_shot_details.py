"""A shot's details on the board and in its set-up."""

from PySide6.QtCore import Qt

from core.project.shots.details import set_details
from core.project.shots.naming import ensure_shot
from tests.support.waiting import eventually
from ui.features.board.rows import COLUMNS


def test_the_board_shows_sorts_and_filters_by_details(desk, film):
    desk.drop(film("sh1_v001.mov"))
    assert desk.window.board.minimumSizeHint().width() < 800
    desk.do("set up")
    assert "Due: “soon” is not a date" in desk.fill({"Due": "soon"}, "Save")
    assert desk.fill({"Due": "3 Feb 2001", "Assignee": "Bo, Cy", "Sequence": "Q2"}, "Save") is None

    def add_another(workspace):
        shot_id = ensure_shot(workspace.project, "sh0")
        set_details(workspace.project, shot_id, {"sequence": "Q1", "due": "2099-01-01"}, "Lea")

    desk.window.session.change(add_another)
    desk.press("F7")
    board = desk.window.board
    board.table.sortByColumn(list(COLUMNS).index("Due"), Qt.SortOrder.AscendingOrder)
    assert eventually(lambda: desk.board("Shot", "Due")) == [("sh1", "3 Feb 2001"), ("sh0", "1 Jan 2099")]
    assert [board.table.isColumnHidden(list(COLUMNS).index(each)) for each in ("Task", "Cut")] == [
        False,
        True,
    ]
    for name, chosen, shot in (("Sequence", "Q1", "sh0"), ("Assignee", "Cy", "sh1")):
        board.filters.choices[name].setCurrentText(chosen)
        assert eventually(lambda: desk.board("Shot")) == [(shot,)]
        board.filters.choices[name].setCurrentIndex(0)
    desk.click("Overdue 1")
    assert eventually(lambda: desk.board("Shot")) == [("sh1",)]
