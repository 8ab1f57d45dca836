"""The form for an approval, which also says what has become of the version's original."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from core.errors import StoplineError
from core.ledger import OriginalReplaced
from core.usecases.originals import FileState
from ui.shared.forms import Form
from ui.state.session import Session
from ui.widgets.text import label

_REPLACED = "The original has been replaced since it was judged. The file on disk is not this version."
_WARNINGS: dict[FileState, str] = {
    "ok": "",
    "missing": "The original cannot be found, so it cannot be checked. The record will say so.",
    "overwritten": _REPLACED,
    "being written": "The original is being written again, and may no longer be this version.",
}


class ApprovalForm(Form):
    def __init__(self, parent: QWidget, session: Session, title: str, about: str, verb: str) -> None:
        super().__init__(parent, session, title, about, verb)
        self.original = label(role="warn", wrap=True)
        self.accepts = QCheckBox("Sign off the version as it was judged")

    def show_original(self, state: FileState, *, must_accept: bool) -> None:
        self.body.addWidget(self.original)
        self.body.addWidget(self.accepts)
        self.original.setText(_WARNINGS[state])
        self.original.setVisible(state != "ok")
        self.accepts.setVisible(must_accept and state == "overwritten")

    def open(self) -> None:
        super().open()
        # Qt would start on the button, which any Enter presses, even the one that has just added a note.
        fields = (each for each in self.findChildren(QWidget) if isinstance(each, QLineEdit | QPlainTextEdit))
        next(each for each in fields if not each.isReadOnly()).setFocus()

    def refuse(self, error: StoplineError | str) -> None:
        if isinstance(error, OriginalReplaced):
            # It may have been replaced while the form was open.
            self.original.setText(_REPLACED)
            self.original.show()
            self.accepts.show()
            error = "To sign it off even so, tick the box. Or add the new file as a version."
        super().refuse(error)
