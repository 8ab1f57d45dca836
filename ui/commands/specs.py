"""Writing, drafting and approving a shot's spec."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.project.records import Revision
from core.project.revisions import list_revisions, save_spec
from core.project.shots import ensure_shot
from core.spec.model import Spec
from core.usecases.drafting import draft_spec
from core.usecases.workspace import Workspace
from ui.commands.reviews import Reviews
from ui.session import Session
from ui.spec.dialog import SpecDialog
from ui.spec.revisions import SpecRevision
from ui.text import tell


class Specs:
    def __init__(self, window: QWidget, session: Session, reviews: Reviews) -> None:
        self._window, self._session, self._reviews = window, session, reviews

    def edit(self, draft_from: Path | None = None) -> None:
        """The spec of the shot on screen. With no shot, approving makes one, named after `draft_from`."""
        shot, workspace = self._session.shot, self._session.workspace
        if workspace is None:
            return
        if shot:
            show = partial(self._open, workspace, shot.name, draft_from)
            self._session.change(lambda space: list_revisions(space.project, shot.id), show)
        elif draft_from:
            self._open(workspace, draft_from.stem, draft_from, [])

    def draft_from_prompt(self) -> None:
        if version := self._session.version:
            self.edit(version.media.path)

    def _open(
        self, workspace: Workspace, shot_name: str, draft_from: Path | None, revisions: list[Revision]
    ) -> None:
        dialog = SpecDialog(self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(f"Spec of {shot_name}")
        editor = dialog.editor
        editor.show_revisions([_for_editor(each) for each in revisions])
        editor.set_author(workspace.person)

        def draft(source: str | Path) -> None:
            editor.draft_with(lambda task: draft_spec(workspace, source, task))

        def saved(revision: Revision) -> None:
            dialog.accept()
            self._session.refresh()
            if self._session.shot is None:
                self._session.select(revision.shot_id)
            self._reviews.start_for_spec([revision.shot_id])

        def approve(spec: Spec, author: str) -> None:
            # The editor stays open until the spec is in the project, so a full disk loses nothing.
            editor.background.run(
                lambda: save_spec(workspace.project, ensure_shot(workspace.project, shot_name), spec, author),
                saved,
                lambda error: tell(dialog, "The spec could not be saved", str(error)),
                key="approve",
            )

        editor.draft_requested.connect(draft)
        editor.approved.connect(approve)
        dialog.open()
        if draft_from:
            draft(draft_from)


def _for_editor(revision: Revision) -> SpecRevision:
    return SpecRevision(
        number=revision.ordinal,
        spec=revision.spec,
        author=revision.author,
        when=revision.at,
        approved=revision.approved,
    )
