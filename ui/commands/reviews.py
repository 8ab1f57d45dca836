"""Starting and stopping reviews, and overriding their verdicts."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtWidgets import QWidget

from core.audit.rules import FieldVerdict, Override
from core.project.board import list_shots
from core.project.records import Review, Shot, Version
from core.project.reviews import add_override
from core.usecases.workspace import Workspace
from ui.session import Session
from ui.verdict.override_dialog import OverrideDialog
from ui.work import Work, needs_review


class Reviews:
    def __init__(self, window: QWidget, session: Session, work: Work) -> None:
        self._window, self._session, self._work = window, session, work

    def start(self, *, afresh: bool = False) -> None:
        """Of the version on screen. This also retries and resumes."""
        if version := self._session.version:
            self.show_latest()
            self._work.review([version.id], afresh=afresh)

    def show_latest(self) -> None:
        self._session.show_review()

    def cancel(self) -> None:
        if job := self._work.job_of(self._session.version):
            self._work.cancel(job.review_id)

    def start_for_version(self, version: Version) -> None:
        """One that has just been added or changed, if its shot has a spec."""
        self._start_due([version.shot_id], lambda shot, each: each.id == version.id)

    def start_for_spec(self, shot_ids: Collection[str]) -> None:
        """Older versions keep the verdicts that they have, since judging them again may cost money."""
        shown = self._session.choice.version_id
        self._start_due(
            shot_ids, lambda shot, each: not each.reviews or each.id in (shown, shot.versions[-1].id)
        )

    def override(self, review: Review, field: FieldVerdict) -> None:
        def keep(override: Override) -> None:
            self._session.change(lambda workspace: add_override(workspace.project, review.id, override))

        if workspace := self._session.workspace:
            dialog = OverrideDialog(self._window, field, workspace.person)
            dialog.given.connect(keep)
            dialog.open()

    def _start_due(self, shot_ids: Collection[str], wanted: Callable[[Shot, Version], bool]) -> None:
        def due(workspace: Workspace) -> list[str]:
            shots = list_shots(workspace.project, shot_ids)
            return [
                v.id for shot in shots for v in shot.versions if needs_review(shot, v) and wanted(shot, v)
            ]

        self._session.change(due, partial(self._work.review, unasked=True))
