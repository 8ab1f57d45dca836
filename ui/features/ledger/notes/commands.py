"""The command that adds a client's feedback, pasted whole."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.ledger import Fix
from ui.features.ledger.notes.feedback_form import FeedbackForm
from ui.state.session import Session
from ui.widgets.remembered import Remembered


class NoteCommands:
    def __init__(self, window: QWidget, session: Session, remembered: Remembered) -> None:
        self._window, self._session, self._remembered = window, session, remembered

    def paste_feedback(self, kept: Callable[[Fix], object]) -> None:
        view = self._session.view
        if view and view.own and view.version:
            about = view.version, view.own.info, view.progress.grid.ledger.targets if view.progress else ()
            form = FeedbackForm(self._window, self._session, self._remembered, *about)
            form.ask(form.read, lambda added: kept(added[0]))
