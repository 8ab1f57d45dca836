"""The project's shots, each with its versions (newest first) and references, and their state."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from core.project.records import Shot, Version
from ui.states import NO_SPEC, SPEC_CHANGED, State, state_of
from ui.text import label, tooltip
from ui.theme import colours, font
from ui.view import Choice
from ui.widgets import column, row
from ui.wording import conformance, counted, coverage, dotted, when

_ENTRY = Qt.ItemDataRole.UserRole
# With fewer shots than this, they all fit: none is folded, and there is nothing to search.
_MANY = 8


@dataclass(frozen=True)
class Entry:
    """One row. `media_id` is a version's or a reference's, and empty on the shot's own row."""

    shot_id: str
    media_id: str
    name: str
    state: State
    figures: str = ""
    flagged: bool = False
    is_version: bool = False


def _shot_entry(shot: Shot) -> Entry:
    empty = State("No versions", "image-outline", colours.FAINT) if shot.revision_id else NO_SPEC
    state = state_of(shot, shot.versions[-1]) if shot.versions else empty
    return Entry(shot.id, "", shot.name, state, flagged=bool(shot.changed_after_review))


def _version_entry(shot: Shot, version: Version) -> Entry:
    summary = version.review.summary if version.review else None
    figures = f"{conformance(summary)} · {coverage(summary)}" if summary else ""
    return Entry(shot.id, version.id, version.label, state_of(shot, version), figures, is_version=True)


class _Painter(QStyledItemDelegate):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._strong, self._body, self._small = font("strong"), font(), font("small")

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, 28)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        entry: Entry = index.data(_ENTRY)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.HOVER))
        area = option.rect.adjusted(2, 0, -10, 0)
        if not entry.media_id:
            for state in [entry.state, *([SPEC_CHANGED] if entry.flagged else [])]:
                state.icon.paint(painter, QRect(area.right() - 15, area.y() + 6, 16, 16))
                area.adjust(0, 0, -21, 0)
            painter.setFont(self._strong)
            self._write(painter, area, entry.name, colours.TEXT)
            return
        area.setLeft(20)
        if entry.is_version:
            painter.setFont(self._body)
            self._write(painter, area, entry.name, colours.TEXT)
            area.adjust(max(40, painter.fontMetrics().horizontalAdvance(entry.name) + 6), 0, 0, 0)
        entry.state.icon.paint(painter, QRect(area.x(), area.y() + 7, 14, 14))
        painter.setFont(self._small)
        painter.setPen(colours.FAINT)
        painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, entry.figures)
        area.adjust(19, 0, -painter.fontMetrics().horizontalAdvance(entry.figures) - 4, 0)
        self._write(painter, area, entry.state.word if entry.is_version else entry.name, colours.MUTED)

    @staticmethod
    def _write(painter: QPainter, area: QRect, text: str, colour: str) -> None:
        painter.setPen(colour)
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)


class ShotList(QWidget):
    chosen = Signal(Entry)
    menu_wanted = Signal(QPoint)

    def __init__(self) -> None:
        super().__init__()
        self._shown: dict[str, tuple[Shot, QTreeWidgetItem]] = {}
        self.search = QLineEdit(placeholderText="Find a shot or a state", clearButtonEnabled=True)
        self.search.textChanged.connect(self._filter)
        self._search_strip = QWidget()
        self._search_strip.setLayout(row(self.search, margins=(10, 0, 10, 6)))
        self.tree = QTreeWidget(headerHidden=True, indentation=18, uniformRowHeights=True)
        self.tree.setAccessibleName("Shots")
        self.tree.setItemDelegate(_Painter(self.tree))
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(
            lambda place: self.menu_wanted.emit(self.tree.viewport().mapToGlobal(place))
        )
        self.tree.currentItemChanged.connect(self._choose)
        self._head = row(label("Shots", "caption", "faint"), None, spacing=2, margins=(14, 8, 8, 6))
        self.setLayout(column(self._head, self._search_strip, self.tree, spacing=0))
        self.setMinimumWidth(180)

    def add_buttons(self, *buttons: QWidget) -> None:
        for each in buttons:
            self._head.addWidget(each)

    def show_shots(self, shots: Sequence[Shot]) -> None:
        """Only rows that changed are touched, so folds and the scroll position stay."""
        with QSignalBlocker(self.tree):
            before, self._shown = self._shown, {}
            for gone in before.keys() - {shot.id for shot in shots}:
                self.tree.invisibleRootItem().removeChild(before[gone][1])
            for place, shot in enumerate(shots):
                was, item = before.get(shot.id, (None, QTreeWidgetItem()))
                if self.tree.topLevelItem(place) is not item:
                    unfolded = item.isExpanded() or (was is None and len(shots) < _MANY)
                    self.tree.invisibleRootItem().removeChild(item)
                    self.tree.insertTopLevelItem(place, item)
                    item.setExpanded(unfolded)
                if shot != was:
                    self._fill(item, shot)
                self._shown[shot.id] = shot, item
        self._search_strip.setVisible(len(shots) >= _MANY or bool(self.search.text()))
        self._filter()

    def mark(self, choice: Choice) -> None:
        """Show what is being looked at, without announcing it as a choice."""
        shot_id, version_id = choice.shot_id, choice.version_id
        if shot_id not in self._shown:
            return
        shot = self._shown[shot_id][1]
        current: Entry | None = (item := self.tree.currentItem()) and item.data(0, _ENTRY)
        # A shot's own row stands for its newest version, so the arrow keys can pass through it.
        newest = self._shown[shot_id][0].versions[-1:]
        if item is shot and [version_id] == [version.id for version in newest]:
            return
        on_reference = current and not current.is_version and current.media_id == choice.comparison != ""
        if current and current.shot_id == shot_id and (on_reference or current.media_id == version_id):
            return
        children = [child for place in range(shot.childCount()) if (child := shot.child(place))]
        with QSignalBlocker(self.tree):
            self.tree.setCurrentItem(
                next((c for c in children if c.data(0, _ENTRY).media_id == version_id), shot)
            )

    def entry_of(self, item: QTreeWidgetItem | None) -> Entry | None:
        return item.data(0, _ENTRY) if item else None

    def _fill(self, item: QTreeWidgetItem, shot: Shot) -> None:
        entry = _shot_entry(shot)
        changed = SPEC_CHANGED.word if entry.flagged else None
        self._set(item, entry, dotted(entry.state.word, counted(len(shot.versions), "version"), changed))
        rows = [(_version_entry(shot, version), _about(version)) for version in reversed(shot.versions)]
        rows += [
            (Entry(shot.id, each.id, each.name, State("Reference", "image-outline")), "Reference")
            for each in shot.references
        ]
        while item.childCount() > len(rows):
            item.takeChild(item.childCount() - 1)
        for place, (entry, about) in enumerate(rows):
            self._set(item.child(place) or QTreeWidgetItem(item), entry, about)

    @staticmethod
    def _set(item: QTreeWidgetItem, entry: Entry, about: str) -> None:
        item.setData(0, _ENTRY, entry)
        item.setText(0, f"{entry.name} {entry.state.word} {entry.figures}".strip())
        item.setToolTip(0, tooltip(f"{entry.name}\n{about}"))

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if entry := self.entry_of(item):
            self.chosen.emit(entry)

    def _filter(self) -> None:
        words = self.search.text().casefold().split()
        for _, item in self._shown.values():
            item.setHidden(not all(word in item.text(0).casefold() for word in words))


def _about(version: Version) -> str:
    lines = [version.media.name, dotted(version.maker, when(version.at))]
    if summary := version.review and version.review.summary:
        lines.append(dotted(f"conformance {conformance(summary)}", f"coverage {coverage(summary)}"))
    return "\n".join(lines)
