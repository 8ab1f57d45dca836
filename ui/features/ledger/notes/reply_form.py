"""The form that shows what a client's reply holds, before it is taken in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QTreeWidgetItem, QWidget

from core.errors import StoplineError
from core.task import Task
from core.usecases.replies import ArrivedReply, ReplyOutcome, preview_reply, read_reply, take_in_reply
from core.usecases.reviewing import Workspace
from ui.features.ledger.notes.note_table import NoteTable, on_one_line
from ui.shared.forms import Form, captioned
from ui.state.session import Session
from ui.widgets.background import Background
from ui.widgets.looks import WARNING
from ui.widgets.parts import frame
from ui.widgets.text import label, tooltip
from ui.widgets.theme import colours
from ui.widgets.wording import dotted, typed_frames

_TYPING_MILLISECONDS = 300
_MOST_NOTICES = 6
_UNNAMED = "The client"


class ReplyForm(Form):
    def __init__(self, parent: QWidget, session: Session, source: str | Path) -> None:
        about = (
            "Each note goes on its own shot, version and frame. Nothing that is already there is added again."
        )
        super().__init__(parent, session, "A client's reply", about, "Take it in")
        self.resize(900, 600)
        self._source, self._reading = source, Background(self)
        self.summary = label("Reading…", wrap=True)
        self.notes = NoteTable(["Note", "Frames", "What happens"])
        self.notes.setAccessibleName("Notes")
        self.notes.setColumnWidth(1, 90)
        self.notes.setColumnWidth(2, 300)
        self._notices = label("", "small", "muted", wrap=True)
        self.client = QLineEdit(placeholderText="The reply has no name. Say whose it is.")
        self._naming = frame(captioned("From", self.client))
        for part in (self.summary, self.notes, self._notices, self._naming):
            self.body.addWidget(part, int(part is self.notes))
        self._naming.hide()
        self._notices.hide()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self.client.textChanged.connect(lambda: self._pause.start())
        self._pause.timeout.connect(self._preview)
        self.save.setEnabled(False)
        self._preview()

    def read(self) -> Callable[[Workspace], ReplyOutcome]:
        reply, name = self._reply, self.client.text()
        return lambda space: take_in_reply(space.project, reply, space.person, Task(), name)

    def _preview(self) -> None:
        def look(space: Workspace, name: str) -> tuple[ArrivedReply, ReplyOutcome]:
            reply = read_reply(self._source)
            return reply, preview_reply(space.project, reply, space.person, name)

        if workspace := self.session.workspace:
            name = self.client.text().strip() or _UNNAMED
            self._reading.run(partial(look, workspace, name), self._show, self._show_failure, key="preview")

    def _show(self, previewed: tuple[ArrivedReply, ReplyOutcome]) -> None:
        self._reply, outcome = previewed
        self.summary.setText(outcome.summary)
        self.notes.clear()
        if outcome.unplaced:
            self.notes.add_heading("Not placed").setIcon(0, WARNING.icon)
        for unplaced in outcome.unplaced:
            self._add_row(f"{unplaced.shot}: {unplaced.text}", "", unplaced.reason)
        for version in outcome.versions:
            self.notes.add_heading(dotted(f"{version.shot} {version.label}", version.decision_words))
            for note in version.notes:
                row = self._add_row(note.words, typed_frames(note.frame, note.last_frame), note.effect)
                for column in range(3) if note.change == "unchanged" else ():
                    row.setForeground(column, QColor(colours.FAINT))
        shown, others = outcome.notices[:_MOST_NOTICES], outcome.notices[_MOST_NOTICES:]
        self._notices.setText("\n".join([*shown, *[f"Point here for {len(others)} more."] * bool(others)]))
        self._notices.setToolTip(tooltip("\n".join(others)))
        self._notices.setVisible(bool(outcome.notices))
        self._naming.setVisible(outcome.is_unnamed)
        self.refuse("")
        self.save.setEnabled(outcome.has_news)

    def _add_row(self, *cells: str) -> QTreeWidgetItem:
        row = QTreeWidgetItem(self.notes, list(map(on_one_line, cells)))
        for column, cell in enumerate(cells):
            row.setToolTip(column, tooltip(cell))
        return row

    def _show_failure(self, error: StoplineError) -> None:
        self.summary.setText("It cannot be read, and nothing has been changed.")
        self.notes.hide()
        self.refuse(error)
        self.save.setEnabled(False)
        self.resize(self.width(), self.heightForWidth(self.width()))
