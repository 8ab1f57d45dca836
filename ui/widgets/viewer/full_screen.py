"""Full screen, with only the picture.

It covers the window and hides nothing in it, so every key goes on working and no pane has to be put back.
"""

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QHBoxLayout, QLayout, QSplitter, QVBoxLayout, QWidget

from ui.widgets.parts import column, frame
from ui.widgets.theme import set_role
from ui.widgets.viewer.display.canvas import Canvas

_CURSOR_REST_MS = 1500
_BESIDE_WIDTH = 400


class _Loan:
    """A widget that has been moved to the full screen. A hidden stand-in keeps its place."""

    def __init__(self, widget: QWidget, to: QBoxLayout, stretch: int = 0) -> None:
        self.widget, self._stand_in = widget, QWidget()
        is_hidden = widget.isHidden()
        _replace(widget, self._stand_in)
        self._stand_in.hide()
        to.insertWidget(0, widget, stretch)
        widget.setHidden(is_hidden)

    def give_back(self) -> None:
        is_hidden = self.widget.isHidden()
        _replace(self._stand_in, self.widget)
        self.widget.setHidden(is_hidden)
        self._stand_in.deleteLater()


def _replace(old: QWidget, new: QWidget) -> None:
    parent = old.parentWidget()
    if isinstance(parent, QSplitter):
        parent.replaceWidget(parent.indexOf(old), new)
    elif parent and (layout := parent.layout()):
        layout.replaceWidget(old, new)


def _hold_to_its_panes(window: QWidget, is_held: bool) -> None:
    """Covered panes must not set a least size. On a small screen, growing to it would end full screen."""
    if layout := window.layout():
        rules = QLayout.SizeConstraint
        layout.setSizeConstraint(rules.SetDefaultConstraint if is_held else rules.SetNoConstraint)
        window.setMinimumSize(0, 0)


class FullScreen(QWidget):
    toggled = Signal()

    def __init__(self, viewer: QWidget, canvas: Canvas) -> None:
        super().__init__(viewer)
        self._viewer, self._canvas = viewer, canvas
        self._picture: _Loan | None = None
        self._typed_in: _Loan | None = None
        self._kept: dict[QWidget, QBoxLayout] = {}
        self._is_moving = False  # Moving a widget takes its focus away for a moment.
        self._state_before = Qt.WindowState.WindowNoState
        self._place_before = QRect()
        self._middle, self._below, self._beside = QVBoxLayout(), QVBoxLayout(), column(None)
        self._panel = frame(self._beside)
        set_role(self._panel, "bar")
        self._panel.setFixedWidth(_BESIDE_WIDTH)
        across = QHBoxLayout(self)
        across.setContentsMargins(0, 0, 0, 0)
        across.setSpacing(0)
        across.addLayout(self._middle, 1)
        across.addWidget(self._panel)
        self._middle.addLayout(self._below)
        self._cursor_rest = QTimer(self, singleShot=True, interval=_CURSOR_REST_MS)
        self._cursor_rest.timeout.connect(self._hide_cursor)
        self._tidying = QTimer(self, singleShot=True, interval=0)
        self._tidying.timeout.connect(self._give_back_if_done)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._panel.hide()
        self.hide()
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    @property
    def is_on(self) -> bool:
        return self._picture is not None

    def keep_while_typing(self, widget: QWidget, *, below: bool = False) -> None:
        """Show this widget beside the picture, or below it, whenever the keyboard's focus is in it."""
        self._kept[widget] = self._below if below else self._beside

    def toggle(self) -> None:
        if self.is_on:
            self.leave()
        else:
            self.enter()

    def enter(self) -> None:
        if self.is_on:
            return
        window, focused = self._viewer.window(), QApplication.focusWidget()
        self.setParent(window)
        self._picture = _Loan(self._canvas, self._middle, 1)
        self._state_before = window.windowState() & ~Qt.WindowState.WindowFullScreen
        self._place_before = window.normalGeometry()
        _hold_to_its_panes(window, False)
        window.setWindowState(self._state_before | Qt.WindowState.WindowFullScreen)
        self.setGeometry(window.rect())
        self.show()
        self.raise_()
        for watched in (window, self._canvas):
            watched.installEventFilter(self)
        self._canvas.set_bare(True)
        self._canvas.setFocus()
        if focused and (self._keeper_of(focused) or self._canvas.isAncestorOf(focused)):
            focused.setFocus()
        self._hide_cursor()
        self.toggled.emit()

    def leave(self) -> None:
        if not (picture := self._picture):
            return
        window, focused = self.window(), QApplication.focusWidget()
        self._picture = None
        self._cursor_rest.stop()
        for watched in (window, self._canvas):
            watched.removeEventFilter(self)
        self._give_back()
        picture.give_back()
        self.hide()
        self.setParent(self._viewer)
        self._canvas.set_bare(False)
        self._canvas.unsetCursor()
        window.setWindowState(self._state_before)
        if self._state_before == Qt.WindowState.WindowNoState and self._place_before.isValid():
            window.setGeometry(self._place_before)  # Not every desktop puts it back by itself.
        _hold_to_its_panes(window, True)
        (focused if focused and focused.isVisible() else self._canvas).setFocus()
        self.toggled.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if watched is self._canvas and isinstance(event, QMouseEvent):
            if self._canvas.cursor().shape() == Qt.CursorShape.BlankCursor:
                self._canvas.unsetCursor()
            self._cursor_rest.start()
        elif kind == QEvent.Type.HideToParent:
            self._tidying.start()
        elif kind == QEvent.Type.Resize and watched is self.window():
            self.setGeometry(self.window().rect())
        elif kind == QEvent.Type.WindowStateChange and not self.window().isFullScreen():
            self._state_before = self.window().windowState()  # The desktop has ended full screen.
            self.leave()
        return False

    def event(self, event: QEvent) -> bool:
        # While the picture has the focus, Escape is not given to a shortcut of something that is covered.
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_escape and event.type() == QEvent.Type.ShortcutOverride and self._canvas.hasFocus():
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self._canvas.hasFocus():
            self.leave()
        else:
            self._canvas.setFocus()

    def _keeper_of(self, focused: QWidget) -> QWidget | None:
        return next((each for each in self._kept if each.isAncestorOf(focused)), None)

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        if self._is_moving or not (self.is_on and focused and focused.window() is self.window()):
            return
        if self.isAncestorOf(focused):
            self._tidying.start()
        elif kept := self._keeper_of(focused):
            self._is_moving = True
            self._give_back()
            self._panel.setVisible(self._kept[kept] is self._beside)
            self._typed_in = _Loan(kept, self._kept[kept])
            kept.installEventFilter(self)
            focused.setFocus()
            self._is_moving = False
        else:
            self._canvas.setFocus()  # Something that is covered would swallow keys unseen.

    def _give_back_if_done(self) -> None:
        """Put the kept widget away, unless the picture would move under a person who is drawing on it."""
        if self._typed_in:
            kept, focused = self._typed_in.widget, self.window().focusWidget()
            is_in_use = self._canvas.sketch.active or (focused and kept.isAncestorOf(focused))
            if kept.isHidden() or not is_in_use:
                self._give_back()

    def _give_back(self) -> None:
        loan, self._typed_in = self._typed_in, None
        if loan:
            loan.widget.removeEventFilter(self)
            loan.give_back()
            self._panel.hide()

    def _hide_cursor(self) -> None:
        if not self._canvas.sketch.active:
            self._canvas.setCursor(Qt.CursorShape.BlankCursor)
