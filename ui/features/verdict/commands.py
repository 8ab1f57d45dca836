"""The commands that start a review and override its verdicts."""

from PySide6.QtWidgets import QMessageBox, QWidget

from core.judges.audit import FieldVerdict, Override
from core.judges.film import SILENCE_OFFER
from core.project import Review, Version
from core.usecases.reviewing import add_override, declare_silence, due_of
from ui.features.verdict.override_dialog import OverrideDialog
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.text import ask


class ReviewCommands:
    def __init__(self, window: QWidget, session: Session, work: Work) -> None:
        self._window, self._session, self._work = window, session, work

    @property
    def can_start(self) -> bool:
        view = self._session.view
        return bool(view and view.progress and view.progress.assessment.can_be_reviewed)

    def start(self, *, afresh: bool = False) -> None:
        """Review the version on screen: retry or resume the judges that are due, or else rerun them all."""
        view = self._session.view
        if view and view.progress and view.version:
            self.show_latest()
            due = bool(due_of(view.progress.assessment)) and not afresh
            self._work.review([view.version], due=due, afresh=afresh, silent=self.offer_silence)

    def show_latest(self) -> None:
        self._session.show_review()

    def offer_silence(self, film: Version | None = None) -> None:
        """Offer to declare that a film, by default the one on screen, is meant to be silent."""
        version = film or self._session.version
        if version is None:
            return

        def declare() -> None:
            self._session.change(
                lambda workspace: declare_silence(workspace.project, version.shot_id, workspace.person),
                lambda _: self._work.review([version], due=True),
            )

        title = "Is it meant to be silent?"
        question = ask(self._window, title, SILENCE_OFFER, "Declare “sound none”", declare)
        judge = question.addButton("Judge it as it is", QMessageBox.ButtonRole.NoRole)
        judge.clicked.connect(lambda: self._work.review_by(version.id, "film"))

    def override(self, review: Review, field: FieldVerdict) -> None:
        def keep(override: Override) -> None:
            self._session.change(lambda workspace: add_override(workspace.project, review.id, override))

        if workspace := self._session.workspace:
            dialog = OverrideDialog(self._window, field, workspace.person)
            dialog.given.connect(keep)
            dialog.open()
