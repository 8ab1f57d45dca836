"""What the page offers while there is no playlist."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from core.project import Project
from core.usecases.dailies import Playlist, in_cut_order, new_since_dailies, playlist_of, sequence_playlist
from ui.features.dailies.lines import PaintedLine, PaintedLines
from ui.state.session import Session
from ui.widgets.looks import StateLook
from ui.widgets.parts import Growing, column, frame, row
from ui.widgets.text import label
from ui.widgets.theme import set_role
from ui.widgets.wording import counted

PlaylistMaker = Callable[[Project], Playlist]

_ABOUT = "Choose what to play, and press Enter."


class PlaylistChooser(QWidget):
    chosen = Signal(object)  # A PlaylistMaker.
    edit_wanted = Signal()
    back_wanted = Signal()

    def __init__(self, session: Session, on_the_board: Callable[[], Sequence[str]]) -> None:
        """`on_the_board` gives the ids of the shots that are chosen there."""
        super().__init__()
        self._session, self._on_the_board = session, on_the_board
        self._new: int | None = None
        self._under_way = ""
        self.offers = PaintedLines("Playlists")
        self.status = label(role="muted", wrap=True)
        head = column(label("Dailies", "title"), self.status, spacing=4)
        head.setContentsMargins(12, 0, 12, 8)
        middle = frame(column(head, Growing(self.offers)))
        middle.setFixedWidth(560)
        self.setLayout(row(None, middle, None, margins=(0, 56, 0, 24)))
        self.setFocusProxy(self.offers)
        self.say()
        session.shots_changed.connect(self._count_new)

    def offer_way_back(self, title: str) -> None:
        """Offer to return to the playlist with this title, or to none if it is empty."""
        self._under_way = title
        self._list()

    def say(self, text: str = _ABOUT, role: str = "muted") -> None:
        self.status.setText(text)
        set_role(self.status, role)

    def showEvent(self, event: QShowEvent) -> None:
        self._new = None
        self.say()
        self._count_new()
        self.offers.setCurrentRow(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            self.offers.run(self.offers.currentItem())
        elif event.key() == Qt.Key.Key_Escape and self._under_way:
            self.back_wanted.emit()
        else:
            super().keyPressEvent(event)

    def _count_new(self) -> None:
        def show(new: Playlist) -> None:
            self._new = len(new.items)
            self._list()

        if self.isVisible() and (workspace := self._session.workspace):
            self._list()
            read = partial(new_since_dailies, workspace.project)
            self._session.threads.reading.run(read, show, self._session.complain, key="new for dailies")

    def _list(self) -> None:
        def offer(text: str, detail: str, icon: str, count: int | None, make: PlaylistMaker) -> PaintedLine:
            shots = "" if count is None else counted(count, "shot")
            return PaintedLine(
                text, detail, StateLook("", icon), None, shots, partial(self.chosen.emit, make)
            )

        playable = in_cut_order(shot for shot in self._session.shots if shot.versions)
        unseen = "Versions that no dailies have shown, and that nobody has decided on"
        lines = [offer("New since the last dailies", unseen, "new-box", self._new, new_since_dailies)]
        if chosen := self._on_the_board():
            make = partial(playlist_of, shot_ids=chosen)
            lines.append(offer("The shots chosen on the board", "In its order", "table", len(chosen), make))
        every = None if self._session.unread else len(playable)
        lines.append(offer("All shots", "In cut order", "view-grid-outline", every, playlist_of))
        edit = "An OTIO or EDL file. You can also drop one here."
        lines.append(PaintedLine("An edit…", edit, StateLook("", "content-cut"), run=self.edit_wanted.emit))
        for place, count in Counter(shot.details.place for shot in playable if shot.details.place).items():
            make = partial(sequence_playlist, place=place)
            lines.append(offer(place, "A sequence, in cut order", "filmstrip", count, make))
        if self._under_way:
            back = f"Back to {self._under_way}", "Where you left it", StateLook("", "arrow-left")
            lines.append(PaintedLine(*back, aside="Esc", run=self.back_wanted.emit))
        self.offers.show_lines(lines)
