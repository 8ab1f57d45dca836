"""A dialog that makes one change to the project. If the change fails, it stays open with what was typed."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLayout, QLineEdit, QPlainTextEdit, QWidget

from core.errors import StoplineError
from core.usecases.reviewing import Workspace
from ui.state.session import Session
from ui.widgets.parts import Dialog, Growing, column, row
from ui.widgets.text import ElidedChoice, button, label

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)


def captioned(caption: str, widget: QWidget) -> QLayout:
    widget.setAccessibleName(caption)
    return column(label(caption, "caption", "faint"), widget, spacing=4)


def paragraph(placeholder: str = "", height: int = 72) -> QPlainTextEdit:
    made = QPlainTextEdit(tabChangesFocus=True, placeholderText=placeholder)
    made.setFixedHeight(height)
    return made


def choice(options: Iterable[str], chosen: str = "", *, free: bool = False) -> QComboBox:
    """Make a drop-down list. With `free`, the user can also type a value of their own."""
    made = ElidedChoice(editable=free, insertPolicy=QComboBox.InsertPolicy.NoInsert)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(14)
    made.addItems(list(options))
    made.setCurrentText(chosen)
    return made


class Form(Dialog):
    def __init__(self, parent: QWidget, session: Session, title: str, about: str, verb: str) -> None:
        super().__init__(parent, verb)
        self.setMinimumWidth(500)
        self.session = session
        self._submit: Callable[[], object] = self.accept
        self._saving = False
        self.problem = label(role="warn", wrap=True)
        self.problem.hide()
        self.save = button(verb, lambda: self._submit(), "primary")
        self.save.setDefault(True)
        self.body, self._foot = column(spacing=10), row()
        head = label(title, "heading", wrap=True), label(about, role="muted", wrap=True)
        parts = *head, 4, Growing(self.body), self.problem, 4, self._foot
        self.setLayout(column(*parts, margins=(20, 18, 20, 18)))

    def add(self, caption: str, widget: W) -> W:
        self.body.addLayout(captioned(caption, widget))
        return widget

    def add_name(self, caption: str = "Your name") -> QLineEdit:
        workspace = self.session.workspace
        return self.add(caption, QLineEdit(workspace.person if workspace else ""))

    def ask(
        self, read: Callable[[], Callable[[Workspace], T]], done: Callable[[T], object] | None = None
    ) -> None:
        """Show the form. On saving, `read` reads the fields on the UI thread and returns the change."""

        def saved(result: T) -> None:
            self._saving = False
            self.accept()
            if done:
                done(result)

        def submit() -> None:
            try:
                change = read()
            except StoplineError as error:
                self.refuse(error)
                return
            self._saving = True
            self.save.setEnabled(False)
            self.session.change(change, saved, self.refuse)

        self._submit = submit
        # The buttons join last, so that the first field has the focus and Tab reaches them last.
        self._foot.addStretch()
        self._foot.addWidget(button("Cancel", self.reject))
        self._foot.addWidget(self.save)
        self.open()

    def open(self) -> None:
        self.ensurePolished()  # Otherwise a list's rows are measured without their padding.
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            # Qt would work the height out for another width, and keep it to two thirds of a small screen.
            width = max(self.minimumWidth(), self.sizeHint().width())
            self.resize(width, self.heightForWidth(width))
        super().open()

    def refuse(self, error: StoplineError | str) -> None:
        self._saving = False
        self.save.setEnabled(True)
        self.problem.setText(str(error))
        self.problem.setVisible(bool(str(error)))
        self.fit()

    def fit(self) -> None:
        """Make room for wrapped text. Qt does not make a window taller, and would squeeze the fields."""
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def reject(self) -> None:
        # The form stays open while it is saving, so that it can show an error.
        if not self._saving:
            super().reject()
