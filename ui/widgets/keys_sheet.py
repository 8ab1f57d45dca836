"""The dialog that lists the keyboard shortcuts, built from the table of actions."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from ui.widgets.actions import ActionTable
from ui.widgets.parts import Dialog, Growing, Scroller, column, row
from ui.widgets.text import button, label

_FOOTNOTE = (
    "Letter keys rest while you type in a text field. "
    "While the checklist is open, N answers no and Shift+N adds a note."
)


class KeysSheet(Dialog):
    def __init__(self, parent: QWidget, table: ActionTable) -> None:
        super().__init__(parent, "Keys")
        columns = [column(spacing=4) for _ in range(4)]
        menus = {menu: [each for each in rows if each.keys] for menu, rows in table.by_menu().items()}
        # Placing the longest menus first evens the columns out, so that the sheet fits a small screen.
        for menu, keyed in sorted(menus.items(), key=lambda each: -len(each[1])):
            if not keyed:
                continue
            shortest = min(columns, key=lambda each: each.count())
            shortest.addSpacing(10)
            shortest.addWidget(label(menu, "caption", "faint"))
            for action in keyed:
                keys = [label(name, "small", "key") for name in action.key_names]
                shortest.addLayout(row(label(action.text.rstrip("…")), None, 12, *keys, spacing=4))
        for each in columns:
            each.addStretch()
        foot = row(label(_FOOTNOTE, "small", "faint"), None, button("Close", self.accept))
        keys_in_columns = Scroller(margins=(0, 0, 16, 0))
        keys_in_columns.body.addLayout(row(*columns, spacing=28))
        self.setLayout(column(Growing(keys_in_columns), 6, foot, margins=(24, 10, 12, 16)))
        wanted = keys_in_columns.body.sizeHint() + QSize(50, 80)
        self.resize(wanted.boundedTo(parent.size() - QSize(20, 60)))
