"""How far each model has been shown fit: one calm sentence, with the detail a click away."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame

from core.calibration import wording
from core.models import JudgedRole
from core.usecases.reviewing import RoleStanding
from core.wording import listed
from ui.state.looks import MODEL_STANDINGS
from ui.state.wording import model_name
from ui.widgets.looks import NOTE
from ui.widgets.parts import Glyph, Growing, beside, clear, column, frame, row
from ui.widgets.text import button, label
from ui.widgets.theme import set_role
from ui.widgets.wording import dotted

# What a standing means, where no study has a sentence of its own to say.
_MEANINGS = {
    "failed": "A model this small gives provisional results in this role until a study of it holds.",
    "not proved": "Its results are provisional until a study of it holds.",
    "not calibrated": "No study of it has been run.",
}


class Standings(QFrame):
    def __init__(self, study: Callable[[JudgedRole], object]) -> None:
        super().__init__()
        self._study = study
        self._summary = label(role="muted", wrap=True)
        self._rows = column(spacing=10, margins=(24, 4, 0, 4))
        self._detail = frame(self._rows)
        self._detail.hide()
        self._toggle = button("Show each model", self._turn, "link")
        head = row(Glyph(NOTE), Growing(self._summary), self._toggle)
        self.setLayout(column(head, self._detail, margins=(14, 7, 14, 7)))
        set_role(self, "bar")

    def show_standings(self, found: Sequence[RoleStanding]) -> None:
        own = [each for each in found if each.role == each.who.role]
        self._summary.setText(_summary(own))
        clear(self._rows)
        for each in own:
            state = MODEL_STANDINGS[each.standing]
            name = label(f"{wording.ROLE_NAMES[each.who.role].capitalize()}: {state.word.lower()}", "strong")
            about = dotted(model_name(each.who.model), each.sentence or _MEANINGS.get(each.standing))
            words = beside(state, name, label(about, "small", "muted", wrap=True))
            self._rows.addLayout(
                row(Growing(words), button("Study it…", partial(self._study, each.who.role)))
            )

    def _turn(self) -> None:
        self._detail.setVisible(self._detail.isHidden())
        self._toggle.setText("Show each model" if self._detail.isHidden() else "Hide")


def _summary(found: Sequence[RoleStanding]) -> str:
    def roles(*standings: str) -> str:
        return listed([wording.ROLE_NAMES[each.who.role] for each in found if each.standing in standings])

    said = {
        "A study has held for the {}.": roles("holds"),
        "No study has shown the {} to be fit, so those results are provisional and a person decides.": roles(
            "failed", "not proved"
        ),
        "There is no current study of the {}.": roles("not calibrated", "out of date"),
    }
    return " ".join(sentence.format(who) for sentence, who in said.items() if who)
