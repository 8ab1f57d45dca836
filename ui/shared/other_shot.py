"""The dialog that chooses a version of another shot to compare with."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QWidget

from core.project import Shot, Version
from ui.shared.forms import captioned, choice
from ui.widgets.parts import Dialog, Growing, column, row
from ui.widgets.text import button, label
from ui.widgets.wording import dotted


class OtherShotDialog(Dialog):
    chosen = Signal(Shot, Version)

    def __init__(self, parent: QWidget, shots: Sequence[Shot], left_out: str) -> None:
        """`left_out` is the id of the shot that is not offered, or of only one version of it."""
        super().__init__(parent, "Compare with another shot", (640, 460))
        self._left_out = left_out
        self._all = [each for each in shots if each.id != left_out and self._offered(each)]
        self._found: list[Shot] = []
        self.search = QLineEdit(placeholderText="Find a shot by its name, sequence or task")
        self.search.setAccessibleName("Find a shot")
        self.shots, self.versions = QListWidget(), choice([])
        self.shots.setUniformItemSizes(True)
        self.shots.setAccessibleName("Shots")
        self._none = label(role="muted")
        self._compare = button("Compare", self._choose, "primary")
        self._compare.setDefault(True)
        foot = row(None, button("Cancel", self.reject), self._compare)
        parts = self.search, self._none, Growing(self.shots), captioned("Version", self.versions), 4, foot
        self.setLayout(column(*parts, margins=(20, 18, 20, 18)))
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._list_shots)
        self.shots.currentRowChanged.connect(self._list_versions)
        self.shots.doubleClicked.connect(self._choose)
        self._list_shots()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let Up and Down move through the list while the search has the focus."""
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self.shots, event)
        return False

    def _list_shots(self) -> None:
        words = self.search.text().casefold().split()
        self.shots.clear()
        self._found = [each for each in self._all if all(word in _line(each).casefold() for word in words)]
        self.shots.addItems([_line(each) for each in self._found])
        self.shots.setCurrentRow(0)
        self._none.setText("No other shot matches." if self._all else "No other shot has a version.")
        self._none.setVisible(not self._found)
        self._compare.setEnabled(bool(self._found))

    def _offered(self, shot: Shot) -> list[Version]:
        return [each for each in reversed(shot.versions) if each.id != self._left_out]

    def _list_versions(self, place: int) -> None:
        self.versions.clear()
        for shot in self._found[place : place + 1]:
            for version in self._offered(shot):
                is_newest = version is shot.versions[-1]
                self.versions.addItem(f"{version.label}, the newest" if is_newest else version.label)

    def _choose(self) -> None:
        if self._found:
            shot = self._found[self.shots.currentRow()]
            self.chosen.emit(shot, self._offered(shot)[self.versions.currentIndex()])
            self.accept()


def _line(shot: Shot) -> str:
    return dotted(shot.name, shot.details.place, shot.details.task)
