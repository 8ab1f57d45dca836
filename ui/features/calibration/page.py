"""The Calibration page, which shows each role's standing and lists the project's studies."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QShowEvent

from core.calibration import wording
from core.project import KeptStudy
from core.usecases.browsing import study_history
from core.usecases.reviewing import Workspace, standings
from core.usecases.setup import STUDY_EXAMPLE
from ui.features.calibration.commands import CalibrationCommands
from ui.features.calibration.standings import Standings
from ui.features.calibration.study_view import StudyView
from ui.shared.history_page import HistoryItem, HistoryPage, PagePurpose
from ui.state.looks import MODEL_STANDINGS, UNFINISHED
from ui.state.preferences import Preferences
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.parts import EmptyView, LayoutPart, Offer
from ui.widgets.wording import dotted, when

_PURPOSE = PagePurpose(
    "Calibration",
    "flask-outline",
    "Can a model be trusted as a judge?",
    "A study shows it samples whose right answers are known, and a few tricks. Run one before you rely on a "
    "model that is new to you.",
    STUDY_EXAMPLE,
)


class CalibrationPage(HistoryPage[KeptStudy]):
    def __init__(
        self, session: Session, work: Work, do: CalibrationCommands, preferences: Preferences
    ) -> None:
        self.standings = Standings(do.start)
        super().__init__(session, work, _PURPOSE, Offer("Run a study…", do.start))
        self._do, self._preferences = do, preferences
        preferences.changed.connect(self._read_standings)
        self.example.worked_out.connect(lambda: preferences.follow_project())

    def head_parts(self) -> Sequence[LayoutPart]:
        return ()

    def foot_parts(self) -> Sequence[LayoutPart]:
        return (self.standings,)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._read_standings()

    def reader(self) -> Callable[[Workspace], Sequence[HistoryItem[KeptStudy]]]:
        return lambda workspace: [_line(each) for each in study_history(workspace.project)]

    def fill(self, item: KeptStudy) -> None:
        if item.study:
            finished = (line.item for line in self.lines if line.item.study)
            others = [each for each in finished if each.plan.role == item.plan.role and each.id != item.id]
            self.detail.body.addWidget(StudyView(self.session, self._do, item, others))
        else:
            carry_on = Offer("Carry on…", partial(self._do.start, item.plan.role, item))
            unfinished = EmptyView("pause-circle-outline", wording.title(item.plan), item.sentence, carry_on)
            self.detail.body.addWidget(unfinished)

    def _read_standings(self) -> None:
        if self.isVisible() and (settings := self._preferences.settings):
            self._preferences.background.run(
                lambda: standings(settings), self.standings.show_standings, key="standings"
            )


def _line(kept: KeptStudy) -> HistoryItem[KeptStudy]:
    about = dotted(wording.ROLE_NAMES[kept.plan.role], when(kept.at))
    finished = MODEL_STANDINGS["holds" if kept.holds else "failed"]
    state = finished if kept.study else UNFINISHED["interrupted"]
    return HistoryItem(kept.id, wording.model_of(kept.plan.examinee), about, state, kept)
