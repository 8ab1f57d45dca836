"""The fields of a spec, edited in place."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from core.errors import BadInput
from core.spec.builder import MAX_FIELDS, make_field, unused_name
from core.spec.marks import Marks
from core.spec.model import SpecField
from core.spec.timing import parse_timing, timing_text
from core.spec.words import excerpt
from ui.text import tooltip

NAME, STATEMENT, REQUIRED, MINOR, WHEN = range(5)
_HEADINGS = {
    "Field": "A short name. Leave it empty to name the field after its statement.",
    "Statement": "What must be true, in plain words. Put lettering in quotes.",
    "Required": "It must be verified: if it cannot be, a person must look.",
    "Minor": "Its mismatch alone does not reject.",
    "When": "For a film: somewhere, throughout, at 0:03 or at frame 48.",
}
_ID = Qt.ItemDataRole.UserRole


class FieldTable(QTableWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__(0, len(_HEADINGS))
        self.setAccessibleName("Fields")
        for column, (heading, meaning) in enumerate(_HEADINGS.items()):
            item = QTableWidgetItem(heading)
            item.setToolTip(tooltip(meaning))
            self.setHorizontalHeaderItem(column, item)
        for column, width in {NAME: 150, REQUIRED: 80, MINOR: 64, WHEN: 110}.items():
            self.setColumnWidth(column, width)
        self.horizontalHeader().setSectionResizeMode(STATEMENT, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(32)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().sectionResized.connect(self.resizeRowsToContents)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setEditTriggers(self.editTriggers() | self.EditTrigger.SelectedClicked)
        self.itemChanged.connect(self.edited)

    def show_fields(self, fields: Sequence[SpecField]) -> None:
        self.blockSignals(True)
        self.setRowCount(0)
        for field in fields:
            self._append(field)
        self.blockSignals(False)

    def fields(self) -> tuple[SpecField, ...]:
        """Empty rows are passed over. Raises BadInput for the first row that is not a field."""
        fields: list[SpecField] = []
        for row in range(self.rowCount()):
            name, statement = (self.cell(row, column).text().strip() for column in (NAME, STATEMENT))
            if not name and not statement:
                continue
            required, minor = (
                self.cell(row, each).checkState() == Qt.CheckState.Checked for each in (REQUIRED, MINOR)
            )
            field = make_field(
                name, statement, Marks(required, minor, parse_timing(self.cell(row, WHEN).text()))
            )
            unused = unused_name(field.name, (each.name for each in fields))
            if name and unused != field.name:
                raise BadInput(f"Two fields are named {excerpt(name)}. Rename one.")
            fields.append(field.model_copy(update={"name": unused, "id": self.cell(row, NAME).data(_ID)}))
        if len(fields) > MAX_FIELDS:
            raise BadInput(f"A spec holds at most {MAX_FIELDS} fields. Remove some.")
        return tuple(fields)

    def cell(self, row: int, column: int) -> QTableWidgetItem:
        item = self.item(row, column)
        assert item is not None
        return item

    def finish_editing(self) -> None:
        """Buttons take no focus, so a cell that is being typed in has to be told to keep its text."""
        self.currentChanged(self.currentIndex(), self.currentIndex())

    def add_field(self) -> None:
        self.finish_editing()
        self.blockSignals(True)
        self._append(None)
        self.blockSignals(False)
        self.setCurrentCell(self.rowCount() - 1, NAME)
        self.setFocus()
        self.editItem(self.cell(self.rowCount() - 1, NAME))

    def remove_field(self) -> None:
        self.finish_editing()
        self.removeRow(self.currentRow())
        self.edited.emit()

    def move_field(self, step: int) -> None:
        self.finish_editing()
        row = self.currentRow()
        if row < 0 or not 0 <= row + step < self.rowCount():
            return
        self.blockSignals(True)
        for column in range(self.columnCount()):
            moved, other = self.takeItem(row, column), self.takeItem(row + step, column)
            self.setItem(row + step, column, moved)
            self.setItem(row, column, other)
        self.blockSignals(False)
        self.setCurrentCell(row + step, self.currentColumn())
        self.edited.emit()

    def _append(self, field: SpecField | None) -> None:
        items = [QTableWidgetItem() for _ in _HEADINGS]
        for column, ticked in {REQUIRED: field and field.required, MINOR: field and field.minor}.items():
            items[column].setFlags(items[column].flags() & ~Qt.ItemFlag.ItemIsEditable)
            items[column].setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        if field:
            items[NAME].setText(field.name)
            items[NAME].setData(_ID, field.id)
            items[STATEMENT].setText(field.expect)
            items[WHEN].setText(timing_text(field.timing) if field.timing else "")
        row = self.rowCount()
        self.insertRow(row)
        for column, item in enumerate(items):
            self.setItem(row, column, item)
