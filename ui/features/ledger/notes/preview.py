"""The table of the notes that were found in feedback, in which a person ticks and corrects them."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from core.ledger import DIRECTIONS, Ask, Piece, read_moment
from core.media import MediaInfo
from ui.shared.forms import choice
from ui.widgets.looks import WARNING
from ui.widgets.text import tooltip
from ui.widgets.theme import colours
from ui.widgets.wording import typed_frames

_NOTE, _FRAMES, _TARGET, _DIRECTION, _NOW, _WANTED, _COMMENTER = range(7)
_HEADINGS = ["Note", "Frames", "Target", "Direction", "Now", "Wanted", "Commenter"]
_CHANGE = {_TARGET: "target", _DIRECTION: "direction", _NOW: "now", _WANTED: "wanted"}
# The narrowest that each column may be, which leaves room to edit an empty cell.
_NARROWEST = {_FRAMES: 70, _TARGET: 150, _DIRECTION: 110, _NOW: 70, _WANTED: 90, _COMMENTER: 90}
_WIDEST_BESIDE_A_NOTE = 200
_ARROW = 40  # The room that a drop-down list takes when its cell is edited.
_MOST_LINES, _TICK_AND_MARGINS, _ROW_MARGINS = 4, 44, 12


class _Editors(QStyledItemDelegate):
    """Offers the known targets and the usual directions, and records which rows have been edited."""

    def __init__(self, table: QTreeWidget) -> None:
        super().__init__(table)
        self._table = table
        self.targets: Sequence[str] = ()
        self.edited_rows: set[int] = set()

    def createEditor(
        self, parent: QWidget, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QWidget:
        if index.column() in (_NOTE, *_CHANGE):
            self.edited_rows.add(index.row())
        if index.column() not in (_TARGET, _DIRECTION):
            return super().createEditor(parent, option, index)
        editor = choice(self.targets if index.column() == _TARGET else DIRECTIONS, free=True)
        editor.setParent(parent)
        return editor

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        """Give a long note room to wrap, which a tree does not do by itself."""
        size, metrics = super().sizeHint(option, index), self._table.fontMetrics()
        if index.column() == _NOTE:
            room = QRect(0, 0, self._table.columnWidth(_NOTE) - _TICK_AND_MARGINS, 0)
            needed = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, index.data() or "").height()
            size.setHeight(min(needed, _MOST_LINES * metrics.lineSpacing()) + _ROW_MARGINS)
        return size


class NotePreview(QTreeWidget):
    def __init__(self, info: MediaInfo, targets: Sequence[str]) -> None:
        super().__init__()
        self._info, self._targets = info, targets
        self._rows: list[tuple[Piece, QTreeWidgetItem]] = []
        self._editors = _Editors(self)
        self.setItemDelegate(self._editors)
        self.setRootIsDecorated(False)
        self.setWordWrap(True)
        self.setHeaderLabels(_HEADINGS)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(_NOTE, QHeaderView.ResizeMode.Stretch)
        self.header().sectionResized.connect(lambda: self.scheduleDelayedItemsLayout())
        self.setColumnHidden(_FRAMES, info.kind == "still")

    def show_pieces(self, pieces: Sequence[Piece]) -> None:
        self.clear()
        self._editors.edited_rows.clear()
        self._rows = [(piece, self._item(piece)) for piece in _asked_first(pieces)]
        self.setColumnHidden(_COMMENTER, not any(piece.commenter for piece in pieces))
        self._fit()

    def show_readings(self, pieces: Sequence[Piece]) -> None:
        """Show another reading of the same notes. A row that a person has edited keeps what it has."""
        for place, ((shown, item), piece) in enumerate(zip(self._rows, _asked_first(pieces), strict=True)):
            if place not in self._editors.edited_rows and _change_in(item) == shown.ask.change:
                self._rows[place] = piece, item
                _show_change(item, piece.ask)
        self._fit()

    def ticked(self) -> list[Piece]:
        """Return the notes to add, as they have been corrected."""
        rows = (row for row in self._rows if row[1].checkState(_NOTE) == Qt.CheckState.Checked)
        return [self._corrected(piece, item) for piece, item in rows]

    def _item(self, piece: Piece) -> QTreeWidgetItem:
        ask = piece.ask
        item = QTreeWidgetItem(self, [_on_one_line(ask.text), typed_frames(ask.frame, ask.last_frame)])
        item.setText(_COMMENTER, piece.commenter)
        _show_change(item, ask)
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        item.setCheckState(_NOTE, Qt.CheckState.Unchecked if piece.left_out else Qt.CheckState.Checked)
        why = f"\nLeft out: {piece.left_out}." if piece.left_out else ""
        item.setToolTip(_NOTE, tooltip(ask.text + why))
        if piece.left_out:
            for column in (_NOTE, _FRAMES, _COMMENTER):
                item.setForeground(column, QColor(colours.FAINT))
        if piece.problem:
            item.setIcon(_FRAMES, WARNING.icon)
            item.setToolTip(_FRAMES, tooltip(piece.problem))
        return item

    def _fit(self) -> None:
        read = (piece.ask.target for piece, _ in self._rows if piece.ask.target)
        self._editors.targets = [*dict.fromkeys([*self._targets, *read])]
        for column, narrowest in _NARROWEST.items():
            needed = self.sizeHintForColumn(column) + (_ARROW if column in (_TARGET, _DIRECTION) else 12)
            self.setColumnWidth(column, min(max(needed, narrowest), _WIDEST_BESIDE_A_NOTE))

    def _corrected(self, piece: Piece, item: QTreeWidgetItem) -> Piece:
        frames = item.text(_FRAMES).strip()
        first, last = read_moment(frames, self._info) if frames else (None, None)
        words, read = _change_in(item), piece.ask.change
        stated = words != read
        if not words["target"].strip():  # Emptying the target also drops what was read with it.
            words = {name: "" if value == read[name] else value for name, value in words.items()}
        if item.text(_NOTE) != _on_one_line(piece.ask.text):
            words["text"] = item.text(_NOTE)
        ask = piece.ask.model_copy(update=words | {"frame": first, "last_frame": last})
        return Piece(ask=ask, commenter=item.text(_COMMENTER), stated=stated)


def _asked_first(pieces: Sequence[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: bool(piece.left_out))


def _change_in(item: QTreeWidgetItem) -> dict[str, str]:
    return {name: item.text(column) for column, name in _CHANGE.items()}


def _show_change(item: QTreeWidgetItem, ask: Ask) -> None:
    for column, name in _CHANGE.items():
        item.setText(column, ask.change[name])


def _on_one_line(text: str) -> str:
    return text.replace("\n", " · ")
