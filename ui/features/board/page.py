"""The board's page, which shows every shot's state in a table that can be sorted and filtered."""

from collections.abc import Callable

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QRect, QSize, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QColor, QPainter, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QMenu, QPushButton, QTreeView, QWidget

from core.usecases.ledger import BoardRow
from core.usecases.reviewing import left_to_check
from ui.features.board.detail_filters import DetailFilters
from ui.features.board.rows import OVERDUE, BoardModel
from ui.features.board.widths import fitted_widths
from ui.state.looks import BY_EYE, OUTCOMES, STOP
from ui.state.session import Session
from ui.state.thumbnails import Thumbnails
from ui.widgets.actions import Action, ActionTable
from ui.widgets.looks import StateLook
from ui.widgets.parts import column, frame, row
from ui.widgets.remembered import Remembered
from ui.widgets.text import button, label
from ui.widgets.theme import colours
from ui.widgets.wording import counted

_THUMBNAIL = QSize(80, 45)
_SHOWN_AT_ONCE = 50


def _in_state(state: str) -> Callable[[BoardRow], bool]:
    return lambda row: row.state == state


_FILTERS: dict[StateLook, Callable[[BoardRow], bool]] = {
    StateLook("All", "view-list"): lambda row: True,
    **{look: _in_state(state) for state, look in OUTCOMES.items()},
    StateLook("To check by eye", BY_EYE.icon_name): lambda row: bool(
        row.latest and left_to_check(row.latest)
    ),
    STOP: lambda row: bool(row.ledger.stop_lines),
    OVERDUE: lambda row: row.overdue,
}


class Board(QWidget):
    shot_opened = Signal()  # The selected shot is to be opened.
    # These carry the ids of the chosen shots, or of all that are shown if none is chosen.
    play_wanted = Signal(list)
    client_page_wanted = Signal(list)

    def __init__(self, session: Session, thumbnails: Thumbnails, remembered: Remembered) -> None:
        super().__init__()
        self._session, self._thumbnails, self._remembered = session, thumbnails, remembered
        self.model = BoardModel(self._picture_of)
        self.model.setParent(self)
        self.search = QLineEdit(placeholderText="Find a shot, a person or a remark", clearButtonEnabled=True)
        self.search.setMinimumWidth(140)
        self.search.setMaximumWidth(260)
        self.filters: dict[StateLook, QPushButton] = {}
        group = QButtonGroup(self)
        for state in _FILTERS:
            self.filters[state] = chip = button(state.word, self._narrow, "chip")
            chip.setIcon(state.icon)
            chip.setCheckable(True)
            chip.hide()  # All of them together would keep the window wider than a small screen.
            group.addButton(chip)
        group.buttons()[0].setChecked(True)
        self.table = QTreeView(rootIsDecorated=False, uniformRowHeights=True, allColumnsShowFocus=True)
        self.table.setAccessibleName("Board")
        self.table.setModel(self.model)
        self.table.setSortingEnabled(True)
        self.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        self.table.setWordWrap(True)
        self.table.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        play, page = lambda: self._want(self.play_wanted), lambda: self._want(self.client_page_wanted)
        actions = [
            Action("play shots", "Play the shots", play, "Board", ("Space",)),
            Action("page of shots", "Client's page of the shots…", page, "Board", ("Ctrl+Shift+C",)),
        ]
        self.commands = ActionTable(self, actions, self.isVisible)
        menu = QMenu(self)
        menu.addActions([self.commands[each.id] for each in actions])
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(lambda at: menu.popup(self.table.mapToGlobal(at)))
        self.play_button, self.client_page_button = button("Play", play), button("Client's page…", page)
        self._widths = [-1] * self.model.columnCount()
        self.detail_filters = DetailFilters()
        self._foot = label(style="small", role="faint")
        head = row(label("Board", "heading"), 10, *self.filters.values(), None, self.search, spacing=6)
        head.setStretchFactor(self.search, 100)  # It takes the spare room until it is full size.
        head.setContentsMargins(14, 8, 12, 8)
        body = column(frame(head, "bar"), self.detail_filters, spacing=0)
        body.addLayout(row(self.table, margins=(8, 0, 0, 0)), 1)
        body.addLayout(
            row(self._foot, None, self.client_page_button, self.play_button, margins=(14, 6, 14, 6))
        )
        self.setLayout(body)
        self.setFocusProxy(self.table)
        self.search.textChanged.connect(self._narrow)
        self.detail_filters.changed.connect(self._narrow)
        self.table.selectionModel().currentRowChanged.connect(self._select)
        self.table.activated.connect(self.shot_opened)
        thumbnails.arrived.connect(self.table.viewport().update)
        # A long board is redrawn just after the shot list, because doing both at once stalls the window.
        self._soon = QTimer(self, singleShot=True, interval=20)
        self._soon.timeout.connect(self._show_rows)
        self._refit = QTimer(self, singleShot=True, interval=300)
        self._refit.timeout.connect(self._fit_columns)
        session.shots_changed.connect(
            lambda: self._soon.start() if len(session.shots) > _SHOWN_AT_ONCE else self._show_rows()
        )

    @property
    def chosen_shot_ids(self) -> list[str]:
        """The chosen shots, in the order shown."""
        rows, chosen = self.model.rows, self.table.selectionModel().selectedRows()
        return [rows[place].shot.id for place in sorted(each.row() for each in chosen)]

    def _want(self, wanted: SignalInstance) -> None:
        if shot_ids := self.chosen_shot_ids or [each.shot.id for each in self.model.rows]:
            wanted.emit(shot_ids)

    def showEvent(self, event: QShowEvent) -> None:
        self.commands.refresh()
        self._show_rows()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def _fit_columns(self) -> None:
        """Resize only the columns whose fit has changed, so that a width set by hand is kept."""
        before, self._widths = self._widths, fitted_widths(self.table, self.model)
        for place, width in enumerate(self._widths):
            if width != before[place]:
                self.table.setColumnHidden(place, not width)
                if width:
                    self.table.setColumnWidth(place, width)

    def _show_rows(self) -> None:
        if not self.isVisible():
            return
        rows = self._session.board
        self.model.show_rows(rows)
        self.detail_filters.offer(rows)
        if len(rows) > _SHOWN_AT_ONCE and -1 not in self._widths:
            self._refit.start()  # Fitting reads every cell, so a long board waits for a pause in the changes.
        else:
            self._fit_columns()
        for place, (state, chip) in enumerate(self.filters.items()):
            count = sum(map(_FILTERS[state], rows))
            chip.setText(f"{state.word} {count}")
            chip.setVisible(bool(count) or not place or chip.isChecked())
        self._narrow()

    def _narrow(self) -> None:
        chosen = next(state for state, chip in self.filters.items() if chip.isChecked())
        self.model.narrow(
            self.search.text(), lambda row: _FILTERS[chosen](row) and self.detail_filters.allows(row)
        )
        ids = [each.shot.id for each in self.model.rows]
        if self._session.choice.shot_id in ids:
            current = self.model.index(ids.index(self._session.choice.shot_id), 0)
            self.table.selectionModel().setCurrentIndex(current, QItemSelectionModel.SelectionFlag.NoUpdate)
        shown = f"{len(ids)} of {counted(len(self._session.shots), 'shot')}."
        self._foot.setText(f"{shown} Double-click one to open it." if ids else f"{shown} Clear the filter.")

    def _select(self, index: QModelIndex) -> None:
        if index.isValid() and (shot := self.model.rows[index.row()].shot).id != self._session.choice.shot_id:
            self._session.select(shot.id)

    def _picture_of(self, row: BoardRow) -> QPixmap:
        scale = self.devicePixelRatioF()
        picture = QPixmap(_THUMBNAIL * scale)
        picture.fill(QColor(colours.CANVAS))
        if row.latest and (image := self._thumbnails.of(row.latest.version.media)):
            size = image.size().scaled(picture.size(), Qt.AspectRatioMode.KeepAspectRatio)
            place = QRect(picture.rect().topLeft(), size)
            place.moveCenter(picture.rect().center())
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(place, image)
        picture.setDevicePixelRatio(scale)
        return picture
