"""The form that splits a client's feedback into notes, and shows them before they are added."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from core.errors import BadInput, StoplineError
from core.ledger import FEEDBACK_SUFFIXES, Feedback, Fix, check_length
from core.media import MediaInfo
from core.project import Version
from core.task import Task
from core.usecases.ledger import add_feedback, feedback_reader, read_again_by_model, read_feedback
from core.usecases.reviewing import Workspace
from ui.features.ledger.notes.preview import NotePreview
from ui.shared.forms import Form
from ui.state.session import Session
from ui.widgets.background import Background
from ui.widgets.mime import local_files
from ui.widgets.parts import row
from ui.widgets.prompts import Chooser, file_kinds
from ui.widgets.remembered import Remembered
from ui.widgets.text import button, label

_TYPING_MILLISECONDS = 200
_SETTLING_MILLISECONDS = 800  # A model is not asked while someone may still be typing.
_NOTHING = Feedback(pieces=())


class _FeedbackBox(QPlainTextEdit):
    """A box that passes on a pasted or dropped file, and refuses too much text before laying it out."""

    file_given = Signal(Path)
    refused = Signal(str)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := local_files(source):
            self.file_given.emit(files[0])
            return
        try:
            check_length(len(source.text()))
        except BadInput as error:
            self.refused.emit(str(error))
        else:
            super().insertFromMimeData(source)


class FeedbackForm(Form):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        remembered: Remembered,
        version: Version,
        info: MediaInfo,
        targets: Sequence[str],
    ) -> None:
        about = "Check how each note was read. Untick any, or double-click a cell to correct it."
        super().__init__(parent, session, f"Feedback on {version.label}", about, "Add notes")
        self.resize(1080, 660)
        self.setAcceptDrops(True)
        self._version, self._feedback = version, _NOTHING
        self._model = feedback_reader(session.workspace) if session.workspace else None
        self._reading, self._asking = Background(self), Background(self)
        self._question: Task | None = None
        self._settled = QTimer(self, singleShot=True, interval=_SETTLING_MILLISECONDS)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        hint = "Paste the client's words, or drop a comment table or a marker list here."
        self.text = self.add("Feedback", _FeedbackBox(tabChangesFocus=True, placeholderText=hint))
        self.text.setFixedHeight(100)
        self._file_name = label(role="muted")
        chooser, kinds = Chooser(self, remembered), file_kinds("Feedback", FEEDBACK_SUFFIXES)
        choose = button("Open a file…", lambda: chooser.file("Open feedback", kinds, self._open_file))
        self._asked = label(role="muted")
        host = self._model.leaves_for if self._model else None
        self._send = button(f"Send the notes to {host} to be read", partial(self._ask_model, agreed=True))
        self.body.addLayout(row(choose, self._file_name, None, self._asked, self._send))
        self.notes = self.add("Notes", NotePreview(info, targets))
        self.body.setStretch(2, 1)
        self._notices = label("", "small", "muted", wrap=True)
        self.body.addWidget(self._notices)
        self.client = self.add("From", QLineEdit(placeholderText="The client's name"))
        self.text.textChanged.connect(self._wait_for_typing)
        self.text.file_given.connect(self._open_file)
        self.text.refused.connect(self._show_problem)
        self._pause.timeout.connect(lambda: self._split(self.text.toPlainText()))
        self._settled.timeout.connect(partial(self._ask_model, agreed=False))
        self.finished.connect(self._stop_asking)
        self._show(_NOTHING)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(local_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        if files := local_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self._open_file(files[0])

    def read(self) -> Callable[[Workspace], list[Fix]]:
        pieces = self.notes.ticked()
        if not pieces:
            raise BadInput("No note is ticked. Tick those to add.")
        version_id, by = self._version.id, self.client.text()
        return lambda workspace: add_feedback(workspace.project, version_id, pieces, by, Task())

    def _wait_for_typing(self) -> None:
        self.save.setEnabled(False)
        self._stop_asking()
        self._pause.start()

    def _open_file(self, path: Path) -> None:
        self.text.clear()
        self._pause.stop()
        self._split(path)

    def _split(self, source: str | Path) -> None:
        self._file_name.setText(source.name if isinstance(source, Path) else "")
        self._show(_NOTHING)
        if workspace := self.session.workspace:
            split = partial(read_feedback, workspace.project, self._version.id, source)
            self._reading.run(split, self._show, self._show_problem, key="split")

    def _show(self, feedback: Feedback) -> None:
        self._stop_asking()
        self._feedback = feedback
        self.notes.show_pieces(feedback.pieces)
        self._show_notices(feedback)
        self._show_problem(next((piece.problem for piece in feedback.asked if piece.problem), ""))
        # A model on this machine reads the notes by itself. One elsewhere waits for the button.
        if self._model and feedback.asked and self._model.leaves_for:
            self._send.show()
        elif self._model and feedback.asked:
            self._settled.start()

    def _ask_model(self, *, agreed: bool) -> None:
        if (workspace := self.session.workspace) and self._model:
            self._stop_asking()
            self._asked.setText(f"{self._model.label} is reading the notes…")
            given = workspace, self._version.id, self._feedback, self._model
            ask = partial(read_again_by_model, *given, agreed=agreed)
            self._question = self._asking.run_task(ask, self._show_readings, self._show_failure)

    def _stop_asking(self) -> None:
        self._settled.stop()
        self._send.hide()
        self._asked.clear()
        if self._question:
            self._question.cancel.set()

    def _show_readings(self, feedback: Feedback) -> None:
        self._asked.clear()
        self.notes.show_readings(feedback.pieces)
        self._show_notices(feedback)

    def _show_failure(self, error: StoplineError) -> None:
        self._asked.clear()
        self._show_problem(error)

    def _show_notices(self, feedback: Feedback) -> None:
        self._notices.setText(" ".join(feedback.notices))
        self._notices.setVisible(bool(feedback.notices))

    def _show_problem(self, problem: StoplineError | str) -> None:
        self.refuse(problem)
        self.save.setEnabled(bool(self._feedback.pieces))
