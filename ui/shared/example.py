"""The card that shows a page's worked example in the demo, and runs it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage, QShowEvent
from PySide6.QtWidgets import QFrame

from core.usecases.setup import WorkedExample, demo_project
from ui.state.session import Session
from ui.state.work import Chore, Work
from ui.widgets.parts import column, row
from ui.widgets.picture import FittedPicture
from ui.widgets.text import button, label
from ui.widgets.theme import set_role

_PICTURE = 256, 144
_WORKING = "The models on this machine are working it out. They take turns with the demo's reviews."


class ExampleCard(QFrame):
    """It runs its example when it is first seen."""

    worked_out = Signal(str, str)  # The ids of the example's shot, which may be empty, and of its result.

    def __init__(self, session: Session, work: Work, page: str, example: WorkedExample) -> None:
        super().__init__()
        self._session, self._work, self._page, self._example = session, work, page, example
        self._chore: Chore | None = None
        self._pictures, self._has_pictures = row(spacing=10), False
        self._state = label(style="small", role="faint", wrap=True)
        self._run = button("Run the example", self.run)
        words = label("A worked example", "caption", "faint"), label(example.about, wrap=True)
        foot = row(self._state, self._run)
        foot.setStretch(0, 1)
        self.setLayout(column(*words, row(None, self._pictures, None), foot, margins=(16, 14, 16, 14)))
        self.setMinimumWidth(620)
        set_role(self, "card")
        session.opened.connect(self._follow_project)
        work.changed.connect(self._show_state)
        self.hide()

    def offer(self, wanted: bool) -> None:
        """Show the card if the page has nothing else to show, and the project is the demo."""
        path = self._session.path
        self.setVisible(bool(wanted and path and path.resolve() == demo_project().resolve()))

    def run(self) -> None:
        def done(ids: tuple[str, str]) -> None:
            self._run.setText("Show the example")
            self.worked_out.emit(*ids)

        self._chore = self._work.chore("Working out the example", self._example.run, done, page=self._page)
        self._show_state()

    def showEvent(self, event: QShowEvent) -> None:
        if self._chore is None:
            self.run()
        if not self._has_pictures:
            self._session.threads.reading.run(
                self._read_pictures, self._show_pictures, self._session.complain
            )

    def _read_pictures(self) -> list[tuple[str, QImage]]:
        return [
            (
                caption,
                QImage(image.tobytes(), *image.size, image.width * 3, QImage.Format.Format_RGB888).copy(),
            )
            for caption, image in self._example.pictures()
        ]

    def _show_pictures(self, pictures: Sequence[tuple[str, QImage]]) -> None:
        for caption, image in () if self._has_pictures else pictures:
            picture = FittedPicture()
            picture.setFixedSize(*_PICTURE)
            picture.set_image(image)
            self._pictures.addLayout(column(picture, label(caption, "small", "muted"), spacing=4))
        self._has_pictures = True

    def _follow_project(self) -> None:
        self._chore = None
        self._run.setText("Run the example")

    def _show_state(self) -> None:
        working = self._chore in self._work.chores
        self._state.setText(_WORKING if working else "")
        self._run.setEnabled(not working)
