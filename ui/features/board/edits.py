"""Editing the details and decisions of the chosen shots, and undoing that."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QRect, Signal
from PySide6.QtWidgets import QLineEdit, QMenu

from core.project import natural_order
from core.usecases.ledger import BoardRow
from core.usecases.reviewing import Workspace
from core.usecases.shots import (
    DecidedShots,
    DetailEdit,
    approve_shots,
    edit_details,
    needs_a_reason,
    send_shots_back,
    take_back_decisions,
    undo_details,
)
from core.wording import for_people
from ui.features.board.editor import CellEditor
from ui.features.board.model import ShotOnBoard
from ui.features.board.rows import DETAIL_COLUMNS, TITLES, people_in
from ui.features.board.table import BoardTable
from ui.shared.forms import Form
from ui.shared.notes.looks import wrapped
from ui.state.looks import DECISIONS, OUTCOMES
from ui.state.session import Session
from ui.widgets.parts import Scroller, beside
from ui.widgets.text import ElidedLabel, ask
from ui.widgets.wording import counted, dotted, listed


class BoardEdits(QObject):
    """Each edit takes its shots when it begins, so neither sorting nor a refresh can change them."""

    done = Signal(str)  # What has just been done, in a sentence.

    def __init__(self, session: Session, table: BoardTable) -> None:
        super().__init__(table)
        self._session, self._table = session, table
        self.editor: CellEditor | None = None
        self._edited = "", ""  # The key of the line that the editor lies over, and the column's title.
        self._undoings: list[Callable[[], object]] = []
        table.edit_wanted.connect(self.edit)
        table.clear_wanted.connect(self.clear)
        for moved in (table.rearranged, table.header().sectionResized):
            moved.connect(self._follow_cell)
        session.closing.connect(self.leave_editor)
        session.opened.connect(self._undoings.clear)

    @property
    def rows(self) -> list[BoardRow]:
        """The chosen shots, or else the one that the keys are on."""
        line = self._table.current_line
        return self._table.chosen or ([line.row] if isinstance(line, ShotOnBoard) else [])

    def can_undo(self) -> bool:
        return bool(self._undoings)

    def undo(self) -> None:
        if self._undoings:
            self._undoings.pop()()

    def leave_editor(self) -> None:
        if self.editor:
            self.editor.leave()

    def edit(self, title: str, typed: str = "") -> None:
        self.leave_editor()
        rows, line = self.rows, self._table.current_line
        if not rows:
            return
        key = line.key if line else rows[0].shot.id
        self._table.place_on(key, TITLES.index(title))
        self._table.scrollTo(self._table.currentIndex())
        cell = self._table.cell_of(key, title) or QRect()
        if title == "Decision":
            self._offer_decisions(rows, cell)
            return
        name, shown = DETAIL_COLUMNS[title], next((row for row in rows if row.shot.id == key), rows[0])
        text = shown.shot.details.due_words if name == "due" else getattr(shown.shot.details, name)
        editor = CellEditor(self._table.viewport(), title, text, self._known(name, ()), len(rows))
        self.editor, self._edited = editor, (key, title)
        editor.entered.connect(partial(self._set, rows, title))
        editor.refused.connect(lambda why: self._session.complain(f"The due date was not changed. {why}"))
        editor.ended.connect(self._editor_ended)
        editor.lie_over(cell)
        editor.show()
        editor.setFocus()
        if typed:
            editor.begin_with(typed)

    def clear(self, title: str) -> None:
        if title == "Decision":
            self.take_back(self.rows)
        else:
            self._set(self.rows, title, "")

    def approve(self, rows: Sequence[BoardRow]) -> None:
        if not (workspace := self._session.workspace):
            return
        by, done = workspace.person, partial(self._decided, "Approved")
        faulty = [row for row in rows if needs_a_reason(row, by)]
        if not faulty:
            self._session.change(lambda opened: approve_shots(opened.project, rows, by), done)
            return
        about = f"This signs off in the name of {by}. Say why these are accepted as they are."
        form = Form(self._table.window(), self._session, f"Approve {_named(rows)}", about, "Approve")
        form.body.addWidget(_accepted(faulty))
        reason = form.add("Reason", QLineEdit())

        def read() -> Callable[[Workspace], DecidedShots]:
            why = reason.text()
            return lambda opened: approve_shots(opened.project, rows, by, why)

        form.save.setEnabled(False)
        reason.textChanged.connect(lambda text: form.save.setEnabled(bool(text.strip())))
        form.ask(read, done)
        reason.setFocus()

    def send_back(self, rows: Sequence[BoardRow]) -> None:
        about = "This asks for a retake of the newest version. It does not change what the judges found."
        form = Form(self._table.window(), self._session, f"Send back {_named(rows)}", about, "Send back")
        reason = form.add("Reason", QLineEdit(placeholderText="Optional."))

        def read() -> Callable[[Workspace], DecidedShots]:
            why = reason.text()
            return lambda opened: send_shots_back(opened.project, rows, opened.person, why)

        form.ask(read, partial(self._decided, "Sent back"))

    def take_back(self, rows: Sequence[BoardRow]) -> None:
        if decided := [row for row in rows if row.decision]:
            title = f"Take back the decision on {_named(decided)}?"
            about = "You can take back only your own. An earlier decision then counts again."
            ask(self._table, title, about, "Take back", partial(self._take_back, decided))

    def _take_back(self, rows: Sequence[BoardRow]) -> None:
        self._session.change(
            lambda opened: take_back_decisions(opened.project, rows, opened.person),
            partial(self._report, "Took back the decision on"),
        )

    def _offer_decisions(self, rows: Sequence[BoardRow], cell: QRect) -> None:
        menu = QMenu(self._table)
        menu.aboutToHide.connect(menu.deleteLater)
        many = f" {len(rows):,} shots" * (len(rows) > 1)
        menu.addAction(DECISIONS["approved"].icon, f"&Approve{many}", partial(self.approve, rows))
        menu.addAction(
            DECISIONS["retake"].icon, f"Send{many} back for a &retake…", partial(self.send_back, rows)
        )
        undecide = menu.addAction("&Take back my decision…", partial(self.take_back, rows))
        undecide.setEnabled(any(row.decision for row in rows))
        menu.popup(self._table.viewport().mapToGlobal(cell.bottomLeft()))

    def _decided(self, verb: str, result: DecidedShots) -> None:
        if result.changed:
            self._undoings.append(partial(self._take_back, result.changed))
        self._report(verb, result)

    def _report(self, verb: str, result: DecidedShots) -> None:
        self.done.emit(f"{verb} {_named(result.changed)}." if result.changed else "Nothing was changed.")
        names: dict[str, list[str]] = defaultdict(list)
        for name, why in result.refused:
            names[why].append(name)
        if names:
            lines = [f"{', '.join(shots)}: {why}" for why, shots in names.items()]
            self._session.complain("\n".join([f"{counted(len(result.refused), 'shot')} refused.", *lines]))

    def _known(self, name: str, without: Sequence[BoardRow]) -> list[str]:
        """Return the values of a detail that the project's shots use. Makers can be assigned to as well."""
        left_out = {row.shot.id for row in without}
        values = {getattr(shot.details, name) for shot in self._session.shots if shot.id not in left_out}
        if name == "assignee":
            values = {person for each in values for person in people_in(each)}
            values |= {version.maker for shot in self._session.shots for version in shot.versions}
        return sorted(filter(None, values), key=lambda each: (natural_order(each), each))

    def _set(self, rows: Sequence[BoardRow], title: str, typed: str) -> None:
        name, shot_ids = DETAIL_COLUMNS[title], [row.shot.id for row in rows]
        # A name that is typed in another case is spelt as the rest of the project spells it.
        spelt = [each for each in self._known(name, rows) if each.casefold() == typed.casefold()]
        value = spelt[0] if spelt and typed not in spelt else typed

        def saved(edits: list[DetailEdit]) -> None:
            if edits:
                self._undoings.append(partial(self._put_back, edits))
                what = "due date" if name == "due" else name
                self.done.emit(
                    f"{'Set' if value else 'Cleared'} the {what} of {counted(len(edits), 'shot')}."
                )

        self._session.change(
            lambda opened: edit_details(opened.project, shot_ids, {name: value}, opened.person), saved
        )

    def _put_back(self, edits: Sequence[DetailEdit]) -> None:
        def undone(left: list[DetailEdit]) -> None:
            self.done.emit(f"Undid the edit of {counted(len(edits) - len(left), 'shot')}.")
            if names := [shot.name for each in left if (shot := self._session.shot_with(each.shot_id))]:
                self._session.remark(f"The edit of {listed(names)} was not undone, as there is a newer one.")

        self._session.change(lambda opened: undo_details(opened.project, edits, opened.person), undone)

    def _follow_cell(self) -> None:
        if self.editor and (cell := self._table.cell_of(*self._edited)):
            self.editor.lie_over(cell)

    def _editor_ended(self) -> None:
        if self.editor and self.editor.field.hasFocus():
            self._table.setFocus()
        self.editor = None


def _named(rows: Sequence[BoardRow]) -> str:
    return rows[0].shot.name if len(rows) == 1 else counted(len(rows), "shot")


def _accepted(rows: Sequence[BoardRow]) -> Scroller:
    """List what counts against each shot, for whoever approves it all the same."""
    listing = Scroller(margins=(0, 0, 8, 0))
    for row, found in ((row, row.latest) for row in rows if row.latest):
        look = OUTCOMES[row.state]
        said = [f"{fix.id} {fix.text}" for fix in row.ledger.open]
        said = said or [for_people(each.text) for each in (found.outcome.reasons if found.outcome else ())]
        head = ElidedLabel(
            dotted(f"{row.shot.name} {found.version.label}", look.word), "strong", is_name=True
        )
        listing.body.addLayout(beside(look, head, wrapped("\n".join(said), "small", "muted")))
    listing.setFixedHeight(min(260, 30 + sum(30 + 18 * len(row.ledger.open) for row in rows)))
    return listing
