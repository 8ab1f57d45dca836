"""Actions as data: one table feeds the menus, the keys and the sheet that lists them.

Keys are window shortcuts. A text field takes the keys that it can use before any shortcut sees
them, so letter shortcuts do nothing while one has the focus.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QToolButton, QWidget

from ui.widgets.text import literal, tooltip
from ui.widgets.theme import icon

_LAST_MENUS = ("Window", "Help")


@dataclass(frozen=True)
class Action:
    id: str
    text: str
    run: Callable[[], object]
    menu: str
    keys: tuple[str, ...] = ()  # As QKeySequence reads them: "Space", "Shift+Right", "Ctrl+O".
    icon: str = ""
    group: str = ""  # A menu draws a line between groups.
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    repeats: bool = True  # Whether it runs again and again while its key is held down.
    borrows: bool = False  # While it is enabled, other actions give up the keys that they share with it.

    @property
    def key_names(self) -> list[str]:
        return [QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in self.keys]


def only_while(when: Callable[[], bool], action: Action) -> Action:
    return replace(action, enabled=lambda: when() and (action.enabled is None or action.enabled()))


class ActionTable:
    """Binds the keys of `actions` in `owner`'s window. Call `refresh` when the state has changed."""

    def __init__(
        self, owner: QWidget, actions: Iterable[Action], when: Callable[[], bool] | None = None
    ) -> None:
        """The actions are disabled unless `when` holds, so a hidden page gives up its keys."""
        self.actions = tuple(only_while(when, action) if when else action for action in actions)
        self._made = {action.id: self._make(action, owner) for action in self.actions}
        self._lent: set[str] = set()
        self.refresh()

    def __getitem__(self, action_id: str) -> QAction:
        return self._made[action_id]

    def include(self, other: "ActionTable") -> None:
        """List another widget's actions in this table's menus and sheet."""
        self.actions += other.actions
        self._made |= other._made

    def refresh(self) -> None:
        for action in self.actions:
            if action.enabled:
                self[action.id].setEnabled(action.enabled())
            if action.checked:
                self[action.id].setChecked(action.checked())
        self._lend_keys()

    def by_menu(self) -> dict[str, list[Action]]:
        menus: dict[str, list[Action]] = {}
        for action in sorted(self.actions, key=lambda action: action.menu in _LAST_MENUS):
            menus.setdefault(action.menu, []).append(action)
        return menus

    def fill(self, bar: QMenuBar) -> dict[str, QMenu]:
        menus = {}
        for title, actions in self.by_menu().items():
            menus[title] = menu = bar.addMenu(literal(title))
            menu.aboutToShow.connect(self.refresh)
            self.add_to(menu, actions)
        return menus

    def add_to(self, menu: QMenu, actions: Sequence[Action]) -> None:
        """Add actions to a menu, with a line between one group and the next."""
        group = actions[0].group
        for action in actions:
            if action.group != group:
                menu.addSeparator()
                group = action.group
            menu.addAction(self[action.id])

    def take_places_of(self, other: "ActionTable", bar: QMenuBar) -> None:
        """Put these actions in the menus instead of those of another table that has the same rows."""
        for action in self.actions:
            for menu in other[action.id].associatedObjects():
                if isinstance(menu, QMenu) and menu.parent() is bar:
                    menu.insertAction(other[action.id], self[action.id])
                    menu.removeAction(other[action.id])

    def button(self, action_id: str) -> QToolButton:
        made = QToolButton()
        made.setDefaultAction(self[action_id])
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return made

    def _lend_keys(self) -> None:
        """Move shared keys to the action that borrows them. Qt runs neither if two actions share a key."""
        lent = {
            key for each in self.actions if each.borrows and self[each.id].isEnabled() for key in each.keys
        }
        changed, self._lent = lent ^ self._lent, lent
        for action in self.actions:
            if not action.borrows and changed.intersection(action.keys):
                self[action.id].setShortcuts([QKeySequence(key) for key in action.keys if key not in lent])

    def _make(self, action: Action, owner: QWidget) -> QAction:
        made = QAction(literal(action.text), owner)
        made.setShortcuts([QKeySequence(key) for key in action.keys])
        made.setToolTip(tooltip("   ".join([action.text.rstrip("…"), *action.key_names[:1]])))
        made.setCheckable(action.checked is not None)
        made.setAutoRepeat(action.repeats)
        made.setIconVisibleInMenu(False)
        if action.icon:
            made.setIcon(icon(action.icon))
        made.triggered.connect(lambda: self._run(action))
        owner.addAction(made)
        return made

    def _run(self, action: Action) -> None:
        action.run()
        self.refresh()
