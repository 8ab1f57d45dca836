"""A table of notes that are about to be added. Long notes wrap, and each shot has a heading."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

_MOST_LINES, _TICK_AND_MARGINS, _ROW_MARGINS, _ABOVE_A_HEADING = 4, 44, 12, 10


class WrappingRows(QStyledItemDelegate):
    def __init__(self, table: QTreeWidget) -> None:
        super().__init__(table)
        self._table = table

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        """Give a long note room to wrap, which a tree does not do by itself."""
        size, metrics = super().sizeHint(option, index), self._table.fontMetrics()
        if index.column() == 0:
            room = QRect(0, 0, self._table.columnWidth(0) - _TICK_AND_MARGINS, 0)
            needed = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, index.data() or "").height()
            if self._table.isFirstColumnSpanned(index.row(), QModelIndex()):
                needed = metrics.height() + _ABOVE_A_HEADING
            size.setHeight(min(needed, _MOST_LINES * metrics.lineSpacing()) + _ROW_MARGINS)
        return size


class NoteTable(QTreeWidget):
    def __init__(self, headings: list[str]) -> None:
        """The first column holds the notes' words."""
        super().__init__()
        self.setItemDelegate(WrappingRows(self))
        self.setRootIsDecorated(False)
        self.setWordWrap(True)
        self.setHeaderLabels(headings)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().sectionResized.connect(lambda: self.scheduleDelayedItemsLayout())

    def add_heading(self, text: str) -> QTreeWidgetItem:
        heading, font = QTreeWidgetItem(self, [text]), self.font()
        font.setWeight(QFont.Weight.DemiBold)
        heading.setFont(0, font)
        heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
        heading.setFirstColumnSpanned(True)
        return heading


def on_one_line(text: str) -> str:
    return text.replace("\n", " · ")
