"""Fitting the board's columns to what they hold, and hiding those that no shot uses."""

import re
from heapq import nlargest

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QTreeView

from ui.features.board.model import BoardModel
from ui.features.board.rows import COLUMNS, EDITABLE
from ui.widgets.theme import font

_ALWAYS_SHOWN = ("Shot", "State", "Version", *EDITABLE, "Rounds", "Open fixes", "Remarks")
_PADDING, _ICON, _PICTURE, _WIDEST = 22, 22, 70, 420
_ROOM_TO_TYPE, _ARROW = 84, 6
_ROOM_FOR_REMARKS = 170
_BETWEEN_WORDS = re.compile(r"[ _/.-]+(?=.)")  # Such as the underscore in "ep102_sh010".
# Where the board is too narrow, these wrap onto a second line at this width, one after another.
_WRAPPED = {
    "Added": 104,
    "Open fixes": 100,
    "Cut": 112,
    "Stop lines": 110,
    "By eye": 76,
    "Maker": 96,
    "Assignee": 120,
    "Decision": 104,
    "Sequence": 110,
    "Task": 104,
    "Due": 130,
    "Remarks": 130,
    "Shot": 280,
    "State": 116,
}
# If it is still too narrow, these give way to the remarks.
_GIVING_WAY = ("Added", "Cut", "Rounds", "Coverage", "Maker", "By eye")


def fitted_widths(table: QTreeView, model: BoardModel) -> list[int]:
    """Return each column's width, which is 0 for one that is to be hidden."""
    widths = {title: _width(table, model, title) for title in COLUMNS}
    widths["Remarks"] = min(widths["Remarks"], _ROOM_FOR_REMARKS)
    whole = dict(widths)
    room = table.width() - table.verticalScrollBar().sizeHint().width()
    for title, narrower in (*_WRAPPED.items(), *((each, 0) for each in _GIVING_WAY)):
        if sum(widths.values()) > room:
            widths[title] = min(widths[title], narrower and max(narrower, _heading(table, title)))
    # A column that gives way may leave more room than was lacking.
    for title in (each for each in reversed(_WRAPPED) if widths[each] and each != "Remarks"):
        if whole[title] - widths[title] <= room - sum(widths.values()):
            widths[title] = whole[title]
    return list(widths.values())


def on_two_lines(name: str, letters: QFontMetrics, width: int) -> str:
    """Break a name that is too wide. Qt would not break it at an underscore, and would cut off its end."""
    measure = letters.horizontalAdvance
    if measure(name) <= width:
        return name
    places = [each.end() for each in _BETWEEN_WORDS.finditer(name)] or [len(name) // 2]
    place = min(places, key=lambda each: max(measure(name[:each]), measure(name[each:])))
    first = letters.elidedText(name[:place].rstrip(), Qt.TextElideMode.ElideRight, width)
    return f"{first}\N{LINE SEPARATOR}{letters.elidedText(name[place:], Qt.TextElideMode.ElideLeft, width)}"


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
