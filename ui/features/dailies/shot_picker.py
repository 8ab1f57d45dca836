"""Choosing another shot to compare with."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.project import Shot
from core.usecases.dailies import PlaylistItem
from ui.features.dailies.lines import PaintedLine, PaintedLines
from ui.state.thumbnails import Thumbnails
from ui.widgets.parts import Dialog, Growing, column
from ui.widgets.wording import dotted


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
