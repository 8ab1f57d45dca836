"""The Calibration page, which shows each role's standing and lists the project's studies."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QShowEvent

from core.calibration import wording
from core.project import KeptStudy
from core.usecases.browsing import study_history
from core.usecases.reviewing import RoleStanding, Workspace, standings
from ui.features.calibration.commands import CalibrationCommands
from ui.features.calibration.study_view import StudyView
from ui.shared.history_page import HistoryItem, HistoryPage
from ui.state.looks import MODEL_STANDINGS, UNFINISHED
from ui.state.preferences import Preferences
from ui.state.session import Session
from ui.state.wording import model_name
from ui.state.work import Work
from ui.widgets.parts import EmptyView, LayoutPart, Offer, clear, row
from ui.widgets.text import button, tooltip
from ui.widgets.wording import dotted, when


class CalibrationPage(HistoryPage[KeptStudy]):
    def __init__(
        self, session: Session, work: Work, do: CalibrationCommands, preferences: Preferences
    ) -> None:
        offer = Offer("Run a study…", do.start)
        about = "A study shows whether a model tells good from bad, and can be flattered or instructed."
        self._standings = row(spacing=2)
        empty = EmptyView("flask-outline", "Can this judge be trusted?", about, offer)
        super().__init__(session, work, "Calibration", empty, offer)
        self._do, self._preferences = do, preferences
        preferences.changed.connect(self._read_standings)

    def head_parts(self) -> Sequence[LayoutPart]:
        return (self._standings,)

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
                lambda: standings(settings), self._show_standings, key="standings"
            )

    def _show_standings(self, found: Sequence[RoleStanding]) -> None:
        clear(self._standings)
        for each in (each for each in found if each.role == each.who.role):
            state, role = MODEL_STANDINGS[each.standing], each.who.role
            text = f"{wording.ROLE_NAMES[role].capitalize()}: {state.word.lower()}"
            chip = button(text, partial(self._do.start, role), "flat")
            chip.setIcon(state.icon)
            chip.setToolTip(tooltip(f"{model_name(each.who.model)}\n{each.sentence}".strip()))
            self._standings.addWidget(chip)


def _line(kept: KeptStudy) -> HistoryItem[KeptStudy]:
    about = dotted(wording.ROLE_NAMES[kept.plan.role], when(kept.at))
    state = MODEL_STANDINGS["holds" if kept.holds else "failed"] if kept.study else UNFINISHED["interrupted"]
    return HistoryItem(kept.id, wording.model_of(kept.plan.examinee), about, state, kept)
