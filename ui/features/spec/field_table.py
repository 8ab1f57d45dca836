"""The table in which a spec's fields are edited. A draft's lines also show a tick and their source."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from core.errors import BadInput
from core.spec import (
    MAX_FIELDS,
    DraftLine,
    FieldFlags,
    SpecField,
    excerpt,
    make_field,
    name_for,
    parse_timing,
    timing_text,
    unused_name,
)
from ui.widgets.text import tooltip
from ui.widgets.theme import colours

USE, NAME, STATEMENT, SOURCE, REQUIRED, MINOR, WHEN = range(7)
_HEADINGS = {
    "Use": "Only the lines that are ticked become fields. Space ticks or unticks one, and moves on.",
    "Field": "A short name. Leave it empty to name the field after its statement.",
    "Statement": "What must be true, in plain words. Put lettering in quotes.",
    "From the brief": "The sentence that the field came from.",
    "Required": "It must be verified: if it cannot be, a person must look.",
    "Minor": "Its mismatch alone does not reject.",
    "When": "For a film: somewhere, throughout, at 0:03 or at frame 48.",
}
# Behind its text, a name keeps its field's id, a statement its last wording and a source its whole sentence.
_ID = _WORDING = _SENTENCE = Qt.ItemDataRole.UserRole
_MOST_SOURCE_LETTERS, _MOST_REPEATED_LETTERS = 260, 90


class FieldTable(QTableWidget):
    edited = Signal()
    paste_requested = Signal()

    def __init__(self) -> None:
        super().__init__(0, len(_HEADINGS))
        self.setAccessibleName("Fields")
        for column, (heading, meaning) in enumerate(_HEADINGS.items()):
            item = QTableWidgetItem(heading)
            item.setToolTip(tooltip(meaning))
            self.setHorizontalHeaderItem(column, item)
        for column, width in {USE: 44, NAME: 190, REQUIRED: 80, MINOR: 60, WHEN: 96}.items():
            self.setColumnWidth(column, width)
        for column in (STATEMENT, SOURCE):
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self.setStyleSheet("QTableView::item { padding: 3px 2px; }")
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(32)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().sectionResized.connect(self.resizeRowsToContents)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setEditTriggers(self.editTriggers() | self.EditTrigger.SelectedClicked)
        self.itemChanged.connect(self._follow_edit)

    @property
    def is_drafted(self) -> bool:
        return not self.isColumnHidden(USE)

    def show_lines(self, lines: Sequence[DraftLine]) -> None:
        with QSignalBlocker(self):
            self.setRowCount(0)
            for column in (USE, SOURCE):
                self.setColumnHidden(column, not any(line.source for line in lines))
            for line in lines:
                self._append(line)
            self._show_sources()

    def lines(self) -> tuple[DraftLine, ...]:
        """Return the rows that are not empty. Raise BadInput for the first ticked row that is not a field."""
        lines: dict[int, DraftLine] = {}
        # The ticked rows are named first, so that one which is not ticked never takes a name from them.
        for row in sorted(range(self.rowCount()), key=lambda row: not self._is_ticked(row, USE)):
            ticked = self._is_ticked(row, USE)
            try:
                field = self._field(row)
            except BadInput:
                if ticked:
                    raise
                continue
            if field is None:
                continue
            unused = unused_name(field.name, (each.field.name for each in lines.values()))
            if ticked and self.cell(row, NAME).text().strip() and unused != field.name:
                raise BadInput(f"Two fields are named {excerpt(field.name)}. Rename one.")
            field = field.model_copy(update={"name": unused, "id": self.cell(row, NAME).data(_ID)})
            lines[row] = DraftLine(field=field, source=self.cell(row, SOURCE).data(_SENTENCE), ticked=ticked)
        if sum(line.ticked for line in lines.values()) > MAX_FIELDS:
            raise BadInput(f"A spec holds at most {MAX_FIELDS} fields. Remove some.")
        return tuple(lines[row] for row in sorted(lines))

    def start_ticking(self) -> None:
        """Put the keyboard on the first line that came from the brief."""
        sourced = (row for row in range(self.rowCount()) if self.cell(row, SOURCE).text())
        self.setCurrentCell(next(sourced, 0), STATEMENT)
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, column = self.currentRow(), self.currentColumn()
        unmodified = (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.KeypadModifier)
        key = event.key() if row >= 0 and event.modifiers() in unmodified else None
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste_requested.emit()
        elif key == Qt.Key.Key_Space and self.is_drafted and column not in (REQUIRED, MINOR):
            self._tick(row, USE, not self._is_ticked(row, USE))
            self.setCurrentCell(min(row + 1, self.rowCount() - 1), column)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.state() != self.State.EditingState:
            self.setCurrentCell(row, column if column in (NAME, WHEN) else STATEMENT)
            self.editItem(self.currentItem())
        else:
            super().keyPressEvent(event)

    def cell(self, row: int, column: int) -> QTableWidgetItem:
        item = self.item(row, column)
        assert item is not None
        return item

    def finish_editing(self) -> None:
        """Keep the text of a cell that is being typed in. Buttons take no focus, so a click would not."""
        self.currentChanged(self.currentIndex(), self.currentIndex())

    def add_field(self) -> None:
        self.finish_editing()
        with QSignalBlocker(self):
            self._append(None)
        self.setCurrentCell(self.rowCount() - 1, NAME)
        self.setFocus()
        self.editItem(self.cell(self.rowCount() - 1, NAME))

    def remove_field(self) -> None:
        self.finish_editing()
        self.removeRow(self.currentRow())
        with QSignalBlocker(self):
            self._show_sources()
        self.edited.emit()

    def move_field(self, step: int) -> None:
        self.finish_editing()
        row = self.currentRow()
        if row < 0 or not 0 <= row + step < self.rowCount():
            return
        with QSignalBlocker(self):
            for column in range(self.columnCount()):
                moved, other = self.takeItem(row, column), self.takeItem(row + step, column)
                self.setItem(row + step, column, moved)
                self.setItem(row, column, other)
            self._show_sources()
        self.setCurrentCell(row + step, self.currentColumn())
        self.edited.emit()

    def _field(self, row: int) -> SpecField | None:
        name, statement = (self.cell(row, column).text().strip() for column in (NAME, STATEMENT))
        if not name and not statement:
            return None
        timing = parse_timing(self.cell(row, WHEN).text())
        flags = FieldFlags(self._is_ticked(row, REQUIRED), self._is_ticked(row, MINOR), timing)
        return make_field(name, statement, flags)

    def _is_ticked(self, row: int, column: int) -> bool:
        return self.cell(row, column).checkState() == Qt.CheckState.Checked

    def _tick(self, row: int, column: int, ticked: bool) -> None:
        self.cell(row, column).setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def _follow_edit(self, item: QTableWidgetItem) -> None:
        """Update a row after an edit. Rewording a line or making it required ticks it, as it is wanted."""
        row, column = item.row(), item.column()
        with QSignalBlocker(self):
            if column == STATEMENT or (column == REQUIRED and self._is_ticked(row, REQUIRED)):
                self._tick(row, USE, True)
            if column == STATEMENT and self.is_drafted:
                # A name that is only the opening words of the statement changes with the statement.
                name = self.cell(row, NAME)
                if name.text() == name_for(item.data(_WORDING) or ""):
                    name.setText(name_for(item.text()))
                item.setData(_WORDING, item.text())
            self._shade(row)
        self.edited.emit()

    def _show_sources(self) -> None:
        """Fill in the source column. A long sentence that gave several lines shows only beside the first."""
        above = ""
        for row in range(self.rowCount()):
            source: str = self.cell(row, SOURCE).data(_SENTENCE)
            shown = source if len(source) <= _MOST_SOURCE_LETTERS else f"{source[:_MOST_SOURCE_LETTERS]}…"
            is_repeated = source == above and len(source) > _MOST_REPEATED_LETTERS
            self.cell(row, SOURCE).setText("(the same sentence)" if is_repeated else shown)
            above = source

    def _shade(self, row: int) -> None:
        ticked = self._is_ticked(row, USE)
        for column in (NAME, STATEMENT, WHEN):
            self.cell(row, column).setForeground(QColor(colours.TEXT if ticked else colours.FAINT))
        self.cell(row, SOURCE).setForeground(QColor(colours.MUTED if ticked else colours.FAINT))

    def _append(self, line: DraftLine | None) -> None:
        items = [QTableWidgetItem() for _ in _HEADINGS]
        for column in (USE, SOURCE, REQUIRED, MINOR):
            items[column].setFlags(items[column].flags() & ~Qt.ItemFlag.ItemIsEditable)
        source = line.source if line else ""
        items[SOURCE].setData(_SENTENCE, source)
        items[SOURCE].setToolTip(tooltip(source))
        field = line.field if line else None
        if field:
            items[NAME].setText(field.name)
            items[NAME].setData(_ID, field.id)
            items[STATEMENT].setText(field.expect)
            items[STATEMENT].setData(_WORDING, field.expect)
            items[WHEN].setText(timing_text(field.timing) if field.timing else "")
        row = self.rowCount()
        self.insertRow(row)
        for column, item in enumerate(items):
            self.setItem(row, column, item)
        self._tick(row, USE, line is None or line.ticked)
        self._tick(row, REQUIRED, bool(field and field.required))
        self._tick(row, MINOR, bool(field and field.minor))
        self._shade(row)
