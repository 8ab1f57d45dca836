"""The window's views, the actions that show them, and the switch in the corner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QToolButton, QWidget

from ui.state.session import Session
from ui.widgets.actions import Action, ActionTable
from ui.widgets.parts import row
from ui.widgets.text import tooltip
from ui.widgets.theme import colours, icon

_MORE = "More"
_BUTTON_WIDTH = 58


@dataclass(frozen=True)
class WindowView:
    name: str  # Its action is called "NAME view".
    text: str  # What the Window menu calls it.
    key: str
    page: QWidget
    manual: str  # The page of the manual that F1 opens, with a heading after "#" if need be.
    near: bool = False  # Whether it has a button of its own on the switch, and is not under "More".
    lead: bool | None = None  # Whether shots show their scores from here on. None changes nothing.
    needs_shots: bool = True


def view_actions(
    views: Sequence[WindowView], session: Session, show: Callable[[str], object], in_front: Callable[[], str]
) -> list[Action]:
    def action(view: WindowView) -> Action:
        # The first view also holds the welcome page, so an empty project can always go back to it.
        able = session.has_shot if view.needs_shots and view is not views[0] else session.has_project
        return Action(
            f"{view.name} view",
            view.text,
            partial(show, view.name),
            "Window",
            (view.key,),
            group="view" if view.near else "more",
            enabled=able,
            checked=lambda: in_front() == view.name,
        )

    return [action(view) for view in views]


class ViewSwitch(QFrame):
    """A button for each everyday view, and a menu of the others that takes the name of the one in front."""

    def __init__(self, views: Sequence[WindowView], table: ActionTable) -> None:
        super().__init__()
        self._further = {view.name: view.text for view in views if not view.near}
        buttons = []
        for view in views:
            if view.near:
                table[f"{view.name} view"].setIconText(view.name.capitalize())
                buttons.append(table.button(f"{view.name} view"))
                buttons[-1].setMinimumWidth(_BUTTON_WIDTH)
        menu = QMenu(self)
        menu.addActions([table[f"{name} view"] for name in self._further])
        self.more = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.more.setMenu(menu)
        self.more.setCheckable(True)
        self.more.setStyleSheet("QToolButton { padding: 3px 2px 3px 9px; }")
        self.more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.more.setToolTip(tooltip(", ".join(self._further.values())))
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.more.setIcon(icon("chevron-down", colours.MUTED))
        self.more.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # This puts the arrow after the word.
        menu.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setLayout(row(*buttons, self.more, spacing=2, margins=(0, 0, 6, 0)))
        self.mark("")

    def mark(self, in_front: str) -> None:
        self.more.setText(self._further.get(in_front, _MORE))
        self.more.setChecked(in_front in self._further)
        # A menu bar measures its corner only when it is itself resized.
        if (bar := self.parentWidget()) and self.width() != self.sizeHint().width():
            bar.adjustSize()
