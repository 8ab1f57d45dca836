"""Writing, drafting and approving a shot's spec."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.errors import BadInput
from core.project.house import house_history, set_house_spec
from core.project.records import Revision
from core.project.revisions import list_revisions
from core.project.shots.listing import list_shots
from core.project.shots.naming import ensure_shot
from core.project.storage.store import Project
from core.spec.drafts.model import Draft, DraftOrigin
from core.spec.model import Spec
from core.usecases.reviewing.workspace import Workspace
from core.usecases.specs.drafting import draft_spec, drafter
from core.usecases.specs.stored_drafts import origins_of, others_waiting, save_with_origin
from ui.features.spec.dialog import SpecDialog
from ui.features.spec.editor import SpecEditor
from ui.features.spec.revisions import SpecRevision
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.parts import Offer
from ui.widgets.text import ask, tell

T = TypeVar("T")


@dataclass(frozen=True)
class _Subject:
    """The shot whose spec is edited. One that is yet to be made has no id, and perhaps no name."""

    name: str
    shot_id: str = ""
    revisions: Sequence[SpecRevision] = ()
    others: Sequence[str] = ()  # the ids of the shots that wait on a draft from the same brief


@dataclass(frozen=True)
class _Approval:
    spec: Spec
    origin: DraftOrigin
    author: str
    for_others: bool


class SpecCommands:
    def __init__(self, window: QWidget, session: Session, work: Work) -> None:
        self._window, self._session, self._work = window, session, work

    def edit(self, draft_from: Path | str | None = None, shot_id: str = "") -> None:
        """The spec of a shot, by default the one on screen. With no shot, approving makes one."""
        workspace, shot_id = self._session.workspace, shot_id or self._session.choice.shot_id
        if workspace is None:
            return
        if shot_id:
            show = partial(self._open, workspace, draft_from)
            self._session.change(lambda space: _subject(space.project, shot_id), show)
        elif draft_from:
            self._open(
                workspace, draft_from, _Subject(draft_from.stem if isinstance(draft_from, Path) else "")
            )

    def edit_house(self) -> None:
        """The fields that every shot inherits."""
        workspace = self._session.workspace

        def show(revisions: list[SpecRevision]) -> None:
            if workspace:
                self._open_editor(
                    workspace,
                    "House spec: every shot inherits it",
                    revisions,
                    lambda approval: set_house_spec(workspace.project, approval.spec, approval.author),
                    self._handed_down,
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
                Offer("Review the newest versions", self._work.review_newest),
            )

    def draft_from_prompt(self) -> None:
        if version := self._session.version:
            self.edit(version.media.path)

    def _open(self, workspace: Workspace, draft_from: Path | str | None, subject: _Subject) -> None:
        def keep(approval: _Approval) -> list[Revision]:
            project, spec = workspace.project, approval.spec
            shot_id = subject.shot_id or ensure_shot(project, subject.name or spec.title or "Untitled")
            others = subject.others if approval.for_others else ()
            return save_with_origin(project, [shot_id, *others], spec, approval.origin, approval.author)

        def saved(revisions: list[Revision]) -> None:
            self._session.refresh()
            if self._session.shot is None:
                self._session.select(revisions[0].shot_id)
            self._work.review_for_spec([each.shot_id for each in revisions])

        title = f"Spec of {subject.name or 'a new shot'}"
        editor = self._open_editor(workspace, title, subject.revisions, keep, saved)
        editor.offer_for_others(len(subject.others))
        if draft_from:
            editor.draft_requested.emit(draft_from)

    def _open_editor(
        self,
        workspace: Workspace,
        title: str,
        revisions: Sequence[SpecRevision],
        keep: Callable[[_Approval], T],
        saved: Callable[[T], object],
    ) -> SpecEditor:
        dialog = SpecDialog(self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(title)
        editor = dialog.editor
        editor.has_model = drafter(workspace) is not None
        editor.show_revisions(revisions)
        editor.set_author(workspace.person)

        def draft(source: str | Path | Draft) -> None:
            editor.draft_with(lambda task: draft_spec(workspace, source, task))

        def close(result: T) -> None:
            dialog.accept()
            saved(result)

        def approve(spec: Spec, author: str) -> None:
            approval = _Approval(spec, editor.form.origin(), author, editor.for_others.isChecked())
            # The editor stays open until the spec is in the project, so a full disk loses nothing.
            editor.background.run(
                lambda: keep(approval),
                close,
                lambda error: tell(dialog, "The spec could not be saved", str(error)),
                key="approve",
            )

        editor.draft_requested.connect(draft)
        editor.approved.connect(approve)
        dialog.open()
        return editor


def _subject(project: Project, shot_id: str) -> _Subject:
    shots = list_shots(project, [shot_id])
    if not shots:
        raise BadInput("That shot has been removed. Drop its brief again.")
    # A revision that only inherited the house spec has nothing of its own to edit.
    revisions = [each for each in list_revisions(project, shot_id) if each.own.fields or not each.approved]
    shown = list(map(_for_editor, revisions, origins_of(project, revisions)))
    return _Subject(shots[0].name, shot_id, shown, others_waiting(project, shot_id))


def _house_revisions(project: Project) -> list[SpecRevision]:
    return [
        SpecRevision(number=number, spec=spec, author=author, when=at, approved=True)
        for number, (spec, author, at) in enumerate(house_history(project), 1)
        if spec.fields
    ]


def _for_editor(revision: Revision, origin: DraftOrigin) -> SpecRevision:
    return SpecRevision(
        number=revision.ordinal,
        spec=revision.own,
        author=revision.author,
        when=revision.at,
        approved=revision.approved,
        origin=origin,
    )
