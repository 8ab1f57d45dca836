"""Comparing the shot on screen with its previous version, or with any other shot."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.errors import StoplineError
from core.project import Shot
from core.usecases.dailies import PlaylistItem
from ui.features.dailies.lines import PaintedLine, PaintedLines
from ui.features.dailies.running_order import PlayedShot, read_shot
from ui.features.dailies.screening.player import DailiesPlayer
from ui.state.session import Session
from ui.state.thumbnails import Thumbnails
from ui.widgets.looks import NOTE
from ui.widgets.parts import Dialog, Growing, column
from ui.widgets.viewer.source import ViewerSource
from ui.widgets.wording import dotted


class DailiesComparison:
    """At most one shot has a B. It loops meanwhile, or the comparison would be gone at the next cut."""

    def __init__(self, session: Session, thumbnails: Thumbnails, player: DailiesPlayer) -> None:
        self._session, self._thumbnails, self._player = session, thumbnails, player
        self._viewer, self._head = player.viewer, player.viewer.deck.playhead
        self._other: PlaylistItem | None = None
        self._source: ViewerSource | None = None
        self._began_loop = False
        player.turned.connect(self.stop)
        player.relisted.connect(self._show)

    def toggle(self) -> None:
        shot, version = self._player.current.item.shot, self._player.current.version
        if self._other:
            self.stop()
        elif previous := shot.version_before(version):
            self._compare(PlaylistItem(shot, previous))
        else:
            self._viewer.flash.say(NOTE, f"{shot.name} has no earlier version. Shift+Z compares other shots.")

    def choose(self) -> None:
        self._viewer.deck.hold()
        own = self._player.current.item
        ComparisonPicker(self._viewer, self._thumbnails, own, self._session.shots, self._compare).open()

    def stop(self) -> None:
        if self._other and (reel := self._viewer.deck.playlist):
            for place in range(len(reel.clips)):
                self._viewer.set_clip_comparison(place, None)
        if self._began_loop and self._head.at_cut == "loop":
            self._head.toggle_at_cut("loop")
        self._other, self._source, self._began_loop = None, None, False

    def _show(self) -> None:
        if self._source:
            self._viewer.set_clip_comparison(self._player.place, self._source)

    def _compare(self, other: PlaylistItem) -> None:
        def show(compared: PlayedShot) -> None:
            if other is self._other:
                self._source = compared.clip.source
                self._show()
                self._viewer.flash.say(NOTE, f"Comparing with {compared.name}. Z puts it away.")

        def failed(error: StoplineError) -> None:
            if other is self._other:
                self.stop()
            self._session.complain(error)

        if workspace := self._session.workspace:
            self._other = other
            if self._head.at_cut == "play on":
                self._began_loop = True
                self._head.toggle_at_cut("loop")
            self._session.threads.reading.run_task(partial(read_shot, workspace.project, other), show, failed)


class ComparisonPicker(Dialog):
    def __init__(
        self,
        parent: QWidget,
        thumbnails: Thumbnails,
        own: PlaylistItem,
        shots: Sequence[Shot],
        chosen: Callable[[PlaylistItem], object],
    ) -> None:
        """It lists the newest version of each other shot, and then the shot's own other versions."""
        super().__init__(parent, f"Compare {own.shot.name} {own.version.label} with", (420, 480))
        self._chosen = chosen
        others = [shot for shot in shots if shot.versions and shot.id != own.shot.id]
        self._items = [PlaylistItem(shot, shot.versions[-1]) for shot in others]
        self._items += [
            PlaylistItem(own.shot, each) for each in own.shot.versions if each.id != own.version.id
        ]
        self.search = QLineEdit(placeholderText="Compare with which shot?")
        self.search.setAccessibleName("Find a shot")
        self.shots = PaintedLines("Shots", thumbnails)
        self.shots.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.search, Growing(self.shots), margins=(12, 12, 12, 12)))
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(lambda: self.shots.run(self.shots.currentItem()))
        self._list()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.shots.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _list(self) -> None:
        def line(item: PlaylistItem) -> PaintedLine:
            detail = dotted(item.version.label, item.shot.details.place)
            return PaintedLine(
                item.shot.name, detail, media=item.version.media, run=partial(self._choose, item)
            )

        words = self.search.text().casefold().split()
        lines = map(line, self._items)
        self.shots.show_lines(
            [one for one in lines if all(each in f"{one.text} {one.detail}".casefold() for each in words)]
        )
        self.shots.setCurrentRow(0)

    def _choose(self, item: PlaylistItem) -> None:
        self.accept()
        self._chosen(item)
