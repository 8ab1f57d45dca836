"""The commands that open a shot's set-up and the reference library."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.media import Box
from core.project import Shot, ShotSetup
from core.usecases.shots import read_setup, turn_on_film_judge
from ui.features.shots.library_dialog import LibraryDialog
from ui.features.shots.setup_form import SetupForm
from ui.state.session import Session
from ui.widgets.remembered import Remembered


class SetupCommands:
    def __init__(self, window: QWidget, session: Session, remembered: Remembered) -> None:
        self._window, self._session, self._remembered = window, session, remembered

    def set_up(self, drawn: Box | None) -> None:
        """Open the shot's set-up. `drawn` is the box around the current drawing, which can become a mask."""
        view = self._session.view
        if view is None:
            return
        info = view.own.info if view.own and view.own.info.kind != "still" else None

        def show(found: tuple[ShotSetup, tuple[str, ...]]) -> None:
            form = SetupForm(self._window, self._session, view.shot, *found, info, drawn)
            form.ask(form.read, lambda _: self._remind(bool(view.version and view.version.all_reviews)))

        self._session.change(lambda workspace: read_setup(workspace, view.shot), show)

    def turn_on_film_judge(self, shot: Shot, then: Callable[[], None]) -> None:
        self._session.change(lambda workspace: turn_on_film_judge(workspace, shot), lambda _: then())

    def edit_library(self) -> None:
        LibraryDialog(self._window, self._remembered).open()

    def _remind(self, reviewed: bool) -> None:
        if reviewed:
            self._session.remark("Saved. New masks and references count from a version's next review.")
