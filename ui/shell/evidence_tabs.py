"""The tabs at the bottom of the inspector, which fold when they are empty or a card needs their room."""

from PySide6.QtWidgets import QSplitter, QTabWidget


class EvidenceTabs(QTabWidget):
    def __init__(self, splitter: QSplitter) -> None:
        super().__init__()
        self._splitter, self._lent = splitter, 0
        self.was_clicked = False
        self.tabBarClicked.connect(self._unfold)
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

    def _unfold(self) -> None:
        self.was_clicked = True
        self.take_room_back()

    def _move_down(self, distance: int) -> None:
        above, own = self._splitter.sizes()
        self._splitter.setSizes([above + distance, own - distance])
        self._lent += distance

    def _forget_loan(self) -> None:
        self._lent = 0
