"""The column beside the picture: the playlist, the shot on screen, and the buttons that decide."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QMenu, QToolButton, QWidget

from ui.features.dailies.lines import PaintedLine, PaintedLines
from ui.features.dailies.running_order import PlayedShot
from ui.shared.key_button import key_button
from ui.state.looks import DECISIONS
from ui.state.thumbnails import Thumbnails
from ui.widgets.actions import ActionTable
from ui.widgets.parts import Growing, column, frame, row
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.theme import font, icon

_MORE = (
    ("explain", "compare previous", "compare other", "play newer", "play older", "open in lead"),
    ("play earlier", "play later", "leave out", "keep order"),
    ("another playlist", "end dailies"),
)


class DailiesSide(QFrame):
    def __init__(
        self,
        thumbnails: Thumbnails,
        table: ActionTable,
        viewers: ActionTable,
        form: QWidget,
        open_note: QWidget,
    ) -> None:
        """`viewers` are the viewer's actions. `form` and `open_note` show and hide themselves."""
        super().__init__()
        self.setMinimumWidth(316)
        self.title, self._count = ElidedLabel(style="strong"), label(style="small", role="faint")
        self.playlist = PaintedLines("Playlist", thumbnails)
        self.playlist.setUniformItemSizes(True)
        self.playlist.setDragDropMode(PaintedLines.DragDropMode.InternalMove)
        self.playlist.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.playlist.customContextMenuRequested.connect(self._show_menu)
        self._shot, self._version = ElidedLabel(style="heading"), label(style="heading")
        self.said = PaintedLines("The shot on screen")
        self.said.setSelectionMode(PaintedLines.SelectionMode.NoSelection)
        for lines in (self.playlist, self.said):
            lines.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            lines.setMinimumHeight(46)
        self._menu = QMenu(self)
        for group in _MORE:
            self._menu.addActions([table[each] for each in group])
            self._menu.addSeparator()
        more = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setIcon(icon("dots-horizontal"))
        more.setAccessibleName("More")
        more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        more.setMenu(self._menu)
        lead = button("Open in Lead", table["open in lead"].trigger, "link")
        lead.setFont(font("small"))
        head = row(Growing(self.title), self._count, more, margins=(12, 4, 6, 3))
        name = self._shot, self._version, None, 8
        about = row(*name, lead, label("F6", "small", "key"), spacing=4, margins=(12, 8, 12, 2))
        on_screen = frame(column(about, Growing(self.said), spacing=0))
        body = column(frame(head, "bar"), spacing=0)
        for part, share in ((self.playlist, 5), (_rule(), 0), (form, 0), (on_screen, 4), (open_note, 5)):
            body.addWidget(part, share)
        body.addWidget(_rule())
        body.addWidget(_keys(table, viewers))
        self.setLayout(body)

    def show_shot(self, played: PlayedShot, place: int, said: Sequence[PaintedLine]) -> None:
        rows = self.playlist
        self._count.setText(f"{place + 1} of {rows.count()}")
        if place != rows.currentRow():
            rows.scrollToItem(rows.item(min(place + 1, rows.count() - 1)))  # What comes next is in sight.
            rows.setCurrentRow(place)
        self._shot.setText(played.item.shot.name)
        self._version.setText(played.version.label)
        self.said.show_lines(said)

    def _show_menu(self, at: QPoint) -> None:
        self.playlist.run(self.playlist.itemAt(at))
        self._menu.popup(self.playlist.viewport().mapToGlobal(at))


def _rule() -> QFrame:
    return frame(row(), "rule")


def _keys(table: ActionTable, viewers: ActionTable) -> QWidget:
    approve = key_button(table, "approve", "Approve", "yes")
    send_back = key_button(table, "send back", "Send back", "no")
    approve.setIcon(DECISIONS["approved"].icon)
    send_back.setIcon(DECISIONS["retake"].icon)
    quiet = partial(key_button, table, role="quiet-key")
    moves = quiet("go on", "Go on"), quiet("shot before", "Back"), quiet("undo decision", "Undo")
    note = key_button(viewers, "note", "Note", "quiet-key")
    others = note, quiet("compare previous", "Compare"), quiet("end dailies", "Sum up")
    rows = row(approve, send_back), 4, row(*moves, spacing=0), row(*others, spacing=0)
    return frame(column(*rows, spacing=0, margins=(10, 10, 10, 4)))
