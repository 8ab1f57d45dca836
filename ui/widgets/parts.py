"""Small parts that the panels share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from ui.widgets.looks import StateLook
from ui.widgets.text import button, label, tooltip
from ui.widgets.theme import colours, set_role

# In `row` and `column`, None is a stretch and a number is a gap.
LayoutPart = QWidget | QLayout | int | None
Margins = tuple[int, int, int, int]


def row(*parts: LayoutPart, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(*parts: LayoutPart, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def _filled(layout: QBoxLayout, parts: Sequence[LayoutPart], spacing: int, margins: Margins) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def frame(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setLayout(layout)
    set_role(made, role)
    return made


def splitter(name: str, orientation: Qt.Orientation, *panes: QWidget) -> QSplitter:
    """Its sizes are remembered under `name`."""
    made = QSplitter(orientation, childrenCollapsible=False)
    made.setObjectName(name)
    for pane in panes:
        made.addWidget(pane)
    return made


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def tint(widget: QWidget, colour: str) -> None:
    palette = widget.palette()
    palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
    widget.setPalette(palette)


class Dialog(QDialog):
    """A dialog that is deleted when it closes."""

    def __init__(self, parent: QWidget | None, title: str, size: tuple[int, int] | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        if size:
            self.resize(*size)


class Scroller(QScrollArea):
    """A column that scrolls up and down only."""

    def __init__(self, spacing: int = 8, margins: Margins = (14, 10, 14, 10)) -> None:
        super().__init__()
        self.body = column(spacing=spacing, margins=margins)
        self.setWidget(frame(column(self.body, None, spacing=0)))
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # One long word must not push the other rows out of sight.
        if inner := self.widget():
            inner.setMinimumWidth(1)


class Glyph(QWidget):
    """An icon, painted afresh for whichever screen it is on."""

    def __init__(self, state: StateLook | None = None, size: int = 16) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.set_state(state)

    def set_state(self, state: StateLook | None) -> None:
        self.state = state
        self.setAccessibleName(state.word if state else "")
        self.setToolTip(tooltip(self.accessibleName()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            (self.state.icon if self.state else QIcon()).paint(painter, self.rect())


def beside(state: StateLook, *parts: LayoutPart, spacing: int = 2) -> QBoxLayout:
    """An icon, level with the first of the lines beside it."""
    made = row(column(1, Glyph(state), None, spacing=0), spacing=8)
    made.addLayout(column(*parts, spacing=spacing), 1)
    return made


@dataclass(frozen=True)
class Offer:
    text: str
    run: Callable[[], object] = field(compare=False)
    quiet: bool = False  # a way out, not the next step


@dataclass(frozen=True)
class Notice:
    """Something to know about, and what can be done about it."""

    state: StateLook
    text: str
    offers: tuple[Offer, ...] = ()


class Notices(QFrame):
    """A strip for each notice."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: tuple[Notice, ...] = ()
        self._strips = column(spacing=0)
        self.setLayout(self._strips)

    def show_notices(self, notices: Sequence[Notice]) -> None:
        same = tuple(notices) == self.shown
        self.shown = tuple(notices)
        if same:
            return
        clear(self._strips)
        for index, notice in enumerate(notices):
            strip = row(Glyph(notice.state), margins=(12, 6, 10, 6))
            words = label(notice.text, wrap=True)
            words.setMinimumWidth(1)
            words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            strip.addWidget(words, 1)
            for place, offer in enumerate(notice.offers):
                strip.addWidget(button(offer.text, self._runner(index, place), "flat" if offer.quiet else ""))
            self._strips.addWidget(frame(strip, "notice"))

    def _runner(self, index: int, place: int) -> Callable[[], object]:
        # Looked up at the click: an equal notice may by then be about another version.
        return lambda: self.shown[index].offers[place].run()


class EmptyView(QFrame):
    """Says what to do next where there is nothing to show."""

    def __init__(self, icon_name: str = "", title: str = "", text: str = "", *offers: Offer) -> None:
        super().__init__()
        self._glyph = Glyph(size=32)
        self.title = label(style="heading", wrap=True)
        self.text = label(role="muted", wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        for words in (self.title, self.text):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
            words.setMinimumWidth(1)
        self._offers: Sequence[Offer] = ()
        self._buttons = row()
        self.body = column(row(None, self._glyph, None), self.title, self.text, spacing=6)
        self.setLayout(
            column(None, self.body, 4, row(None, self._buttons, None), None, margins=(24, 8, 24, 8))
        )
        self.say(StateLook("", icon_name, colours.FAINT) if icon_name else None, title, text, *offers)

    def say(self, state: StateLook | None, title: str, text: str, *offers: Offer) -> None:
        self._glyph.set_state(state)
        self._glyph.setVisible(state is not None)
        self.title.setText(title)
        self.title.setVisible(bool(title))
        self.text.setText(text)
        same, self._offers = offers == self._offers, offers
        if not same:
            clear(self._buttons)
            for place, offer in enumerate(offers):
                self._buttons.addWidget(
                    button(offer.text, self._runner(place), "" if place or offer.quiet else "primary")
                )

    def _runner(self, place: int) -> Callable[[], object]:
        return lambda: self._offers[place].run()
