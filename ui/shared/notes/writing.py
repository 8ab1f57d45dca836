"""A panel in which a person types, and which keeps its keys from the window's shortcuts."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame

SUBMIT_KEY = QKeySequence("Ctrl+Return").toString(QKeySequence.SequenceFormat.NativeText)


def submits(event: QEvent) -> bool:
    """Return whether this is Ctrl with either Enter key."""
    return (
        isinstance(event, QKeyEvent)
        and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        and bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    )


class WritingPanel(QFrame):
    """Ctrl+Enter calls `submit` and Esc calls `cancel`, whichever of its parts has the focus."""

    def submit(self) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # Otherwise a letter that is typed while a tick box has the focus could approve the shot.
            is_typing = event.text() and not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
            if is_typing or submits(event) or event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if submits(event):
            self.submit()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancel()
        elif not event.text():
            super().keyPressEvent(event)
