"""The form that corrects what a note asks to change."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QWidget

from core.ledger import Fix
from core.usecases.ledger import retarget_note
from core.usecases.reviewing import Workspace
from core.wording import shortened
from ui.shared.forms import Form
from ui.shared.notes.change_fields import ChangeFields
from ui.state.session import Session
from ui.widgets.text import label


def ask_for_target(window: QWidget, session: Session, note: Fix, targets: Iterable[str]) -> None:
    shot_id, words = session.choice.shot_id, shortened(note.text, 240)
    form = Form(window, session, f"What {note.id} asks for", f"“{words}”" if words else "A drawing.", "Save")
    fields = ChangeFields(targets)
    form.body.addWidget(fields)
    fields.offer(note)
    hint = "Stop lines are worked out again. With no target, the note counts towards none."
    form.body.addWidget(label(hint, "small", "faint", wrap=True))
    name = form.add_name()

    def read() -> Callable[[Workspace], Fix]:
        given, by = fields.edited, name.text()
        return lambda workspace: retarget_note(workspace.project, shot_id, note.id, given, by)

    form.ask(read)
