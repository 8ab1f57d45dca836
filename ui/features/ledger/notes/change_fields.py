"""The fields for what a note asks to change, and the form that corrects them on a note already added."""

from collections.abc import Callable, Iterable
from textwrap import shorten

from PySide6.QtWidgets import QLineEdit, QWidget

from core.ledger import DIRECTIONS, Ask, Fix
from core.usecases.ledger import retarget_note
from core.usecases.reviewing import Workspace
from ui.shared.forms import Form, captioned, choice
from ui.state.session import Session
from ui.widgets.parts import row
from ui.widgets.text import label

_WIDTH_OF_FORM = 620


class ChangeFields:
    """A target, a direction, and the values now and wanted, in one row of a form."""

    def __init__(self, form: Form, targets: Iterable[str]) -> None:
        target, direction = choice(targets, free=True), choice(DIRECTIONS, free=True)
        direction.setMinimumContentsLength(9)
        fields: dict[str, QWidget] = {
            "target": target,
            "direction": direction,
            "now": QLineEdit(),
            "wanted": QLineEdit(),
        }
        self._lines: dict[str, QLineEdit] = {}
        layout = row()
        for (name, field), stretch in zip(fields.items(), (3, 2, 2, 2), strict=True):
            line = field if isinstance(field, QLineEdit) else field.findChildren(QLineEdit)[0]
            self._lines[name] = line
            layout.addLayout(captioned(name.capitalize(), field), stretch)
        form.body.addLayout(layout)
        form.setMinimumWidth(_WIDTH_OF_FORM)
        self._shown, self._edited = self.values, set[str]()

    @property
    def values(self) -> dict[str, str]:
        return {name: line.text() for name, line in self._lines.items()}

    @property
    def edited(self) -> dict[str, str]:
        """The fields that the person has changed."""
        self._edited |= {name for name, value in self.values.items() if value != self._shown[name]}
        return {name: value for name, value in self.values.items() if name in self._edited}

    @property
    def chosen(self) -> dict[str, str]:
        """The values to keep. Emptying the target also drops those that were only offered with it."""
        return self.edited if self.edited.get("target") == "" else self.values

    def offer(self, ask: Ask) -> None:
        """Show an ask's target and values, in the fields that the person has not changed."""
        for name in ask.change.keys() - self.edited.keys():
            self._lines[name].setText(ask.change[name])
        self._shown = self.values


def ask_for_target(window: QWidget, session: Session, note: Fix, targets: Iterable[str]) -> None:
    shot_id, words = session.choice.shot_id, shorten(note.text, 240, placeholder="…")
    form = Form(window, session, f"What {note.id} asks for", f"“{words}”" if words else "A drawing.", "Save")
    fields = ChangeFields(form, targets)
    fields.offer(note)
    hint = "Stop lines are worked out again. With no target, the note counts towards none."
    form.body.addWidget(label(hint, "small", "faint", wrap=True))
    name = form.add_name()

    def read() -> Callable[[Workspace], Fix]:
        given, by = fields.edited, name.text()
        return lambda workspace: retarget_note(workspace.project, shot_id, note.id, given, by)

    form.ask(read)
