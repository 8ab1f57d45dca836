"""The list of a version's changes, with those that nobody asked for apart."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTreeWidget, QTreeWidgetItem

from ui.widgets.text import tooltip
from ui.widgets.theme import colours, font, icon
from ui.widgets.viewer.source import ShownChange
from ui.widgets.wording import dotted

_KIND, _FRAMES, _FIGURE, _NOTE = range(4)
_ROW = 22
_UNASKED = "No open fix explains these. They are for your information, and never reject a version."


class ChangeList(QTreeWidget):
    chosen = Signal(ShownChange)
    note_wanted = Signal(ShownChange)

    def __init__(self) -> None:
        super().__init__()
        self.changes: tuple[ShownChange, ...] = ()
        self._rows: list[ShownChange | None] = []  # A heading has no change.
        self._most_rows = 0
        self.setAccessibleName("What changed")
        self.setColumnCount(4)
        self.setHeaderHidden(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # A figure ends with where the change is.
        self.setRootIsDecorated(False)
        self.setFont(font("small"))
        self.setStyleSheet("QTreeView::item { padding: 0 4px; height: 22px; }")
        self.setIconSize(QSize(14, 14))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(0)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(_FIGURE, QHeaderView.ResizeMode.Stretch)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.keep_to(0)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(lambda item: self._choose(item, _KIND))

    def show_changes(self, changes: Sequence[ShownChange]) -> None:
        if tuple(changes) == self.changes:
            return
        self.changes, self._rows = tuple(changes), []
        self.clear()
        unasked = [each for each in changes if each.is_unasked]
        others = [each for each in changes if not each.is_unasked]
        for heading, hint, group in (("Not asked for", _UNASKED, unasked), ("Other changes", "", others)):
            if group and unasked:
                self._add_heading(f"{heading}  {len(group)}", hint)
            for change in group:
                self._add(change)
        self.keep_to(self._most_rows * _ROW)

    def keep_to(self, height: int) -> None:
        """Be as tall as the rows are, but no taller than this."""
        self._most_rows = max(3, height // _ROW)
        self.setMaximumHeight(min(len(self._rows), self._most_rows) * _ROW + 2)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, self.maximumHeight())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def mark(self, change: ShownChange) -> None:
        if change in self._rows and (item := self.topLevelItem(self._rows.index(change))):
            self.setCurrentItem(item)

    def _add_heading(self, text: str, hint: str) -> None:
        item = self._add_row(None, [text])
        item.setFirstColumnSpanned(True)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        item.setFont(_KIND, font("caption"))
        item.setForeground(_KIND, QColor(colours.FAINT))
        item.setToolTip(_KIND, tooltip(hint))

    def _add(self, change: ShownChange) -> None:
        frames = change.frames.partition(" ")[2]
        figure = change.figure.removesuffix(" of the picture")  # The list is narrow.
        item = self._add_row(change, [change.look.word, frames, figure])
        item.setIcon(_KIND, change.look.icon)
        if change.is_unasked:
            item.setIcon(_NOTE, icon("comment-plus-outline", colours.ACCENT))
            item.setToolTip(_NOTE, "Add a note on this change…")
            item.setData(_NOTE, Qt.ItemDataRole.AccessibleTextRole, item.toolTip(_NOTE))
        for column, colour in ((_FRAMES, colours.ACCENT), (_FIGURE, colours.MUTED)):
            item.setForeground(column, QColor(colour))
        for column in (_KIND, _FRAMES, _FIGURE):
            item.setToolTip(column, tooltip(dotted(change.title, change.frames, change.figure)))

    def _add_row(self, change: ShownChange | None, texts: list[str]) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self, texts)
        self._rows.append(change)
        return item

    def _choose(self, item: QTreeWidgetItem, column: int) -> None:
        if change := self._rows[self.indexOfTopLevelItem(item)]:
            self.chosen.emit(change)
            if column == _NOTE and change.is_unasked:
                self.note_wanted.emit(change)
