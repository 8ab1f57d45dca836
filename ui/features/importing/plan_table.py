"""The table of an import's preview, with a row for each file."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from core.usecases.importing import ImportStep, PlannedAction
from ui.widgets.looks import WARNING, StateLook
from ui.widgets.text import tooltip
from ui.widgets.theme import colours

_LOOKS: dict[PlannedAction, StateLook] = {
    "add": StateLook("", "plus-circle-outline", colours.GOOD),
    "spec only": StateLook("No render yet", "text-box-outline"),
    "already in": StateLook("Already in", "check", colours.FAINT),
    "part": StateLook("", "paperclip"),
    "waiting": StateLook("Waits", "timer-sand", WARNING.colour),
    "left out": StateLook("Left out", "minus-circle-outline", colours.FAINT),
    "problem": StateLook("Cannot be added", WARNING.icon_name, WARNING.colour),
}
_COLUMNS = ("Shot", "Becomes", "File", "Sequence", "Task", "Assignee", "Due", "Cut", "Maker", "Brief")
_WIDEST = 420
_FILE = 2


class PlanTable(QTreeWidget):
    tick_changed = Signal(object, bool)  # The row's step, and whether it is now ticked.

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Files to import")
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setHeaderLabels(list(_COLUMNS))
        self._rows: dict[QTreeWidgetItem, ImportStep] = {}
        self.itemChanged.connect(lambda item: self.tick_changed.emit(self._rows[item], _is_ticked(item)))

    @property
    def ticked(self) -> list[ImportStep]:
        return [step for item, step in self._rows.items() if _is_ticked(item)]

    @property
    def selected(self) -> list[ImportStep]:
        return [self._rows[item] for item in self.selectedItems()]

    def show_steps(self, steps: Sequence[ImportStep]) -> None:
        """Replace the rows. What was selected stays so, as does an unticked row that adds no file."""
        selected, scrolled = set(map(_key, self.selected)), self.verticalScrollBar().value()
        skipped = {
            _key(step) for item, step in self._rows.items() if _adds_no_file(step) and not _is_ticked(item)
        }
        with QSignalBlocker(self):
            self.clear()
            self._rows = {_item(step, _key(step) in skipped): step for step in steps}
            self.addTopLevelItems(list(self._rows))
            rows = QItemSelection()
            for index in (
                self.model().index(at, 0) for at, step in enumerate(steps) if _key(step) in selected
            ):
                rows.select(index, index)
            flags = QItemSelectionModel.SelectionFlag
            self.selectionModel().select(rows, flags.Select | flags.Rows)
        for place in range(len(_COLUMNS)):
            self.setColumnHidden(place, place >= _FILE and not any(item.text(place) for item in self._rows))
            needed = max(self.sizeHintForColumn(place), self.header().sectionSizeHint(place))
            self.setColumnWidth(place, min(_WIDEST, needed + 16))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self.itemSelectionChanged.emit()


def _key(step: ImportStep) -> Path | str:
    return step.path or step.shot


def _is_ticked(item: QTreeWidgetItem) -> bool:
    return item.checkState(0) == Qt.CheckState.Checked


def _adds_no_file(step: ImportStep) -> bool:
    """Return whether a step adds no file, and can only give its shot a brief or some details."""
    brings_something = bool(step.spec or step.draft or step.details.given()) and not step.part
    return step.action == "spec only" or (step.action == "already in" and brings_something)


def _cells(step: ImportStep) -> list[str]:
    becomes = step.label or _LOOKS[step.action].word
    if step.action == "spec only" and not step.new_shot:
        becomes = "No new render"
    if step.part:
        what = step.part.label
        becomes = f"{step.label}  ·  {what}" if step.label else f"{becomes}  ·  {what}"
    if step.master:
        return ["", becomes, step.file_name]
    name = step.shot + "  (new)" * (step.new_shot and step.action not in ("waiting", "left out"))
    brief = step.brief + "  (draft)" * bool(step.draft)
    said = step.shown_details
    details = said.place, said.task, said.assignee, said.due_words, said.cut
    return [name, becomes, step.file_name, *details, "" if step.action == "spec only" else step.maker, brief]


def _item(step: ImportStep, skipped: bool) -> QTreeWidgetItem:
    item = QTreeWidgetItem(_cells(step))
    item.setIcon(1, _LOOKS[step.action].icon)
    item.setToolTip(1, tooltip(step.problem))
    item.setToolTip(_FILE, tooltip("\n".join((str(step.path or ""), *step.doubts))))
    if step.draft:
        why = "This brief is prose. It is not used until you have approved its draft."
        item.setToolTip(_COLUMNS.index("Brief"), tooltip(why))
    if step.doubts and step.action not in ("already in", "left out"):
        item.setIcon(_FILE, WARNING.icon)
    if step.part or step.action == "left out":
        for place in range(_FILE + 1):
            item.setForeground(place, QColor(colours.MUTED))
    ticked = step.action in ("add", "part") or (_adds_no_file(step) and not skipped)
    item.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
    if step.action == "problem" or (step.action == "already in" and not _adds_no_file(step)):
        item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
    return item
