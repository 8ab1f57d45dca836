"""Choosing shots to send, seeing what a merge would bring, and resolving its conflicts."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QTreeWidget, QTreeWidgetItem, QWidget

from core.project import Shot
from core.usecases.teamwork import Dispute, ShotChange, resolve_dispute
from core.wording import for_people
from ui.state.session import Session
from ui.widgets.looks import WARNING
from ui.widgets.parts import Dialog, EmptyView, Scroller, clear, column, frame, row
from ui.widgets.text import ElidedLabel, button, label, tooltip
from ui.widgets.theme import colours
from ui.widgets.wording import counted, dotted, when


class ShotPicker(Dialog):
    """A dialog that lists shots, each with a tick box."""

    def __init__(self, parent: QWidget, title: str, about: str, verb: str) -> None:
        super().__init__(parent, verb, (720, 500))
        self.items: dict[str, QTreeWidgetItem] = {}  # By shot id.
        self.shots = QTreeWidget(columnCount=2)
        self.shots.setHeaderHidden(True)
        self.shots.setRootIsDecorated(False)
        self.save = button(verb, self.accept, "primary")
        self.save.setDefault(True)
        every = button("All", partial(self._tick_all, Qt.CheckState.Checked), "flat")
        none = button("None", partial(self._tick_all, Qt.CheckState.Unchecked), "flat")
        self.foot = row(every, none, None, button("Cancel", self.reject), self.save)
        head = ElidedLabel(title, "heading"), label(about, role="muted", wrap=True)
        self.setLayout(column(*head, self.shots, self.foot, margins=(20, 18, 20, 18)))
        self.shots.itemChanged.connect(lambda: self.save.setEnabled(bool(self.ticked)))

    @property
    def ticked(self) -> list[str]:
        return [key for key, item in self.items.items() if item.checkState(0) == Qt.CheckState.Checked]

    def add(self, shot_id: str, name: str, about: str, ticked: bool) -> QTreeWidgetItem:
        self.items[shot_id] = item = QTreeWidgetItem([name, about])
        item.setToolTip(0, tooltip(name))
        item.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self.shots.addTopLevelItem(item)
        return item

    def open(self) -> None:
        self.ensurePolished()  # Otherwise the rows are measured without their padding.
        self.shots.setColumnWidth(0, min(self.shots.sizeHintForColumn(0) + 24, self.width() // 2))
        super().open()

    def _tick_all(self, state: Qt.CheckState) -> None:
        for item in self.items.values():
            item.setCheckState(0, state)


class SendDialog(ShotPicker):
    def __init__(self, parent: QWidget, shots: Sequence[Shot], current: str) -> None:
        about = "They go into one new file with all of their history, which a colleague opens or merges."
        super().__init__(parent, "Send shots", about, "Save…")
        for shot in shots:
            self.add(shot.id, shot.name, counted(len(shot.versions), "version"), shot.id == current)
        self.films = QCheckBox("With a playable copy of each newest film")
        self.films.setChecked(True)
        self.foot.insertWidget(2, self.films)


class MergeDialog(ShotPicker):
    def __init__(self, parent: QWidget, name: str, changes: Sequence[ShotChange]) -> None:
        about = (
            "Nothing is lost or doubled. Where both of you used a number, the later use gets the next one."
        )
        super().__init__(parent, f"Merge {name}", about, "Merge")
        self.resize(1040, 560)
        for change in changes:
            item = self.add(change.shot_id, change.name, change.summary, True)
            item.setToolTip(1, tooltip(change.summary))
            if change.conflicts:
                item.setIcon(1, WARNING.icon)
            for line in (*change.news.lines, *change.renumbered):
                detail = QTreeWidgetItem(item, ["", line])
                detail.setToolTip(1, tooltip(line))
                detail.setForeground(1, QColor(colours.MUTED))
            item.setExpanded(True)


class ConflictsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Conflicts", (780, 540))
        self._session = session
        self._shown: Sequence[Dispute] | None = None
        self._list = Scroller(spacing=8, margins=(0, 4, 8, 4))
        about = "Neither had seen the other's decision. The later stands until you choose; both are kept."
        head = label("Conflicts", "heading"), label(about, role="muted", wrap=True)
        foot = row(None, button("Close", self.accept))
        self.setLayout(column(*head, self._list, foot, margins=(20, 18, 20, 18)))
        session.shots_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        if self._session.disputes == self._shown:
            return
        self._shown, body = self._session.disputes, self._list.body
        clear(body)
        if not self._shown:
            body.addWidget(EmptyView("check-circle-outline", "All resolved"))
        for dispute in self._shown:
            sides = row()
            for place, side in enumerate(dispute.sides):
                said = label(for_people(side.said), wrap=True)
                said.setMinimumWidth(1)
                keep = button(f"Keep {side.by}’s", partial(self._keep, dispute, place))
                who = ElidedLabel(dotted(side.by, when(side.at)), "small", "faint")
                card = column(who, said, None, row(keep, None), margins=(12, 10, 12, 10))
                sides.addWidget(frame(card, "card"), 1)
            body.addLayout(column(6, label(dispute.title, "strong", wrap=True), sides, spacing=6))

    def _keep(self, dispute: Dispute, side: int) -> None:
        self._session.change(lambda space: resolve_dispute(space.project, dispute, side, space.person))
