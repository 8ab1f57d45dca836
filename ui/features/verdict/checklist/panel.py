"""The checklist beside the picture: one field at a time, and one key for each answer."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QPlainTextEdit,
    QStackedWidget,
    QTextEdit,
    QWidget,
)

from core.judges.audit import EyeVerdict, FieldVerdict
from core.project import ReviewDetail
from core.usecases.browsing import VersionView
from core.usecases.ledger import BoardRow
from core.usecases.reviewing import Walk, left_to_check
from ui.features.verdict.checklist.commands import ChecklistCommands
from ui.features.verdict.checklist.finish import FinishView
from ui.features.verdict.checklist.overview import FieldRows, Segments
from ui.features.verdict.checklist.question import QuestionView
from ui.shared.key_button import key_button
from ui.state.looks import VERDICTS
from ui.state.preferences import Preferences
from ui.state.session import Session
from ui.widgets.actions import Action, ActionTable
from ui.widgets.parts import Scroller, clear, column, frame, row
from ui.widgets.text import ElidedLabel, button, label, literal
from ui.widgets.theme import font
from ui.widgets.viewer.source import Marker
from ui.widgets.viewer.viewer import Viewer

MENU = "By eye"
_TEXT_FIELDS = (QLineEdit, QPlainTextEdit, QTextEdit, QAbstractSpinBox)


class ChecklistPanel(QWidget):
    """The checklist. Its keys work only while it is on screen, and it never opens by itself."""

    left = Signal()  # The person has finished with the checklist.
    changed = Signal()  # What its keys can do has changed.

    def __init__(
        self, session: Session, checking: ChecklistCommands, preferences: Preferences, viewer: Viewer
    ) -> None:
        super().__init__()
        self._session, self._checking, self._viewer = session, checking, viewer
        self._view: VersionView | None = None
        self._detail: ReviewDetail | None = None
        self._fields: dict[str, FieldVerdict] = {}
        self._in_front = False
        self._shown: object = None  # What the middle of the panel was last built from.
        self.walk = Walk({})
        self.table = ActionTable(self, self._actions(), when=self._listens)

        self.progress, self._segments, self.rows = label(style="strong"), Segments(), FieldRows()
        self._person = ElidedLabel(style="small", role="faint")
        rename = button("Change", preferences.edit_name, "link")
        rename.setFont(font("small"))
        self._middle = Scroller(margins=(16, 14, 16, 8))
        yes, no = key_button(self.table, "yes", "Yes", "yes"), key_button(self.table, "no", "No", "no")
        yes.setIcon(VERDICTS["match"].icon)
        no.setIcon(VERDICTS["mismatch"].icon)
        self._carry_on = key_button(self.table, "carry on", "", "carry-on")
        self._answering = frame(row(yes, no))
        self._buttons = QStackedWidget()
        self._buttons.addWidget(self._answering)
        self._buttons.addWidget(self._carry_on)
        self._back, self._skip, self._take_back = (
            key_button(self.table, action_id, text, "quiet-key")
            for action_id, text in (("go back", "Back"), ("skip", "Skip"), ("take back", "Take back"))
        )
        head = column(row(self.progress, None, self._person, rename, spacing=4), self._segments)
        head.setContentsMargins(16, 10, 16, 0)
        keys = column(self._buttons, row(self._back, self._skip, self._take_back), spacing=6)
        keys.setContentsMargins(16, 0, 16, 8)
        body = column(head, spacing=0)
        body.addWidget(self._middle, 1)
        body.addWidget(frame(keys, "bar"))
        body.addLayout(row(self.rows, margins=(10, 6, 6, 6)))
        self.setLayout(body)

        self.rows.chosen.connect(self.choose)
        self._checking.changed.connect(self._follow_answers)
        preferences.changed.connect(self._show)

    @property
    def field(self) -> FieldVerdict | None:
        """Return the field being asked about, or None at the finish."""
        return self._fields.get(self.walk.current or "")

    @property
    def markers(self) -> list[Marker]:
        return [
            Marker(name, each.moment, f"{name}: {each.field.expect}", each.verdict)
            for name, each in self._fields.items()
        ]

    def show_view(self, view: VersionView | None) -> None:
        before, self._view = self._detail, view
        self._detail = detail = view.checklist_detail if view else None
        checklist = detail.result.checklist if detail and detail.result else ()
        self._fields = {each.field.name: each for each in checklist}
        if before and detail and before.review.version_id == detail.review.version_id:
            self._follow_answers()
        else:
            self._begin()

    def set_in_front(self, in_front: bool) -> None:
        if in_front != self._in_front:
            self._in_front = in_front
            self._begin()

    def answer(self, verdict: EyeVerdict) -> None:
        self._save(self.walk.answer(verdict), verdict)

    def take_back(self) -> None:
        self._save(self.walk.take_back(), None)

    def step(self, by: int) -> None:
        self.walk.step(by)
        self._moved()

    def choose(self, name: str) -> None:
        if name in self._fields:
            self.walk.current = name
            self._moved()

    def carry_on(self) -> None:
        """Go to the skipped fields, or else the next shot with fields left, or else leave the checklist."""
        if self.walk.left:
            self.choose(self.walk.left[0])
        elif following := self._next_shot():
            self._session.select(following.shot.id)
        else:
            self.left.emit()

    def _actions(self) -> list[Action]:
        key = partial(Action, menu=MENU)
        # Holding a key down must not answer fields that the person has not read.
        answer = partial(key, group="answer", repeats=False)
        move = partial(key, group="move")
        return [
            answer("yes", "Yes, it holds", partial(self.answer, "match"), keys=("Y",), borrows=True),
            # This keeps the N key even at the finish, so that one press too many does not open a note.
            answer("no", "No, it does not", partial(self.answer, "mismatch"), keys=("N",), borrows=True),
            answer(
                "take back",
                "Take an answer back",
                self.take_back,
                keys=("Backspace",),
                enabled=lambda: self.walk.to_take_back is not None,
            ),
            move("skip", "Skip to the next field", partial(self.step, 1), keys=("Down",)),
            move("go back", "Back to the field before", partial(self.step, -1), keys=("Up",)),
            move(
                "carry on",
                "From the finish, carry on",
                self.carry_on,
                keys=("Return", "Enter"),
                repeats=False,
                enabled=lambda: self.walk.current is None,
            ),
            move("leave checklist", "Leave the checklist", self.left.emit, keys=("Esc",)),
        ]

    def _listens(self) -> bool:
        typing = isinstance(QApplication.focusWidget(), _TEXT_FIELDS)
        drawing = self._viewer.sketch.active  # While drawing, N and Esc belong to the drawing.
        return self._in_front and self.isVisible() and not typing and not drawing

    def _begin(self) -> None:
        self.walk = Walk(self._checking.answers(self._detail) if self._detail else {})
        head, field = self._viewer.deck.playhead, self.field
        # If nobody has moved the playhead yet, leave the first frame, which is often black.
        if self._in_front and field and not (head.index or head.speed):
            self._go_to(field.sampled[0].frame if field.sampled else None)
        self._moved()

    def _follow_answers(self) -> None:
        before = self.walk.current
        self.walk.follow(self._checking.answers(self._detail) if self._detail else {})
        if self.walk.current == before:
            self._show()
        else:
            self._moved()

    def _save(self, name: str | None, verdict: EyeVerdict | None) -> None:
        if name and self._detail:
            self._checking.answer(self._detail.review, self._fields[name], verdict, self._viewer.frame)
            self._moved()

    def _moved(self) -> None:
        if self._in_front and self.field:
            self._go_to(self.field.moment)
        self._show()

    def _go_to(self, frame: int | None) -> None:
        if frame is not None:
            self._viewer.go_to(frame)

    def _show(self) -> None:
        if self._in_front:
            walk, names = self.walk, list(self.walk.answers)
            place = f"{names.index(walk.current) + 1} of {len(names)}" if walk.current else ""
            self.progress.setText(place or f"{len(names) - len(walk.left)} of {len(names)} answered")
            self._person.setText(f"Answering as {self._checking.person}")
            self._segments.show_walk(walk)
            self.rows.show_walk(walk, list(self._fields.values()))
            self._show_middle()
            self._show_buttons()
        self.changed.emit()

    def _show_middle(self) -> None:
        view, detail, field = self._view, self._detail, self.field
        if view is None or detail is None:
            return
        saving = self._checking.is_saving(detail)
        answer = self.walk.answers[field.field.name] if field else None
        found = view.progress.assessment if view.progress else None
        finish = (detail, dict(self.walk.answers), found and found.outcome, saving)
        # Making a question afresh for every reading of the project would scroll it back to its top.
        shown = (detail.review.id, field, answer, view.progress and view.progress.carry) if field else finish
        if shown == self._shown:
            return
        self._shown = shown
        clear(self._middle.body)
        self._middle.verticalScrollBar().setValue(0)
        if field:
            self._middle.body.addWidget(QuestionView(field, answer, view))
        else:
            self._middle.body.addWidget(FinishView(self.walk, detail, found, saving=saving))

    def _show_buttons(self) -> None:
        walk = self.walk
        self._buttons.setCurrentWidget(self._answering if walk.current else self._carry_on)
        self._back.setEnabled(walk.current != next(iter(walk.answers), None))
        self._skip.setEnabled(walk.current is not None)
        self._take_back.setEnabled(walk.to_take_back is not None)
        if walk.current is None:
            following = self._next_shot()
            onward = f"Next shot: {following.shot.name}" if following else "Done"
            self._carry_on.setText(literal("Check the rest" if walk.left else onward))

    def _next_shot(self) -> BoardRow | None:
        rows, shot_id = self._session.board, self._view.shot.id if self._view else ""
        here = next((place for place, each in enumerate(rows) if each.shot.id == shot_id), 0)
        others = (*rows[here + 1 :], *rows[:here])
        return next((each for each in others if each.latest and left_to_check(each.latest)), None)
