"""A page with a list of what has been done on the left, and the chosen one in full on the right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QStackedWidget, QWidget

from core.errors import StoplineError
from core.usecases.reviewing import Workspace
from core.usecases.setup import WorkedExample
from ui.shared.example import ExampleCard
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.looks import NOTE, WORKING, StateLook
from ui.widgets.parts import (
    EmptyView,
    Growing,
    LayoutPart,
    Notice,
    Notices,
    Offer,
    Scroller,
    beside,
    clear,
    column,
    frame,
    row,
    splitter,
)
from ui.widgets.text import button, label, tooltip

T = TypeVar("T")


@dataclass(frozen=True)
class HistoryItem(Generic[T]):
    id: str
    title: str
    about: str
    state: StateLook
    item: T


@dataclass(frozen=True)
class PagePurpose:
    """What a page is for, in words for someone who has not used it."""

    title: str
    icon_name: str
    question: str
    about: str
    example: WorkedExample


class HistoryPage(QWidget, Generic[T]):
    def __init__(self, session: Session, work: Work, purpose: PagePurpose, *offers: Offer) -> None:
        super().__init__()
        title = purpose.title
        self._example, self._example_id = purpose.example, ""
        self.session, self.work, self._title = session, work, title
        self.lines: Sequence[HistoryItem[T]] = ()
        self._shown: HistoryItem[T] | None = None
        self._wanted = ""
        self._reading = self._stale = False
        self.list, self.detail = QListWidget(), Scroller(spacing=12, margins=(18, 14, 18, 18))
        self.list.setAccessibleName(f"{title} history")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumWidth(200)
        self._progress = Notices()
        panes = splitter(title.casefold(), Qt.Orientation.Horizontal, self.list, self.detail)
        panes.setStretchFactor(1, 1)
        panes.setSizes([250, 1110])
        self._pages = QStackedWidget()
        empty = EmptyView(purpose.icon_name, purpose.question, purpose.about.replace(". ", ".\n"), *offers)
        self.example = ExampleCard(session, work, title, purpose.example)
        self.example.worked_out.connect(self._show_example)
        self._pages.addWidget(frame(column(None, empty, 8, row(None, self.example, None), None)))
        about = label(f"{purpose.question} {purpose.about}", role="muted", wrap=True)
        about_bar = frame(row(about, margins=(14, 7, 14, 7)), "bar")
        self._pages.addWidget(frame(column(about_bar, Growing(panes), spacing=0)))
        buttons = (button(offer.text, offer.run, "flat" if offer.quiet else "") for offer in offers)
        head = row(label(title, "heading"), 4, *self.head_parts(), None, *buttons, margins=(14, 6, 12, 6))
        parts = frame(head, "bar"), self._progress, Growing(self._pages), *self.foot_parts()
        self.setLayout(column(*parts, spacing=0))
        self.setFocusProxy(self.list)
        self.list.currentRowChanged.connect(self._show_detail)
        session.opened.connect(self._forget)
        session.view_changed.connect(self.read)
        work.changed.connect(self._show_progress)

    def head_parts(self) -> Sequence[LayoutPart]:
        return (ShotChoice(self.session),)

    def foot_parts(self) -> Sequence[LayoutPart]:
        return ()

    def reader(self) -> Callable[[Workspace], Sequence[HistoryItem[T]]]:
        """Return a function that reads the lines, newest first. It is run off the UI thread."""
        raise NotImplementedError

    def fill(self, item: T) -> None:
        """Add the widgets that show `item` in full to `detail.body`."""
        raise NotImplementedError

    def choose(self, line_id: str) -> None:
        """Select the line with this id, as soon as it has been read."""
        self._wanted = line_id
        self.read()

    def showEvent(self, event: QShowEvent) -> None:
        self.read()

    def read(self) -> None:
        """Read the lines again. Requests that come during a reading cause just one more."""
        workspace, reader = self.session.workspace, self.reader()
        self._stale = self._reading
        if not (self.isVisible() and workspace) or self._reading:
            return

        def done(lines: Sequence[HistoryItem[T]]) -> None:
            self._reading = False
            self._show_lines(lines)
            if self._stale:
                self.read()

        def failed(error: StoplineError) -> None:
            self._reading = False
            self.session.complain(error)

        self._reading = True
        self.session.threads.reading.run(lambda: reader(workspace), done, failed)

    def _show_example(self, shot_id: str, line_id: str) -> None:
        # A person who has gone to another view meanwhile stays on their own shot.
        if shot_id and self.isVisible() and self.session.choice.shot_id != shot_id:
            self.session.select(shot_id)
        self._example_id, self._shown = line_id, None
        self.choose(line_id)

    def _forget(self) -> None:
        self._reading = False
        self._show_lines((), was_read=False)

    def _show_lines(self, lines: Sequence[HistoryItem[T]], *, was_read: bool = True) -> None:
        ids = [line.id for line in lines]
        chosen = self._wanted if self._wanted in ids else self._shown.id if self._shown else ""
        if chosen == self._wanted:
            self._wanted = ""
        with QSignalBlocker(self.list):
            if list(lines) != list(self.lines):
                self.list.clear()
                for line in lines:
                    item = QListWidgetItem(line.state.icon, f"{line.title}\n{line.about}", self.list)
                    item.setToolTip(tooltip(f"{line.title}\n{line.state.word}"))
            self.lines = lines
            self.list.setCurrentRow(ids.index(chosen) if chosen in ids else 0)
        self._pages.setCurrentIndex(bool(lines))
        self.example.offer(not lines and was_read)
        self._show_detail()

    def _show_detail(self) -> None:
        line = self.lines[self.list.currentRow()] if self.lines else None
        if line != self._shown:
            self._shown = line
            clear(self.detail.body)
            if line and line.id == self._example_id:
                about = label(f"A worked example. {self._example.about}", wrap=True)
                self.detail.body.addWidget(frame(column(beside(NOTE, about), margins=(12, 9, 12, 9)), "card"))
            if line:
                self.fill(line.item)

    def _show_progress(self) -> None:
        notices = []
        for chore in self.work.chores:
            if chore.page == self._title:
                cancel = Offer("Cancel", partial(self.work.cancel_chore, chore), quiet=True)
                notices.append(Notice(WORKING, f"{chore.name}: {chore.message or 'starting'}", (cancel,)))
        self._progress.show_notices(notices)


class ShotChoice(QComboBox):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName("Shot")
        self.setMinimumWidth(180)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(lambda place: session.select(session.shots[place].id))
        session.view_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        shots, shot = self._session.shots, self._session.shot
        names = [each.name for each in shots]
        if names != [self.itemText(place) for place in range(self.count())]:
            self.clear()
            self.addItems(names)
        self.setCurrentIndex(shots.index(shot) if shot else -1)
