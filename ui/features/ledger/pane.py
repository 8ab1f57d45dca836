"""The pane under the picture that shows a shot's history: the ledger, its plots and its stop lines."""

from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QMenu, QStackedWidget, QTabWidget

from core.ledger import Fix, Ledger
from core.project import Shot
from core.usecases.browsing import ShotProgress
from core.usecases.ledger import FixGlimpse, before_and_after
from core.wording import words_for
from ui.features.ledger.before_after import BeforeAndAfter
from ui.features.ledger.fix_commands import FixCommands
from ui.features.ledger.grid import LedgerTable
from ui.features.ledger.plots import FixesPlot, ScoresPlot
from ui.state.looks import STOP
from ui.state.session import Session
from ui.widgets.looks import NOTE, WARNING
from ui.widgets.parts import EmptyView, Notice, Notices, Scroller
from ui.widgets.text import label, literal
from ui.widgets.wording import counted, dotted, when

_COUNTED = ("open", "stopped", "fixed", "stale")


class LedgerPane(QTabWidget):
    fix_chosen = Signal(Fix)
    place_chosen = Signal(object, FixGlimpse)  # A fix's place before (or None), and after.

    def __init__(self, session: Session, commands: FixCommands) -> None:
        super().__init__()
        self._session, self._commands = session, commands
        self._ledger = Ledger()
        self.grid, self.scores, self.fixes, self.stops = LedgerTable(), ScoresPlot(), FixesPlot(), Notices()
        self._table = QStackedWidget()
        empty = "No fixes yet. Reviews and notes add them, and each new version rechecks them."
        self._table.addWidget(EmptyView(text=empty))
        self._table.addWidget(self.grid)
        self._stop_list = Scroller(margins=(0, 0, 0, 0))
        self._stop_list.body.addWidget(self.stops)
        self.addTab(self._table, "Ledger")
        self.addTab(self.scores, "Scores")
        self.addTab(self.fixes, "Opened and closed")
        self.addTab(self._stop_list, "Stop lines")
        self._totals = label(style="small", role="faint")
        self._totals.setContentsMargins(0, 0, 12, 6)
        self.setCornerWidget(self._totals)
        self.setMinimumHeight(120)
        self.menu = QMenu(self)
        self.grid.fix_chosen.connect(self.fix_chosen)
        self.grid.cell_chosen.connect(self._open_cell)
        self.grid.menu_wanted.connect(self._show_menu)
        for plot in (self.scores, self.fixes):
            plot.version_chosen.connect(lambda version: session.select(version.shot_id, version.id))

    def set_lead(self, lead: bool) -> None:
        self.setTabVisible(self.indexOf(self.scores), lead)

    def show_stop_lines(self) -> None:
        self.setCurrentWidget(self._stop_list)

    def show_progress(self, progress: ShotProgress | None) -> None:
        self._ledger = ledger = progress.grid.ledger if progress else Ledger()
        self._table.setCurrentIndex(bool(ledger.fixes))
        on_screen = progress.artist.version.ordinal if progress else 0
        if progress:
            self.grid.show_grid(progress.grid, on_screen)
        for plot in (self.scores, self.fixes):
            plot.show_rounds(progress.figures if progress else (), on_screen)
        counts = {state: sum(fix.state == state for fix in ledger.fixes) for state in _COUNTED}
        totals = (f"{count} {words_for(state).lower()}" for state, count in counts.items() if count)
        self._totals.setText(dotted(counted(len(ledger.rounds), "round"), *totals))
        history = self._stop_history(ledger, progress.assessment.shot) if progress else []
        none = "No stop line. One appears when the values wanted for a target turn back over three rounds."
        self.stops.show_notices(history or [Notice(NOTE, none)])

    def _stop_history(self, ledger: Ledger, shot: Shot) -> list[Notice]:
        notices = []
        for line in ledger.stop_lines:
            asked = [
                f"{each.who} asked for {each.value} in {shot.name_of(each.round).label}"
                for each in line.asked
            ]
            lift = self._commands.lift_offer(line)
            notices.append(Notice(STOP, f"{line.text}\n{'; '.join(asked)}.", (lift,)))
        notices += [Notice(WARNING, clash.text) for clash in ledger.clashes]
        for each in ledger.lifted:
            at = when(each.at) if each.at else None
            lifted = dotted(f"{each.by} lifted the stop line on {each.target}", at)
            notices.append(Notice(NOTE, f"{lifted}\n{each.reason}"))
        return notices

    def _open_cell(self, fix: Fix, round: int) -> None:
        workspace, shot = self._session.workspace, self._session.shot

        def show(pair: tuple[FixGlimpse | None, FixGlimpse]) -> None:
            BeforeAndAfter(self, fix, *pair, partial(self.place_chosen.emit, *pair)).open()

        if workspace and shot:
            self._session.threads.reading.run_task(
                lambda task: before_and_after(workspace.project, shot.id, fix, round, task),
                show,
                self._session.complain,
                key="before and after",
            )

    def _show_menu(self, fix: Fix, place: QPoint) -> None:
        self.menu.clear()
        self.menu.addAction("Before and after", partial(self._open_cell, fix, fix.history[-1].round))
        self.menu.addSeparator()
        for offer in self._commands.offers(fix, self._ledger):
            self.menu.addAction(literal(offer.text), offer.run)
        if fix.target and len(self._ledger.targets) > 1:
            self.menu.addAction("Merge its target…", partial(self._commands.merge, fix.target))
        self.menu.popup(place)
