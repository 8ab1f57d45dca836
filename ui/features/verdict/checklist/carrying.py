"""The offer to carry the previous version's answers over, and the form that accepts it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from core.errors import BadInput
from core.judges.audit import yes_or_no
from core.usecases.browsing import ShotProgress
from core.usecases.ledger import carry_answers
from core.usecases.reviewing import Workspace
from ui.shared.forms import Form
from ui.state.looks import BY_EYE
from ui.state.session import Session
from ui.widgets.parts import Notice, Offer, Scroller, column
from ui.widgets.text import label, literal

_ROW_HEIGHT, _MOST_ROWS = 52, 5


def carry_notices(window: QWidget, session: Session, progress: ShotProgress) -> list[Notice]:
    if not progress.carry.answers:
        return []
    accept = Offer("Carry over…", partial(_ask, window, session, progress))
    return [Notice(BY_EYE, progress.carry.answers_text, (accept,))]


def _ask(window: QWidget, session: Session, progress: ShotProgress) -> None:
    offer, version = progress.carry, progress.assessment.version
    about = f"{offer.answers_text} The record will say that you carried them over, and whose they first were."
    form = Form(window, session, f"Carry answers over to {version.label}", about, "Carry over")
    listing, boxes = Scroller(spacing=10, margins=(0, 0, 0, 0)), {}
    for each in offer.answers:
        box = boxes[each.field] = QCheckBox(
            literal(f"{each.field}: {yes_or_no(each.verdict)} ({each.carried.by})")
        )
        box.setChecked(True)
        statement = column(label(each.expect, "small", "muted", wrap=True), margins=(24, 0, 0, 0))
        listing.body.addLayout(column(box, statement, spacing=2))
    listing.setFixedHeight(_ROW_HEIGHT * min(len(boxes), _MOST_ROWS))
    form.body.addWidget(listing)
    name = form.add_name()

    def read() -> Callable[[Workspace], object]:
        by, fields = name.text(), [field for field, box in boxes.items() if box.isChecked()]
        if not fields:
            raise BadInput("Tick the answers to carry over.")
        return lambda workspace: carry_answers(workspace.project, version.id, by, fields)

    form.ask(read)
