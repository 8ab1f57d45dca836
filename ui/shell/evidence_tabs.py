"""The tabs at the bottom of the inspector, which give way to a card that is too tall for the list."""

from PySide6.QtWidgets import QSplitter, QTabWidget


class EvidenceTabs(QTabWidget):
    def __init__(self, splitter: QSplitter) -> None:
        super().__init__()
        self._splitter, self._lent = splitter, 0
        self.tabBarClicked.connect(self.take_room_back)
        self.currentChanged.connect(self.take_room_back)
        splitter.splitterMoved.connect(self._forget_loan)

    def lend_room(self) -> None:
        """Fold down to the bar, until a tab is chosen or the room is taken back."""
        bar = self.tabBar().sizeHint().height()
        if self.isVisible() and self.height() > bar:
            self.setMinimumHeight(bar)
            self._move_down(self.height() - bar)

    def take_room_back(self) -> None:
        if self._lent:
            self._move_down(-self._lent)
            self.setMinimumHeight(0)

    def _move_down(self, distance: int) -> None:
        above, own = self._splitter.sizes()
        self._splitter.setSizes([above + distance, own - distance])
        self._lent += distance

    def _forget_loan(self) -> None:
        self._lent = 0
