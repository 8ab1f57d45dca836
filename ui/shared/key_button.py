"""A button that runs an action and shows the action's key."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from ui.widgets.actions import ActionTable
from ui.widgets.parts import row
from ui.widgets.text import button, label
from ui.widgets.theme import font

_KEY_SIGNS = {"Up": "↑", "Down": "↓", "Backspace": "⌫", "Return": "↵"}


def key_button(table: ActionTable, action_id: str, text: str, role: str) -> QPushButton:
    """Make a button for an action. It works even while a text field has the focus and the key does not."""
    action = next(each for each in table.actions if each.id == action_id)
    made = button(text, action.run, role)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    made.setFont(font("small" if role == "quiet-key" else "heading"))
    cap = label(_KEY_SIGNS.get(action.keys[0], action.keys[0]), "small", "key")
    cap.setAlignment(Qt.AlignmentFlag.AlignCenter)
    cap.setMinimumWidth(20)
    inside = row(None, margins=(4, 0, 10, 0))
    # A button with no outline has its key first, where it cannot be taken for its neighbour's.
    inside.insertWidget(0 if role == "quiet-key" else 1, cap, 0, Qt.AlignmentFlag.AlignVCenter)
    made.setLayout(inside)
    return made
