"""The commands that make, rename and remove a shot, and remove its versions and references."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.usecases.reviewing import Workspace
from core.usecases.shots import editing
from ui.state.projects import ProjectCommands
from ui.state.session import Session
from ui.widgets.prompts import NameDialog
from ui.widgets.text import ask

_KEPT = "No render is deleted, and the history stays in the project file."


class ShotCommands:
    def __init__(self, window: QWidget, session: Session, projects: ProjectCommands) -> None:
        self._window, self._session, self._projects = window, session, projects

    def new(self) -> None:
        def make(name: str) -> None:
            self._projects.with_project(
                lambda: self._session.change(partial(editing.new_shot, name=name), select)
            )

        about, select = "Renders named like it, such as sh010_v003, join it.", self._session.select
        NameDialog(self._window, "New shot", about, "", make).open()

    def rename(self) -> None:
        if shot := self._session.shot:

            def give(name: str) -> None:
                self._session.change(partial(editing.rename_shot, shot=shot, name=name))

            NameDialog(self._window, "Rename the shot", "Its history stays with it.", shot.name, give).open()

    def remove(self) -> None:
        if shot := self._session.shot:
            self._remove(f"the shot {shot.name}", partial(editing.remove_shot, shot=shot))

    def remove_version(self) -> None:
        if (shot := self._session.shot) and (version := self._session.version):
            self._remove(f"{shot.name} {version.label}", partial(editing.remove_version, version=version))

    def remove_reference(self) -> None:
        if media := self._session.reference:
            self._remove(f"the reference {media.name}", partial(editing.remove_reference, reference=media))

    def _remove(self, name: str, remove: Callable[[Workspace], None]) -> None:
        ask(self._window, f"Remove {name}?", _KEPT, "Remove", lambda: self._session.change(remove))
