"""Making, renaming and removing shots, and removing what is in them."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.project.shots.naming import ensure_shot, remove_shot, rename_shot
from core.project.shots.versions import remove_reference, remove_version
from core.project.storage.store import Project
from core.usecases.reviewing.workspace import Workspace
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
            self._projects.with_one(
                lambda: self._session.change(
                    lambda space: ensure_shot(space.project, name), self._session.select
                )
            )

        NameDialog(
            self._window, "New shot", "Renders named like it, such as sh010_v003, join it.", "", make
        ).open()

    def rename(self) -> None:
        if shot := self._session.shot:

            def give(name: str) -> None:
                self._session.change(lambda space: rename_shot(space.project, shot.id, name, space.person))

            NameDialog(self._window, "Rename the shot", "Its history stays with it.", shot.name, give).open()

    def remove(self) -> None:
        if shot := self._session.shot:
            self._remove(f"the shot {shot.name}", remove_shot, shot.id, [each.id for each in shot.versions])

    def remove_version(self) -> None:
        if (shot := self._session.shot) and (version := self._session.version):
            self._remove(f"{shot.name} {version.label}", remove_version, version.id, [version.id])

    def remove_reference(self) -> None:
        if reference := self._session.reference:
            self._remove(f"the reference {reference.name}", remove_reference, reference.id, [])

    def _remove(
        self, name: str, remove: Callable[[Project, str, str], None], what: str, version_ids: list[str]
    ) -> None:
        def work(workspace: Workspace) -> None:
            remove(workspace.project, what, workspace.person)
            for job in workspace.queue.jobs():
                if job.version_id in version_ids:
                    workspace.queue.cancel(job.review_id)

        ask(self._window, f"Remove {name}?", _KEPT, "Remove", lambda: self._session.change(work))
