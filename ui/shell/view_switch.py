"""The switch between the window's pages."""

from typing import Literal, get_args

from PySide6.QtWidgets import QFrame

from ui.widgets.actions import ActionTable
from ui.widgets.parts import row

ViewName = Literal["artist", "lead", "board", "cull", "jury", "rubric", "calibration"]
VIEWS: tuple[ViewName, ...] = get_args(ViewName)


class ViewSwitch(QFrame):
    def __init__(self, table: ActionTable) -> None:
        super().__init__()
        for name in VIEWS:
            table[f"{name} view"].setIconText(name.capitalize())
        buttons = [table.button(f"{name} view") for name in VIEWS]
        for each in buttons:
            each.setMinimumWidth(58)
        self.setLayout(row(*buttons, spacing=2, margins=(0, 0, 6, 0)))
