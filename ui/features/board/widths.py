"""Fitting the board's columns to what they hold, and hiding those that no shot uses."""

from heapq import nlargest

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QTreeView

from ui.features.board.model import BoardModel
from ui.features.board.rows import COLUMNS, EDITABLE
from ui.widgets.theme import font

_ALWAYS_SHOWN = ("Shot", "State", "Version", *EDITABLE, "Rounds", "Open fixes", "Remarks")
_PADDING, _ICON, _PICTURE, _WIDEST = 22, 22, 70, 300
_ROOM_TO_TYPE, _ARROW = 84, 6
_ROOM_FOR_REMARKS = 170
# Where the board is too narrow, these wrap onto a second line at this width, one after another.
_WRAPPED = {
    "Added": 104,
    "Open fixes": 100,
    "Cut": 112,
    "Stop lines": 110,
    "By eye": 76,
    "Maker": 96,
    "Assignee": 116,
    "Decision": 104,
    "Sequence": 110,
    "Task": 100,
    "Due": 130,
    "State": 116,
    "Remarks": 130,
    "Shot": 230,
}
# If it is still too narrow, these give way to the remarks.
_GIVING_WAY = ("Added", "Cut", "Rounds", "Coverage", "Maker", "By eye")


def fitted_widths(table: QTreeView, model: BoardModel) -> list[int]:
    """Return each column's width, which is 0 for one that is to be hidden."""
    widths = {title: _width(table, model, title) for title in COLUMNS}
    widths["Remarks"] = min(widths["Remarks"], _ROOM_FOR_REMARKS)
    room = table.width() - table.verticalScrollBar().sizeHint().width()
    for title, narrower in (*_WRAPPED.items(), *((each, 0) for each in _GIVING_WAY)):
        if sum(widths.values()) > room:
            widths[title] = min(widths[title], narrower and max(narrower, _heading(table, title)))
    return list(widths.values())


def _width(table: QTreeView, model: BoardModel, title: str) -> int:
    cells = model.cells_under(title)
    longest = nlargest(5, {cell.text for cell in cells if cell.text}, key=lambda text: (len(text), text))
    if not longest and title not in _ALWAYS_SHOWN:
        return 0
    letters = QFontMetrics(font("strong")) if title == "Shot" else table.fontMetrics()
    beside = _PICTURE if title == "Shot" else _ICON * any(cell.state for cell in cells)
    needed = max(map(letters.horizontalAdvance, longest), default=0) + beside
    return min(max(needed + _PADDING, _heading(table, title), _ROOM_TO_TYPE * (title in EDITABLE)), _WIDEST)


def _heading(table: QTreeView, title: str) -> int:
    """Return the width of a column's heading, with the arrow that shows that it is sorted."""
    return table.header().fontMetrics().horizontalAdvance(title) + _PADDING + _ARROW
