"""The form for a new note. It is docked beside the picture, so a person can look and draw as they write."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QLineEdit, QRadioButton

from core.errors import BadInput, StoplineError
from core.ledger import (
    Ask,
    Fix,
    Ledger,
    NoteAudience,
    ShotComment,
    earlier_asks,
    is_a_request,
    read_moment,
    read_note,
)
from core.media import MediaInfo
from core.project import Version
from core.task import Task
from core.usecases.conversation import write_note
from core.usecases.ledger import ledger_grid
from core.usecases.originals import media_info
from core.usecases.reviewing import Workspace
from ui.shared.forms import captioned
from ui.shared.notes.change_fields import ChangeFields
from ui.shared.notes.looks import frames_between, place_in_words, small_link, wrapped
from ui.shared.notes.pictures import name_of_picture, read_pictures
from ui.shared.notes.place import DraftPlace
from ui.shared.notes.writing import SUBMIT_KEY, WritingPanel, submits, tool
from ui.state.session import Session
from ui.widgets.parts import Growing, column, frame, row
from ui.widgets.text import breakable, button, label, literal
from ui.widgets.theme import colours, icon, set_role
from ui.widgets.viewer.source import NoteRequest
from ui.widgets.viewer.viewer import Viewer
from ui.widgets.wording import typed_frames


class NoteForm(WritingPanel):
    """It is hidden until `write` is called, and hides itself again when it is submitted or cancelled."""

    closed = Signal()
    added = Signal(object, Version)  # The new fix or comment, and the version that it is on.

    def __init__(self, session: Session, viewer: Viewer, on_screen: Callable[[], Version | None]) -> None:
        """`on_screen` returns the version that the viewer is showing."""
        super().__init__("Note", "What should change? Or just say something.", 64)
        self._session, self._viewer, self._on_screen = session, viewer, on_screen
        self._place: DraftPlace | None = None
        self._info: MediaInfo | None = None
        self._earlier: list[Fix] = []
        self._saving = self._kind_was_chosen = False
        self.title = wrapped("", "strong")
        self.frames = QLineEdit(placeholderText="The whole film")
        self.frames.setAccessibleName("Frame or range")
        self.frames.setToolTip("A frame, a range or a time, such as 48, 48-72, 2.5s or 01:00:02:00")
        self.frames.setFixedWidth(112)
        self._at = frame(row(label("Frame", "small", "faint"), self.frames, spacing=6))
        self.take = small_link("", self._take_the_screen)
        self.take.setMinimumWidth(1)
        self.fix, self.comment = QRadioButton("Fix"), QRadioButton("Comment")
        self.fix.setToolTip("It asks for a change, and stays open until a person closes it.")
        self.comment.setToolTip("It asks for nothing, so it holds nothing back.")
        for kind in (self.fix, self.comment):
            kind.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.draw = tool("Draw on the picture", "pencil-outline")
        self.draw.setCheckable(True)
        self._seen = wrapped("The client will see this note, with its drawing and pictures.", "small", "seen")
        self.fields, self.name = ChangeFields(), QLineEdit()
        self._more = frame(column(self.fields, captioned("From", self.name), spacing=6))
        self._fold = small_link("", self._toggle_more)
        self._fold.setMinimumWidth(1)
        self.save = button("Add note", self.submit, "primary")
        self.save.setToolTip(SUBMIT_KEY)
        head = row(Growing(self.title), self._at)
        kinds = row(self.fix, self.comment, None, self.share, spacing=12)
        foot = row(self.draw, self.attach, None, button("Cancel", self.cancel, "flat"), self.save, spacing=4)
        parts = head, self.take, self.words, self.picture_names, kinds, self._seen, self._fold, self._more
        self.setLayout(column(*parts, self.problem, foot, spacing=6, margins=(14, 8, 10, 8)))
        self._seen.hide()
        set_role(self, "notice")
        self.hide()
        self.words.textChanged.connect(self._read_the_words)
        self.share.toggled.connect(self._seen.setVisible)
        self.fix.clicked.connect(self._choose_kind)
        self.comment.clicked.connect(self._choose_kind)
        self.draw.clicked.connect(lambda on: viewer.draw(viewer.sketch.tool if on else None))
        self.frames.textChanged.connect(self._read_the_frames)
        viewer.sketch.changed.connect(self._offer_the_screen)
        viewer.drawing_changed.connect(self._follow_drawing)
        viewer.full_screen.keep_while_typing(self)
        session.opened.connect(self._close_if_blank)

    def write(self, version: Version, request: NoteRequest) -> None:
        """Open the form for a note at the viewer's request. A note that has been begun stays where it is."""
        if self._place is None:
            self.name.setText(self._session.workspace.person if self._session.workspace else "")
            self._more.hide()
            self._refuse("")
        if self._place is None or (self.is_blank and not self._saving):
            self._move_to(version, request)
        self.show()
        self.words.setFocus()

    def submit(self) -> None:
        if self._saving or not (place := self._place):
            return
        version, by, typed = place.version, self.name.text(), self.frames.text().strip()
        words = self.words.toPlainText().strip() or ", ".join(map(name_of_picture, self.pictures))
        # Until the ledger has been read, the fields hold no reading of the words.
        is_read = self._info is not None
        change = self.fields.chosen if is_read else self.fields.edited
        note = Ask(text=words, strokes=place.strokes).model_copy(
            update=change if self.fix.isChecked() else {}
        )
        as_fix, pictures = self.fix.isChecked(), tuple(self.pictures)
        audience: NoteAudience = "shared" if self.share.isChecked() else "internal"

        def add(workspace: Workspace) -> Fix | ShotComment:
            project = workspace.project
            first, last = read_moment(typed, media_info(project, version.media)) if typed else (None, None)
            placed = note.model_copy(update={"frame": first, "last_frame": last})
            return write_note(
                project,
                version.id,
                placed,
                by,
                Task(),
                as_fix=as_fix,
                as_given=is_read,
                audience=audience,
                pictures=read_pictures(project, pictures),
            )

        def added(kept: Fix | ShotComment) -> None:
            self._set_saving(False)
            self._close()
            self.words.clear()
            self._viewer.clear_drawing(note.strokes)
            self.added.emit(kept, version)

        if self._session.has_project():
            self._set_saving(True)
            self._session.change(add, added, self._refuse)

    def cancel(self) -> None:
        if not self._saving:
            self._close()
            # Unlike clearing the field, this lets Undo bring the words back.
            cursor = self.words.textCursor()
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.removeSelectedText()

    def showEvent(self, event: QShowEvent) -> None:
        self.window().installEventFilter(self)

    def hideEvent(self, event: QHideEvent) -> None:
        self.window().removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take the form's keys while the focus is elsewhere in the window, as it is after a click there."""
        if not isinstance(event, QKeyEvent):
            return False
        is_press = event.type() == QEvent.Type.KeyPress
        if not (submits(event) or (is_press and event.key() == Qt.Key.Key_Escape and self.is_blank)):
            return False
        event.accept()
        if is_press:
            self.keyPressEvent(event)
        return True

    def _move_to(self, version: Version, request: NoteRequest) -> None:
        self._place = place = DraftPlace(version, request, self._viewer.sketch.strokes)
        self._info, shot = None, self._session.shot_with(version.shot_id)
        self.title.setText(f"Note on {breakable(shot.name) if shot else ''} {version.label}")
        self.frames.setText(typed_frames(request.frame, request.last))
        self._at.setVisible(version.media.kind != "still")
        self._offer_the_screen()
        self._read_the_words()

        def arrived(read: tuple[MediaInfo, Ledger]) -> None:
            if self._place is place:
                self._info, self._earlier = read[0], earlier_asks(read[1], version.ordinal)
                self.fields.set_targets(read[1].targets)
                self._read_the_words()

        if workspace := self._session.workspace:
            project = workspace.project
            self._session.threads.reading.run(
                lambda: (media_info(project, version.media), ledger_grid(project, version.shot_id).ledger),
                arrived,
                self._refuse,
            )

    def _take_the_screen(self) -> None:
        self._viewer.face_a()
        if version := self._on_screen():
            self._move_to(version, self._viewer.sketch.request())
            self.words.setFocus()

    def _offer_the_screen(self) -> None:
        """Offer to move the note, if the viewer is showing another version or another frame."""
        if not (place := self._place):
            return
        self.draw.setChecked(self._viewer.sketch.active)
        version, request, words = self._on_screen(), self._viewer.sketch.request(), ""
        if version and self._viewer.sketch.place:
            if version.id != place.version.id:
                shot = self._session.shot_with(version.shot_id)
                words = place_in_words(
                    f"{shot.name if shot else ''} {version.label}", request.frame, request.last
                )
            elif not place.holds(request):
                words = frames_between(request.frame, request.last)
        drawing = ", with its drawing" if request.strokes else ""
        self.take.setText(literal(f"Move it to {words}{drawing}"))
        self.take.setVisible(bool(words))

    def _follow_drawing(self, request: NoteRequest) -> None:
        version = self._on_screen()
        if self._place and version and version.id == self._place.version.id:
            self._place.follow_drawing(request)
            self._read_the_words()
            # The click took the focus, and the next letters would be taken for shortcuts.
            self.words.setFocus()

    def _read_the_frames(self) -> None:
        if self._place and self._info:
            with suppress(BadInput):  # It may be half typed. Submitting says what is wrong with it.
                self._place.frame, self._place.last = read_moment(self.frames.text(), self._info)
            self._offer_the_screen()

    def _read_the_words(self) -> None:
        """Fill in what the words ask for, and whether they ask for anything, unless the person has said."""
        if not (place := self._place):
            return
        text = self.words.toPlainText()
        if self._info:
            self.fields.offer(read_note(Ask(text=text, frame=place.frame), self._earlier))
        if not self._kind_was_chosen:
            said = Ask(text=text, strokes=place.strokes).model_copy(update=self.fields.edited)
            (self.fix if not text.strip() or is_a_request(said) else self.comment).setChecked(True)
        self._show_more()

    def _choose_kind(self) -> None:
        self._kind_was_chosen = True
        self._show_more()

    def _toggle_more(self) -> None:
        self._more.setVisible(self._more.isHidden())
        self._show_more()

    def _show_more(self) -> None:
        """Name the folded fields by what they hold, since a wrong target can bring a stop line."""
        values, is_fix = self.fields.values, self.fix.isChecked()
        read = ", ".join(filter(None, (values["target"], values["wanted"] or values["direction"])))
        words = f"Target: {read}" if values["target"] and self._more.isHidden() else "Target and values"
        self._fold.setText(literal(words if is_fix else f"From {self.name.text()}"))
        self._fold.setIcon(icon("chevron-right" if self._more.isHidden() else "chevron-down", colours.ACCENT))
        self.fields.setVisible(is_fix)

    def _set_saving(self, saving: bool) -> None:
        self._saving = saving
        self.words.setReadOnly(saving)

    def _refuse(self, error: StoplineError | str) -> None:
        self._set_saving(False)
        self.show_problem(str(error))

    def _close_if_blank(self) -> None:
        self._set_saving(False)
        if self._place and self.is_blank:
            self._close()

    def _close(self) -> None:
        self._place = None
        self._kind_was_chosen = False
        self.fields.reset()
        self.share.setChecked(False)
        self.set_pictures(())
        self._viewer.setFocus()
        self.hide()
        self.closed.emit()
