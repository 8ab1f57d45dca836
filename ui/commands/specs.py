"""Writing, drafting and approving a shot's spec."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.project.house import house_history, set_house_spec
from core.project.records import Revision
from core.project.revisions import list_revisions, save_spec
from core.project.shots import ensure_shot
from core.project.store import Project
from core.spec.model import Spec
from core.usecases.drafting import draft_spec
from core.usecases.workspace import Workspace
from ui.commands.reviews import Reviews
from ui.session import Session
from ui.spec.dialog import SpecDialog
from ui.spec.revisions import SpecRevision
from ui.text import ask, tell
from ui.widgets import Offer

T = TypeVar("T")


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

    def edit_house(self) -> None:
        """The fields that every shot inherits."""
        workspace = self._session.workspace

        def show(revisions: list[SpecRevision]) -> None:
            if workspace:
                keep = partial(set_house_spec, workspace.project)
                self._open_editor(
                    workspace, "House spec: every shot inherits it", revisions, keep, self._handed_down
                )

        self._session.change(lambda space: _house_revisions(space.project), show)

    def remove_house(self) -> None:
        def remove() -> None:
            self._session.change(
                lambda space: set_house_spec(space.project, Spec(), space.person), self._handed_down
            )

        ask(
            self._window,
            "Remove the house spec?",
            "Each shot gets a revision without its fields.",
            "Remove",
            remove,
        )

    def _handed_down(self, _: object) -> None:
        """Reviewing a whole project again may cost money, so it is offered and not started."""
        self._session.refresh()
        if any(shot.versions for shot in self._session.shots):
            self._session.remark(
                "Every shot's spec has followed the house spec.",
                Offer("Review the newest versions", self._reviews.start_newest),
            )

    def draft_from_prompt(self) -> None:
        if version := self._session.version:
            self.edit(version.media.path)

    def _open(
        self, workspace: Workspace, shot_name: str, draft_from: Path | None, revisions: list[Revision]
    ) -> None:
        def keep(spec: Spec, author: str) -> Revision:
            return save_spec(workspace.project, ensure_shot(workspace.project, shot_name), spec, author)

        def saved(revision: Revision) -> None:
            self._session.refresh()
            if self._session.shot is None:
                self._session.select(revision.shot_id)
            self._reviews.start_for_spec([revision.shot_id])

        # A revision that only inherited the house spec has nothing of its own to edit.
        own = [_for_editor(each) for each in revisions if each.own.fields or not each.approved]
        self._open_editor(workspace, f"Spec of {shot_name}", own, keep, saved, draft_from)

    def _open_editor(
        self,
        workspace: Workspace,
        title: str,
        revisions: list[SpecRevision],
        keep: Callable[[Spec, str], T],
        saved: Callable[[T], object],
        draft_from: Path | None = None,
    ) -> None:
        dialog = SpecDialog(self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(title)
        editor = dialog.editor
        editor.show_revisions(revisions)
        editor.set_author(workspace.person)

        def draft(source: str | Path) -> None:
            editor.draft_with(lambda task: draft_spec(workspace, source, task))

        def close(result: T) -> None:
            dialog.accept()
            saved(result)

        def approve(spec: Spec, author: str) -> None:
            # The editor stays open until the spec is in the project, so a full disk loses nothing.
            editor.background.run(
                lambda: keep(spec, author),
                close,
                lambda error: tell(dialog, "The spec could not be saved", str(error)),
                key="approve",
            )

        editor.draft_requested.connect(draft)
        editor.approved.connect(approve)
        dialog.open()
        if draft_from:
            draft(draft_from)


def _house_revisions(project: Project) -> list[SpecRevision]:
    return [
        SpecRevision(number=number, spec=spec, author=author, when=at, approved=True)
        for number, (spec, author, at) in enumerate(house_history(project), 1)
        if spec.fields
    ]


def _for_editor(revision: Revision) -> SpecRevision:
    return SpecRevision(
        number=revision.ordinal,
        spec=revision.own,
        author=revision.author,
        when=revision.at,
        approved=revision.approved,
    )
