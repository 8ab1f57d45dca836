"""What the note form and the reply box share: words, pictures, who will see them, and the keys."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QFrame, QPlainTextEdit, QToolButton

from ui.shared.notes.looks import small_link, wrapped
from ui.shared.notes.pictures import OfferedPicture, choose_pictures, name_of_picture, pictures_in
from ui.widgets.looks import StateLook
from ui.widgets.parts import Glyph, Growing, clear, column, frame, row
from ui.widgets.text import ElidedLabel
from ui.widgets.theme import icon, set_role

SUBMIT_KEY = QKeySequence("Ctrl+Return").toString(QKeySequence.SequenceFormat.NativeText)
_PICTURE = StateLook("Picture", "image-outline")


def submits(event: QEvent) -> bool:
    """Return whether this is Ctrl with either Enter key."""
    return (
        isinstance(event, QKeyEvent)
        and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        and bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    )


def tool(name: str, icon_name: str) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(icon_name))
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


class _Words(QPlainTextEdit):
    pictures_given = Signal(list)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if pictures := pictures_in(source):
            self.pictures_given.emit(pictures)
        else:
            super().insertFromMimeData(source)


class WritingPanel(QFrame):
    """Ctrl+Enter calls `submit` and Esc calls `cancel`, whichever of its parts has the focus."""

    pictures_changed = Signal()

    def __init__(self, name: str, placeholder: str, height: int) -> None:
        super().__init__()
        self.pictures: list[OfferedPicture] = []
        self.words = _Words(tabChangesFocus=True, placeholderText=placeholder)
        self.words.setAccessibleName(name)
        self.words.setFixedHeight(height)
        self.words.setAcceptDrops(False)  # The panel takes drops, always as a copy.
        self.words.pictures_given.connect(self.add_pictures)
        self.picture_names = column(spacing=2)
        self.attach = tool("Attach a picture. You can also drop or paste one.", "paperclip")
        self.attach.clicked.connect(self.ask_for_pictures)
        self.share = QCheckBox("Share with the client")
        # A click leaves the cursor in the words.
        self.share.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.share.toggled.connect(self._mark_shared)
        self.problem = wrapped("", "small", "warn")
        self.problem.hide()
        self.setAcceptDrops(True)

    @property
    def is_blank(self) -> bool:
        return not (self.words.toPlainText().strip() or self.pictures)

    def submit(self) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        raise NotImplementedError

    def ask_for_pictures(self) -> None:
        choose_pictures(self, self.add_pictures)

    def add_pictures(self, pictures: Sequence[OfferedPicture]) -> None:
        self.set_pictures([*self.pictures, *pictures])

    def set_pictures(self, pictures: Sequence[OfferedPicture]) -> None:
        self.pictures = list(pictures)
        clear(self.picture_names)
        for place, picture in enumerate(pictures):
            name = ElidedLabel(name_of_picture(picture), "small", "muted", is_name=True)
            remove = small_link("Remove", partial(self._remove_picture, place))
            self.picture_names.addWidget(frame(row(Glyph(_PICTURE), Growing(name), remove, spacing=6)))
        self.pictures_changed.emit()

    def show_problem(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))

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

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if pictures_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        # After a move, the program that the picture came from would delete it.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.add_pictures(pictures_in(event.mimeData()))

    def _remove_picture(self, place: int) -> None:
        self.words.setFocus()
        self.set_pictures(self.pictures[:place] + self.pictures[place + 1 :])

    def _mark_shared(self, shared: bool) -> None:
        set_role(self.words, "seen" if shared else "")
