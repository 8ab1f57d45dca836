"""The gallery, which shows a shot's candidates best first, to be kept or dropped from the keyboard."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListView, QStackedWidget, QWidget

from core.errors import StoplineError
from core.project import Pick, Version
from core.usecases.importing import Candidate, ranked
from ui.features.cull.commands import CullCommands
from ui.features.cull.loupe import Loupe
from ui.features.cull.tiles import CandidateTiles, TilePainter
from ui.shared.forms import choice
from ui.state.looks import NO_SPEC, NOT_REVIEWED, VERDICTS
from ui.state.session import Session
from ui.state.thumbnails import Thumbnails
from ui.state.work import Work
from ui.widgets.actions import Action, ActionTable
from ui.widgets.parts import EmptyView, Notice, Notices, Offer, column, frame, row, splitter
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.wording import counted, dotted

_PICKED: dict[str, tuple[Pick, ...]] = {
    "All": ("", "kept", "dropped"),
    "Not dropped": ("", "kept"),
    "Undecided": ("",),
    "Kept": ("kept",),
    "Dropped": ("dropped",),
}
_ANY_FIELD = "Any field"
_SelectionFlag = QItemSelectionModel.SelectionFlag


class Gallery(QWidget):
    spec_wanted = Signal()
    generation_wanted = Signal()
    jury_wanted = Signal(list)  # The ids of the candidates to tick.

    def __init__(self, session: Session, work: Work, commands: CullCommands, thumbnails: Thumbnails) -> None:
        super().__init__()
        self._session, self._work, self._commands = session, work, commands
        self._all: Sequence[Candidate] = ()
        self._reading = self._stale = False
        self.tiles, self.loupe, self.notices = CandidateTiles(self), Loupe(session), Notices()
        self.grid = QListView(uniformItemSizes=True, viewMode=QListView.ViewMode.IconMode)
        self.grid.setAccessibleName("Candidates")
        self.grid.setMovement(QListView.Movement.Static)
        self.grid.setResizeMode(QListView.ResizeMode.Adjust)
        self.grid.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.grid.setModel(self.tiles)
        self.grid.setItemDelegate(TilePainter(self.grid, self.tiles, thumbnails))
        self.picked, self.field = choice(_PICKED), choice([_ANY_FIELD])
        self.verdict = choice(state.word for state in VERDICTS.values())
        self._title = ElidedLabel(style="heading", is_name=True)
        self._totals = label(style="small", role="faint")
        self.table = ActionTable(self, self._actions(), when=self.isVisible)
        self._lay_out()
        self.setFocusProxy(self.grid)
        for box, name in ((self.picked, "Show"), (self.field, "Field"), (self.verdict, "Verdict")):
            box.setAccessibleName(name)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            box.currentIndexChanged.connect(self._show)
        self.grid.selectionModel().currentChanged.connect(self._show_current)
        thumbnails.arrived.connect(self.grid.viewport().update)
        session.opened.connect(self._forget)
        session.view_changed.connect(self._read)
        work.changed.connect(self._show_notices)

    @property
    def current(self) -> Candidate | None:
        index = self.grid.currentIndex()
        return self.tiles.shown[index.row()] if index.isValid() else None

    def showEvent(self, event: QShowEvent) -> None:
        self._read()

    def _actions(self) -> list[Action]:
        do = self._commands

        def any_dropped() -> bool:
            return bool(self._dropped())

        def delete_dropped() -> None:
            do.delete(self._dropped())

        decide = partial(Action, menu="Candidates", enabled=lambda: self.current is not None)
        add, delete = partial(Action, menu="Candidates", group="add"), partial(decide, group="delete")
        add_folder = "Add a folder of candidates…"
        return [
            decide("keep", "Keep", partial(self._pick, "kept"), keys=("K",)),
            decide("drop", "Drop", partial(self._pick, "dropped"), keys=("X",)),
            decide("undecide", "Undecide", partial(self._pick, ""), keys=("U",)),
            decide("promote", "Promote to a version", self._promote, keys=("P",)),
            decide("to jury", "Send to the jury…", self._send_to_jury, keys=("J",)),
            add("add candidates", "Add candidates…", do.choose_files, icon="plus"),
            add("add candidates folder", add_folder, do.choose_folder, icon="folder-plus-outline"),
            delete("delete candidates", "Delete…", lambda: do.delete(self._selected()), keys=("Del",)),
            delete("delete dropped", "Delete the dropped…", delete_dropped, enabled=any_dropped),
        ]

    def _lay_out(self) -> None:
        do = self._commands
        about = "Drop many takes here. Each is audited against the shot's spec, and stays out of its ledger."
        offers = (
            Offer("Add a folder…", do.choose_folder),
            Offer("Add files…", do.choose_files),
            Offer("Generate…", self.generation_wanted.emit),
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(EmptyView("view-grid-outline", "No candidates yet", about, *offers))
        grid = frame(row(self.grid, margins=(8, 6, 0, 0)))
        panes = splitter("gallery", Qt.Orientation.Horizontal, grid, self.loupe)
        panes.setStretchFactor(0, 1)
        panes.setSizes([930, 430])
        self._pages.addWidget(panes)
        adding = map(self.table.button, ("add candidates", "add candidates folder"))
        generate = button("Generate…", self.generation_wanted.emit, "flat", "creation-outline")
        filters = self.picked, 8, self.field, self.verdict
        head = row(self._title, 4, *adding, generate, None, *filters, spacing=6, margins=(14, 6, 12, 6))
        keys = [
            button(f"{action.text}   {action.keys[0]}", self.table[action.id].trigger, "flat")
            for action in self.table.actions
            if not action.group
        ]
        body = column(frame(head, "bar"), self.notices, spacing=0)
        body.addWidget(self._pages, 1)
        body.addLayout(row(self._totals, None, *keys, margins=(14, 4, 10, 4)))
        self.setLayout(body)

    def _forget(self) -> None:
        self._all, self._reading = (), False

    def _read(self) -> None:
        """Read the candidates. Requests that arrive during a reading cause just one more after it."""
        workspace, shot, earlier = self._session.workspace, self._session.shot, self._all
        self._stale = self._reading
        if not (self.isVisible() and workspace and shot) or self._reading:
            return

        def done(candidates: Sequence[Candidate]) -> None:
            self._all, self._reading = candidates, False
            self._show()
            if self._stale:
                self._read()

        def failed(error: StoplineError) -> None:
            self._reading = False
            self._session.complain(error)

        self._reading = True
        self._session.threads.reading.run(lambda: ranked(workspace.project, shot.id, earlier), done, failed)

    def _show(self) -> None:
        shot = self._session.shot
        names = [_ANY_FIELD, *dict.fromkeys(name for each in self._all for name in each.verdicts)]
        if names != [self.field.itemText(place) for place in range(self.field.count())]:
            with QSignalBlocker(self.field):
                chosen = self.field.currentText()
                self.field.clear()
                self.field.addItems(names)
                self.field.setCurrentText(chosen)
        self.verdict.setEnabled(self.field.currentIndex() > 0)
        self._show_tiles(list(filter(self._is_wanted, self._all)))
        self._pages.setCurrentIndex(bool(self._all))
        self._title.setText(f"Candidates for {shot.name}" if shot else "")
        picks = [each.version.pick for each in self._all]
        shown = f"{len(self.tiles.shown)} of {counted(len(self._all), 'candidate')}"
        self._totals.setText(
            dotted(shown, f"{picks.count('kept')} kept", f"{picks.count('dropped')} dropped")
        )
        self._show_notices()

    def _show_notices(self) -> None:
        shot = self._session.shot
        due = [each.version.id for each in self._all if each.due and each.version.pick != "dropped"]
        notices = []
        if shot and shot.revision_id is None:
            text = "Candidates are ranked by the shot's spec, and it has none."
            notices = [Notice(NO_SPEC, text, (Offer("Write a spec…", self.spec_wanted.emit),))]
        elif due and not self._work.busy:
            text = f"{counted(len(due), 'candidate')} not yet audited against the spec and checks in force."
            notices = [Notice(NOT_REVIEWED, text, (Offer("Audit them", partial(self._work.audit, due)),))]
        self.notices.show_notices(notices)

    def _is_wanted(self, candidate: Candidate) -> bool:
        verdict = candidate.verdicts.get(self.field.currentText())
        fits = not self.field.currentIndex() or verdict == list(VERDICTS)[self.verdict.currentIndex()]
        return fits and candidate.version.pick in _PICKED[self.picked.currentText()]

    def _show_tiles(self, candidates: Sequence[Candidate]) -> None:
        """Show these candidates, keeping the same ones selected even if new results have reordered them."""
        current, place = self.current, max(self.grid.currentIndex().row(), 0)
        selected, scrolled = {each.id for each in self._selected()}, self.grid.verticalScrollBar().value()
        self.tiles.show_candidates(candidates)
        ids = [each.version.id for each in candidates]
        if ids and not self.grid.currentIndex().isValid():
            if current and current.version.id in ids:
                place = ids.index(current.version.id)
            self.grid.setCurrentIndex(self.tiles.index(min(place, len(ids) - 1)))
            for index in (self.tiles.index(at) for at, each in enumerate(ids) if each in selected):
                self.grid.selectionModel().select(index, _SelectionFlag.Select)
            self.grid.doItemsLayout()
            self.grid.verticalScrollBar().setValue(scrolled)
        self._show_current()

    def _show_current(self) -> None:
        self.loupe.show_candidate(self.current)
        self.table.refresh()

    def _selected(self) -> list[Version]:
        rows = sorted(index.row() for index in self.grid.selectedIndexes())
        if not rows and self.current:
            return [self.current.version]
        return [self.tiles.shown[at].version for at in rows]

    def _dropped(self) -> list[Version]:
        return [each.version for each in self._all if each.version.pick == "dropped"]

    def _pick(self, pick: Pick) -> None:
        """Mark the selected candidates and move to the next, so that each takes one key press."""
        self._commands.pick(self._selected(), pick)
        last = max(index.row() for index in (*self.grid.selectedIndexes(), self.grid.currentIndex()))
        following = self.tiles.index(min(last + 1, len(self.tiles.shown) - 1))
        self.grid.selectionModel().setCurrentIndex(following, _SelectionFlag.ClearAndSelect)

    def _send_to_jury(self) -> None:
        """Send the selected candidates to the jury. If only one is selected, send the kept ones too."""
        chosen = self._selected()
        kept = [each.version for each in self._all if each.version.pick == "kept" and len(chosen) == 1]
        self.jury_wanted.emit([each.id for each in (*chosen, *kept)])

    def _promote(self) -> None:
        if self.current:
            self._commands.promote(self.current.version)
