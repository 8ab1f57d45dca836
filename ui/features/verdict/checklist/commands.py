"""The commands that save answers by eye, and that ask once for the name to save them under."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.errors import StoplineError
from core.judges.audit import EyeVerdict, FieldVerdict
from core.project import EyeQuestion, Review, ReviewDetail
from core.settings import load_settings
from core.usecases.browsing import ShotProgress
from core.usecases.reviewing import Workspace, answer_fields
from ui.features.verdict.checklist.carrying import carry_notices
from ui.state.preferences import Preferences
from ui.state.session import Session
from ui.widgets.parts import Notice
from ui.widgets.prompts import NameDialog
from ui.widgets.remembered import Remembered


@dataclass
class _Unread:
    verdict: EyeVerdict | None
    saved_with: set[str] | None = None  # The ids of its field's answers, set once it is written.


class ChecklistCommands(QObject):
    """Saves answers, and remembers each from the key press until it is read back from the project.

    A reading that began before the answer was saved therefore cannot make it seem unanswered.
    """

    changed = Signal()

    def __init__(
        self, window: QWidget, session: Session, preferences: Preferences, remembered: Remembered
    ) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._preferences, self._remembered = preferences, remembered
        self._unread: dict[EyeQuestion, _Unread] = {}
        session.opened.connect(self._unread.clear)

    @property
    def person(self) -> str:
        return self._session.workspace.person if self._session.workspace else ""

    def answers(self, detail: ReviewDetail) -> dict[str, EyeVerdict | None]:
        """Return the checklist's answers by field name, including those that are still being saved."""
        answers = {}
        for each in detail.result.checklist if detail.result else ():
            unread = self._unread_on(detail, each)
            latest = unread or each.answer
            answers[each.field.name] = latest.verdict if latest else None
        return answers

    def is_saving(self, detail: ReviewDetail) -> bool:
        return any(self._unread_on(detail, each) for each in (detail.result.fields if detail.result else ()))

    def answer(
        self, review: Review, field: FieldVerdict, verdict: EyeVerdict | None, frame: int | None
    ) -> None:
        """Save an answer, or take it back if `verdict` is None. Answers are written in the order given."""
        question = EyeQuestion.of(review.version_id, review.decode, field.field)
        unread = self._unread[question] = _Unread(verdict)

        def save(workspace: Workspace) -> ReviewDetail:
            said = {field.field.name: verdict}
            return answer_fields(workspace.project, review.id, said, workspace.person, frame=frame)

        def saved(detail: ReviewDetail) -> None:
            unread.saved_with = {kept.id for kept in detail.answers if kept.field == field.field.name}
            self.changed.emit()

        def refused(error: StoplineError) -> None:
            self._session.complain(f"The answer on {field.field.name} was not saved. {error}")
            if self._unread.get(question) is unread:
                del self._unread[question]
            self.changed.emit()

        self._session.change(save, saved, refused)

    def carry_notices(self, progress: ShotProgress) -> list[Notice]:
        return carry_notices(self._window, self._session, progress)

    def ask_name(self, title: str = "Who is checking?", then: Callable[[], object] = lambda: None) -> None:
        """Ask for a name, once, if the settings have none. Anyone who declines keeps their login name."""
        workspace = self._session.workspace
        if workspace is None or workspace.settings.name.strip() or self._remembered.asked_name:
            then()
            return
        self._remembered.asked_name = True
        about = "What you decide is recorded under this name. You can change it in File > Your name."
        dialog = NameDialog(self._window, title, about, workspace.person, self._keep_name)
        dialog.finished.connect(lambda: then())
        dialog.open()

    def _keep_name(self, name: str) -> None:
        # This goes through the same queue as the answers, so that even the first of them has the name.
        self._session.change(
            lambda workspace: workspace.change_settings(load_settings().model_copy(update={"name": name})),
            lambda _: self._preferences.follow_project(),
        )

    def _unread_on(self, detail: ReviewDetail, field: FieldVerdict) -> _Unread | None:
        question = EyeQuestion.of(detail.review.version_id, detail.review.decode, field.field)
        unread = self._unread.get(question)
        read = {kept.id for kept in detail.answers}
        if unread and unread.saved_with is not None and unread.saved_with <= read:
            del self._unread[question]
        return self._unread.get(question)
