"""Closing or keeping one rechecked note after another, and taking a slip back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.errors import StoplineError
from core.ledger import Fix, Ledger
from core.project import Project
from core.usecases.browsing import ShotProgress
from core.usecases.ledger import FixGlimpse, fixes, recheck_glimpses
from ui.features.ledger.before_after import BeforeAndAfter
from ui.features.ledger.rechecks.standing import can_decide, keeping_of, to_recheck
from ui.state.session import Session


@dataclass(frozen=True)
class RecheckDecision:
    fix: Fix
    closed: bool


class RecheckCommands(QObject):
    fix_wanted = Signal(Fix)  # Its card is to be opened.
    frame_wanted = Signal(int)
    changed = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._version_id = ""
        self._decisions: list[RecheckDecision] = []  # Those made on the version on screen, oldest first.
        session.view_changed.connect(self._follow_version)

    @property
    def last(self) -> RecheckDecision | None:
        return self._decisions[-1] if self._decisions else None

    @property
    def waiting(self) -> list[Fix]:
        """The notes to recheck. A quick second key comes before the first decision has been read back."""
        decided = {each.fix.key: each.fix.history for each in self._decisions}
        return [fix for fix in to_recheck(self._progress) if fix.history != decided.get(fix.key)]

    def can_decide(self, fix: Fix | None) -> bool:
        return bool(fix and self._progress and can_decide(fix, self._progress))

    def go_to_next(self, after: Fix | None = None) -> None:
        """Open the next note to recheck, going round to the first."""
        order = [fix.key for fix in self._progress.artist.to_fix] if self._progress else []
        place = order.index(after.key) if after and after.key in order else -1
        if waiting := self.waiting:
            self.fix_wanted.emit(next((fix for fix in waiting if order.index(fix.key) > place), waiting[0]))
        elif after:
            self.fix_wanted.emit(after)

    def decide(self, fix: Fix | None, *, close: bool) -> None:
        if not (fix and self.can_decide(fix)):
            return
        decision = RecheckDecision(fix, close)
        if decision != self.last and (close or not keeping_of(fix)):
            self._decisions.append(decision)
            self._record(decision, partial(_mark, decision))
        self.go_to_next(fix)
        self.changed.emit()

    def undo(self) -> None:
        """Take the last decision back, and go to its note."""
        if self._decisions:
            decision = self._decisions.pop()
            self._record(decision, fixes.take_back_mark)
            self.fix_wanted.emit(decision.fix)
            self.changed.emit()

    def enlarge(self, fix: Fix | None) -> None:
        workspace, shot = self._session.workspace, self._session.shot
        if not (fix and workspace and shot):
            return

        def show(pair: tuple[FixGlimpse | None, FixGlimpse | None]) -> None:
            before, after = pair
            frame = after.frame if after else None

            def go_there() -> None:
                if frame is not None:
                    self.frame_wanted.emit(frame)

            if before or after:
                BeforeAndAfter(self._window, fix, before, after, go_there, close_up=True).open()

        self._session.threads.reading.run_task(
            lambda task: recheck_glimpses(workspace.project, shot, fix, task),
            show,
            self._session.complain,
            key="before and after",
        )

    @property
    def _progress(self) -> ShotProgress | None:
        return self._session.view.progress if self._session.view else None

    def _record(self, decision: RecheckDecision, act: Callable[[Project, str, str, str], Ledger]) -> None:
        def refused(error: StoplineError) -> None:
            self._decisions = [each for each in self._decisions if each is not decision]
            self._session.complain(error)
            self.changed.emit()

        if view := self._session.view:
            which = view.shot.id, decision.fix.id
            self._session.change(lambda space: act(space.project, *which, space.person), failed=refused)

    def _follow_version(self) -> None:
        view = self._session.view
        # Decisions are about the newest version, so one that arrives ends them too.
        shown = view.id_if_newest if view else ""
        if shown != self._version_id:
            self._version_id, self._decisions = shown, []
            self.changed.emit()


def _mark(decision: RecheckDecision, project: Project, shot_id: str, fix_id: str, by: str) -> Ledger:
    return fixes.mark_fix(project, shot_id, fix_id, "fixed" if decision.closed else "still", by)
