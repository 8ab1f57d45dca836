"""Works the window's fixes, ledger and board, reading what is on the screen."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tests.support.judges import scripted_judges
from tests.support.waiting import eventually, reading, until, wait_until_idle
from tests.support.window import Desk
from ui.features.ledger.card import FixCard

_HEADINGS = ("To fix, in order", "Just fixed", "Leave alone", "Suggestions")


class LedgerDesk(Desk):
    def __init__(self, qtbot):
        super().__init__(qtbot, scripted_judges(), real_film_judge=True)
        self.fixes, self.ledger = self.window.inspector.fixes, self.window.workbench.ledger

    @property
    @reading
    def outcome(self):
        return self.fixes.outcome.text()

    @property
    def banners(self):
        return [
            text for text in self.texts(self.window.stage.stop_lines) if len(text) > len("Dismiss again…")
        ]

    @reading
    def lists(self):
        """The artist's lists: the fixes under each heading, from the top down."""
        headings = [each for each in self.fixes.findChildren(QLabel) if each.text() in _HEADINGS]
        parts = [each for each in (*headings, *self.fixes.findChildren(FixCard)) if each.isVisible()]
        lists = {}
        for part in sorted(parts, key=lambda each: each.mapTo(self.fixes, QPoint()).y()):
            if isinstance(part, FixCard):
                lists[next(reversed(lists))].append(part.accessibleName())
            else:
                lists[part.text()] = []
        return lists

    def open_fix(self, fix_id):
        wait_until_idle()  # A card is replaced each time that the project is read.
        card = until(lambda: [card for card in self.fixes.cards.values() if card.fix.id == fix_id])[0]
        QTest.mouseClick(card, Qt.MouseButton.LeftButton, pos=QPoint(20, 10))
        wait_until_idle()
        return card

    @reading
    def grid(self):
        """Each fix's wanted value, state and rounds."""
        table = self.ledger.grid
        items = map(table.topLevelItem, range(table.topLevelItemCount()))
        return {item.text(0): [item.text(n) for n in range(3, table.columnCount())] for item in items}

    def click_cell(self, fix_id, round):
        table = self.ledger.grid
        assert fix_id in eventually(self.grid)
        index = table.model().index(list(self.grid()).index(fix_id), table.column_of(round))
        table.scrollTo(index)
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(index).center())

    @reading
    def board(self, *columns):
        model = self.window.board.model
        titles = [model.headerData(n, Qt.Orientation.Horizontal) for n in range(model.columnCount())]
        return [
            tuple(model.index(row, titles.index(each)).data() for each in columns)
            for row in range(model.rowCount())
        ]
