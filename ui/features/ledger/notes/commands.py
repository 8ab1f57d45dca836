"""The commands that add people's notes: one written at a frame, or a client's feedback pasted whole."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from core.ledger import Ask, Fix, earlier_asks, read_moment, read_note
from core.task import Task
from core.usecases.ledger import add_note
from core.usecases.reviewing import Workspace
from ui.features.ledger.notes.change_fields import ChangeFields
from ui.features.ledger.notes.feedback_form import FeedbackForm
from ui.shared.forms import Form, paragraph
from ui.state.session import Session
from ui.widgets.remembered import Remembered
from ui.widgets.text import label
from ui.widgets.viewer.source import NoteRequest
from ui.widgets.wording import typed_frames


class NoteCommands:
    def __init__(self, window: QWidget, session: Session, remembered: Remembered) -> None:
        self._window, self._session, self._remembered = window, session, remembered

    def write(self, request: NoteRequest, kept: Callable[[Fix], object]) -> None:
        view = self._session.view
        if not (view and view.own and view.progress and (version := view.version)):
            return
        info = view.own.info
        title = f"Note on {view.shot.name} {version.label}"
        about = "It is a fix, open until a person closes it."
        about += " Your drawing goes with it." if request.strokes else ""
        form = Form(self._window, self._session, title, about, "Add note")
        text = form.add("Note", paragraph("What should change?", 84))
        frames = typed_frames(request.frame, request.last)
        where = None if info.kind == "still" else form.add("Frame or range", QLineEdit(frames))
        if where:
            where.setPlaceholderText("The whole film. Or 48, 48-72, 2.5s, 01:00:02:00")
        ledger = view.progress.grid.ledger
        fields, earlier = ChangeFields(form, ledger.targets), earlier_asks(ledger, version.ordinal)

        def read_the_words() -> None:
            frame = None if info.kind == "still" else request.frame
            fields.offer(read_note(Ask(text=text.toPlainText(), frame=frame), earlier))

        text.textChanged.connect(read_the_words)
        hint = "These fill in as you write, and you can change them. Going back and forth gets a stop line."
        form.body.addWidget(label(hint, "small", "faint", wrap=True))
        name = form.add_name("From")

        def read() -> Callable[[Workspace], Fix]:
            first, last = read_moment(where.text(), info) if where and where.text().strip() else (None, None)
            note = Ask(text=text.toPlainText(), frame=first, last_frame=last, strokes=request.strokes)
            note, by = note.model_copy(update=fields.chosen), name.text()
            return lambda workspace: add_note(workspace.project, version.id, note, by, Task(), as_given=True)

        form.ask(read, kept)

    def paste_feedback(self, kept: Callable[[Fix], object]) -> None:
        view = self._session.view
        if view and view.own and view.version:
            about = view.version, view.own.info, view.progress.grid.ledger.targets if view.progress else ()
            form = FeedbackForm(self._window, self._session, self._remembered, *about)
            form.ask(form.read, lambda added: kept(added[0]))
