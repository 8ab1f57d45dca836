"""The form that starts a play from a rubric, a demand and a first entry."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from core.errors import BadInput
from core.judges.rubric import Play, Rubric
from core.project import Version
from core.usecases.contests import RubricSeat, checked_text, start_play
from core.usecases.reviewing import Workspace
from ui.shared.forms import Form, captioned, choice
from ui.state.session import Session
from ui.state.wording import model_name
from ui.widgets.parts import column, frame, row
from ui.widgets.prompts import STILLS_AND_FILMS, Chooser
from ui.widgets.text import button, label

Entered = str | Path | Version


class PlayForm(Form):
    def __init__(
        self, parent: QWidget, session: Session, chooser: Chooser, rubrics: Sequence[Rubric], seat: RubricSeat
    ) -> None:
        about = f"Judged by {model_name(seat.who.model)} ({seat.standing})."
        super().__init__(parent, session, "Score an entry", about, "Score it")
        self._rubrics = rubrics
        self._pictures: list[Path | Version] = list(session.shot.versions[::-1] if session.shot else ())
        self.rubric = self.add("Rubric", choice(each.name for each in rubrics))
        self.demand = self.add("Demand", QLineEdit(placeholderText="What the entry must answer"))
        self.line = QLineEdit()
        self.picture = choice(each.label for each in self._pictures if isinstance(each, Version))
        self.picture.setAccessibleName("Picture")
        file = button("A file…", lambda: chooser.file("The entry", STILLS_AND_FILMS, self.add_picture))
        pictures = row(self.picture, file)
        pictures.setStretch(0, 1)
        self._entries = {
            "line": frame(captioned("Line", self.line)),
            "picture": frame(column(label("Picture", "caption", "faint"), pictures, spacing=4)),
        }
        for entry in self._entries.values():
            self.body.addWidget(entry)
        self.rubric.currentIndexChanged.connect(self._follow)
        self._follow()

    def add_picture(self, path: Path) -> None:
        self._pictures.append(path)
        self.picture.addItem(path.name)
        self.picture.setCurrentIndex(self.picture.count() - 1)

    def read(self) -> Callable[[Workspace], tuple[Play, Entered]]:
        play = start_play(self._rubrics[self.rubric.currentIndex()], self.demand.text())
        entry: Entered
        if play.rubric.judges == "line":
            entry = checked_text(self.line.text(), "line")
        elif self._pictures:
            entry = self._pictures[max(0, self.picture.currentIndex())]
        else:
            raise BadInput("Choose a picture to score.")
        return lambda _: (play, entry)

    def _follow(self) -> None:
        for medium, entry in self._entries.items():
            entry.setVisible(medium == self._rubrics[self.rubric.currentIndex()].judges)
