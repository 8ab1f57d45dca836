"""Opening, making and closing projects."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import StoplineError
from core.project import SUFFIX, Version
from core.settings import default_project
from core.task import Task
from core.usecases.setup import (
    add_sample_sequence,
    back_up,
    demo_project,
    restore,
    salvaging,
    start_demo,
    start_demo_film,
)
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.parts import Offer
from ui.widgets.prompts import Chooser, file_kinds
from ui.widgets.remembered import Remembered
from ui.widgets.text import ask, tell

PROJECT_FILES = file_kinds("Stopline projects", [SUFFIX])
_MOST_LINES = 15


class ProjectCommands:
    def __init__(
        self, window: QWidget, session: Session, work: Work, chooser: Chooser, remembered: Remembered
    ) -> None:
        self._session, self._work, self._chooser, self._remembered = session, work, chooser, remembered
        self._window = window
        session.opened.connect(self._remember)
        session.restore_wanted.connect(self._ask_to_restore)
        session.salvage_wanted.connect(self._ask_to_salvage)

    def new(self) -> None:
        """Ask where to make a project. If one is already there, it is opened and never replaced."""
        self._chooser.new_file("New project", PROJECT_FILES, SUFFIX, partial(self._session.open, create=True))

    def choose(self) -> None:
        self._chooser.file("Open a project", PROJECT_FILES, self._session.open)

    def open_recent(self, path: Path) -> None:
        forget = Offer("Forget it", partial(self._forget, path))
        self._session.open(path, failed=lambda error: self._session.complain(error, forget))

    def with_project(self, then: Callable[[], object]) -> None:
        """Call `then` once a project is open, opening the user's default project if none is."""
        if self._session.workspace:
            then()
        else:
            self._session.open(default_project(), then, create=True)

    def open_sample(self) -> None:
        def add() -> None:
            self._work.chore("Adding the sample", start_demo, self._show_sample)

        self._session.open(demo_project(), add, create=True)

    def back_up(self) -> None:
        self._work.chore(
            "Backing up",
            lambda workspace, _: back_up(workspace.project),
            lambda path: self._session.remark(f"Backed up to {path.parent.name}/{path.name}."),
        )

    def restore(self) -> None:
        if path := self._session.path:
            self._chooser.file("Choose a backup", PROJECT_FILES, partial(self._ask_to_restore, path))

    def _ask_to_restore(self, path: Path, backup: Path) -> None:
        about = f"{path.name} goes back to how it was then. As it is now, it is kept beside its backups."
        ask(self._window, f"Restore {backup.name}?", about, "Restore", partial(self._restore, path, backup))

    def _restore(self, path: Path, backup: Path) -> None:
        def failed(error: StoplineError) -> None:
            complain = partial(self._session.complain, error)
            self._session.open(path, complain, failed=lambda _: complain())

        self._session.close()
        self._session.open(
            path,
            lambda: self._session.remark(f"Restored {backup.name}."),
            failed=failed,
            first=partial(restore, backup, path),
        )

    def _ask_to_salvage(self, path: Path) -> None:
        about = (
            "Every record that is still sound goes into a new project beside it, and you are told what was "
            "lost. The damaged file is not changed."
        )
        ask(self._window, f"Salvage {path.name}?", about, "Salvage", partial(self._salvage, path))

    def _salvage(self, path: Path) -> None:
        output = salvaging.unused_output(path)
        lines: list[str] = []

        def salvage() -> None:
            lines.extend(salvaging.losses_in_words(salvaging.salvage(path, output, Task())))

        def show_losses() -> None:
            if len(lines) > _MOST_LINES:
                lines[_MOST_LINES - 1 : -1] = [f"{len(lines) - _MOST_LINES} more shots lost something."]
            tell(self._window, f"Salvaged as {output.name}", "\n".join(lines))

        self._session.remark(f"Salvaging {path.name}…")
        self._session.open(output, show_losses, first=salvage)

    def _show_sample(self, stills: Sequence[Version]) -> None:
        self._session.select(stills[0].shot_id, stills[0].id)
        # The film takes longest to add, so it comes last.
        add_film = partial(self._work.chore, "Adding the sample's film", start_demo_film)
        self._work.chore("Adding the sample's sequence", add_sample_sequence, lambda _: add_film())

    def _remember(self) -> None:
        if path := self._session.path:
            self._remembered.note_project(path)

    def _forget(self, path: Path) -> None:
        self._remembered.forget_project(path)
        self._session.shots_changed.emit()
