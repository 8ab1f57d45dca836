"""The checklist's rows in the window's table of actions, and buttons that show their keys."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from ui.widgets.actions import Action, ActionTable
from ui.widgets.parts import row
from ui.widgets.text import button, label
from ui.widgets.theme import font

if TYPE_CHECKING:
    from ui.features.verdict.checklist.panel import ChecklistPanel

MENU = "By eye"
_KEY_SIGNS = {"Up": "↑", "Down": "↓", "Backspace": "⌫", "Return": "↵"}


def checklist_actions(panel: "ChecklistPanel") -> list[Action]:
    key = partial(Action, menu=MENU)
    # Holding a key down must not answer fields that the person has not read.
    answer = partial(key, group="answer", repeats=False)
    move = partial(key, group="move")
    return [
        answer("yes", "Yes, it holds", partial(panel.answer, "match"), keys=("Y",)),
        # It has N even at the finish, so that one press too many does not open a note.
        answer("no", "No, it does not", partial(panel.answer, "mismatch"), keys=("N",), borrows=True),
        answer(
            "take back",
            "Take an answer back",
            panel.take_back,
            keys=("Backspace",),
            enabled=lambda: panel.walk.to_take_back is not None,
        ),
        move("skip", "Skip to the next field", partial(panel.step, 1), keys=("Down",)),
        move("go back", "Back to the field before", partial(panel.step, -1), keys=("Up",)),
        move(
            "carry on",
            "From the finish, carry on",
            panel.carry_on,
            keys=("Return", "Enter"),
            repeats=False,
            enabled=lambda: panel.walk.current is None,
        ),
        move("leave checklist", "Leave the checklist", panel.left.emit, keys=("Esc",)),
    ]


def key_button(table: ActionTable, action_id: str, text: str, role: str) -> QPushButton:
    """It runs the action even while a text field has the focus and the action's key is resting."""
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
