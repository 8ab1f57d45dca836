"""Compares the version on screen with the one before it, in the background, unless that has been done."""

from core.errors import StoplineError
from core.usecases.browsing import VersionView
from core.usecases.changes import compare_in_shot
from ui.state.session import Session
from ui.state.work import Chore, Work


class ChangeCommands:
    def __init__(self, session: Session, work: Work) -> None:
        self._session, self._work = session, work
        self._chore: Chore | None = None
        self._tried: object = None  # What the last comparison was of. It is not repeated by itself.
        self.failure = ""
        session.view_changed.connect(self._compare_if_missing)

    @property
    def running(self) -> Chore | None:
        return self._chore if self._chore in self._work.chores else None

    def compare(self) -> None:
        view = self._session.view
        if view and view.changes and (version := view.version) and not self.running:
            self.failure = ""
            self._chore = self._work.chore(
                f"Comparing {view.shot.name} {version.label} with {view.changes.previous.label}",
                lambda space, task: compare_in_shot(space.project, view.shot, [version], task),
                refused=self._fail,
            )
            self._work.changed.emit()

    def _fail(self, error: StoplineError) -> None:
        self.failure = str(error)
        self._work.changed.emit()

    def _compare_if_missing(self) -> None:
        view = self._session.view
        missing = _missing(view) if view else None
        if missing == self._tried:
            return
        # A person who leafs through versions must not wait for the comparisons of those left behind.
        if chore := self.running:
            self._work.cancel_chore(chore)
        self._tried, self.failure = missing, ""
        if missing:
            self.compare()


def _missing(view: VersionView) -> object:
    """Return None if all is known, and otherwise a value that differs whenever another try might help."""
    if not (view.changes and view.progress and view.own):
        return None
    fixes = view.progress.assessment.ledger.fixes
    unchecked = [fix.key for fix in fixes if fix.recheck and fix.recheck.state == "unchecked"]
    if not (view.changes.doubt or unchecked):
        return None
    return view.own.media, view.own.state, view.changes.previous.media, unchecked
