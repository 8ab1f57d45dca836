"""The form that splits a client's pasted feedback into notes, and shows them before they are added."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from core.errors import BadInput
from core.ledger import Ask, Fix, Piece, read_moment
from core.media import MediaInfo
from core.project import Version
from core.task import Task
from core.usecases.ledger import add_notes, read_feedback
from core.usecases.reviewing import Workspace
from ui.shared.forms import Form, paragraph
from ui.state.session import Session
from ui.widgets.background import Background
from ui.widgets.looks import WARNING
from ui.widgets.text import tooltip
from ui.widgets.wording import typed_frames

_NOTE, _FRAMES, _TARGET, _WANTED = range(4)
_TYPING_MILLISECONDS = 200


class FeedbackForm(Form):
    def __init__(self, parent: QWidget, session: Session, version: Version, info: MediaInfo) -> None:
        about = (
            "It is split into notes at its times and timecodes. Untick any, or double-click to correct one."
        )
        super().__init__(parent, session, f"Feedback on {version.label}", about, "Add notes")
        self.resize(820, 620)
        self._version, self._info = version, info
        self._pieces: list[Piece] = []
        self._reading = Background(self)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self.text = self.add("Feedback", paragraph("Paste the client's words.", 140))
        self.notes = self.add("Notes", QTreeWidget())
        self.notes.setRootIsDecorated(False)
        self.notes.setHeaderLabels(["Note", "Frames", "Target", "Wanted"])
        self.notes.header().setStretchLastSection(False)
        self.notes.header().setSectionResizeMode(_NOTE, QHeaderView.ResizeMode.Stretch)
        self.notes.setColumnHidden(_FRAMES, info.kind == "still")
        self.body.setStretch(1, 1)
        self.client = self.add("From", QLineEdit(placeholderText="The client's name"))
        self.text.textChanged.connect(self._wait_for_typing)
        self._pause.timeout.connect(self._split)
        self.save.setEnabled(False)

    def read(self) -> Callable[[Workspace], list[Fix]]:
        items = [self.notes.topLevelItem(place) for place in range(len(self._pieces))]
        asks = [
            self._corrected(piece.ask, item)
            for piece, item in zip(self._pieces, items, strict=True)
            if item and item.checkState(_NOTE) == Qt.CheckState.Checked
        ]
        if not asks:
            raise BadInput("No note is ticked. Tick those to add.")
        version_id, by = self._version.id, self.client.text()
        return lambda workspace: add_notes(workspace.project, version_id, asks, by, Task())

    def _corrected(self, ask: Ask, item: QTreeWidgetItem) -> Ask:
        frames = item.text(_FRAMES).strip()
        first, last = read_moment(frames, self._info) if frames else (None, None)
        words = {"text": item.text(_NOTE), "target": item.text(_TARGET), "wanted": item.text(_WANTED)}
        return ask.model_copy(update=words | {"frame": first, "last_frame": last})

    def _wait_for_typing(self) -> None:
        self.save.setEnabled(False)
        self._pause.start()

    def _split(self) -> None:
        text, version_id = self.text.toPlainText(), self._version.id
        self._show([])
        if workspace := self.session.workspace:
            split = partial(read_feedback, workspace.project, version_id, text)
            self._reading.run(split, self._show, self.refuse, key="split")

    def _show(self, pieces: list[Piece]) -> None:
        self._pieces = pieces
        self.notes.clear()
        for piece in pieces:
            ask = piece.ask
            frames = typed_frames(ask.frame, ask.last_frame)
            item = QTreeWidgetItem(self.notes, [ask.text, frames, ask.target, ask.wanted])
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setCheckState(_NOTE, Qt.CheckState.Unchecked if piece.courtesy else Qt.CheckState.Checked)
            item.setToolTip(_NOTE, tooltip(ask.text))
            if piece.problem:
                item.setIcon(_FRAMES, WARNING.icon)
                item.setToolTip(_FRAMES, tooltip(piece.problem))
        self.refuse(next((piece.problem for piece in pieces if piece.problem), ""))
        self.save.setEnabled(bool(pieces))
