"""The manual's window: its contents or the results of a search on the left, and a page on the right."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStackedWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from core.usecases.setup import manual_pages, search_manual
from ui.features.help.page_view import PageView
from ui.widgets.parts import Dialog, EmptyView, Growing, column, frame, row
from ui.widgets.text import ElidedLabel, button
from ui.widgets.theme import font
from ui.widgets.wording import dotted

_ADDRESS = Qt.ItemDataRole.UserRole


class ManualWindow(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Stopline's manual", (min(1180, parent.width() - 80), parent.height() - 70))
        self._pages = manual_pages()
        self._trail: list[tuple[str, int]] = []  # Each page that was left, and how far it was scrolled.
        self.view, self.contents, self.results = PageView(), QTreeWidget(), QListWidget()
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.contents.setAccessibleName("Contents")
        self.contents.setHeaderHidden(True)
        self.contents.setIndentation(14)
        self.results.setAccessibleName("Results")
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._lists, self._nothing = QStackedWidget(), EmptyView(text="No page has all of those words.")
        for each in (self.contents, self.results, self._nothing):
            self._lists.addWidget(each)
        self._back = button("Back", self.go_back, "flat", "arrow-left")
        side = frame(column(row(self._back, Growing(self.search)), self._lists, margins=(8, 10, 8, 8)))
        side.setFixedWidth(310)
        self.setLayout(row(side, Growing(self.view), spacing=0))
        self._list_contents()
        self.view.link_chosen.connect(self.go_to)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(lambda: self.results.setCurrentRow(self.results.currentRow() + 1))
        self.contents.currentItemChanged.connect(lambda item: self.go_to(item.data(0, _ADDRESS)))
        self.results.currentItemChanged.connect(
            lambda item: self.go_to(item.data(_ADDRESS)) if item else None
        )
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self.go_back)
        self.search.setFocus()

    def go_to(self, address: str) -> None:
        """Show a page, such as "ledger.md", or one of its headings, such as "ledger.md#stop-lines"."""
        if self.view.page:
            self._trail.append((self.view.page.name, self.view.verticalScrollBar().value()))
        self._show(address)

    def go_back(self) -> None:
        if self._trail:
            name, scrolled = self._trail.pop()
            self._show(name)
            self.view.document().size()  # This lays the whole page out, so that it can be scrolled.
            self.view.verticalScrollBar().setValue(scrolled)

    def _show(self, address: str) -> None:
        name, _, anchor = address.partition("#")
        page = self._pages.get(name) or next(iter(self._pages.values()))
        self.view.show_page(page, anchor)
        self.view.highlight(self.search.text())
        self._back.setEnabled(bool(self._trail))
        with QSignalBlocker(self.contents):
            for item in self.contents.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive):
                if item.data(0, _ADDRESS) in (page.name, address):
                    self.contents.setCurrentItem(item)
                    item.setExpanded(True)

    def _list_contents(self) -> None:
        parts: dict[str, QTreeWidgetItem] = {}
        for page in self._pages.values():
            if page.part not in parts:
                parts[page.part] = part = QTreeWidgetItem(self.contents, [page.part])
                part.setFont(0, font("caption"))
                part.setData(0, _ADDRESS, page.name)
                part.setExpanded(True)
            entry = QTreeWidgetItem(parts[page.part], [page.title])
            entry.setData(0, _ADDRESS, page.name)
            for section in (each for each in page.sections if each.level == 2):
                QTreeWidgetItem(entry, [section.heading]).setData(0, _ADDRESS, section.address)

    def _search(self, query: str) -> None:
        found = search_manual(query)
        with QSignalBlocker(self.results):
            self.results.clear()
        for section in found:
            place = dotted(*dict.fromkeys((section.heading, self._pages[section.page].title)))
            lines = ElidedLabel(place, "strong"), ElidedLabel(section.excerpt(query), "small", "faint")
            item, words = (
                QListWidgetItem(self.results),
                frame(column(*lines, spacing=1, margins=(4, 0, 0, 0))),
            )
            item.setData(_ADDRESS, section.address)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, section.heading)
            item.setSizeHint(QSize(0, words.sizeHint().height() + 12))
            self.results.setItemWidget(item, words)
        self._lists.setCurrentWidget(
            self.results if found else self._nothing if query.strip() else self.contents
        )
        self.view.highlight(query)
