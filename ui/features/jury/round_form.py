"""The form for choosing a round's target and attempts."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QSpinBox, QWidget

from core.errors import BadInput
from core.judges.jury import MOST_VOTES, USUAL_VOTES, Jury
from core.project import Media, Version
from core.usecases.contests import RoundRequest, calls_for, check_size
from core.usecases.reviewing import Workspace
from ui.shared.forms import Form, choice
from ui.state.session import Session
from ui.widgets.parts import row
from ui.widgets.prompts import STILLS_AND_FILMS, Chooser
from ui.widgets.text import button, label
from ui.widgets.wording import counted


class RoundForm(Form):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        chooser: Chooser,
        jury: Jury,
        candidates: Sequence[Version],
        ticked: Collection[str],
    ) -> None:
        about = "Each vote sees the target and one attempt: no rival, prompt or name."
        super().__init__(parent, session, "Send to the jury", about, "Ask the jury")
        shot, self._jury = session.shot, jury
        versions = shot.versions[::-1] if shot else ()
        self._targets: list[Media | Version | Path] = [*(shot.references[::-1] if shot else ()), *versions]
        self._attempts: list[Version | Path] = []
        self.target, self.attempts = choice(map(_name, self._targets)), QListWidget()
        self.target.setCurrentIndex(0)
        self.target.setAccessibleName("Target")
        self.attempts.setMinimumHeight(170)
        self.attempts.ensurePolished()  # Otherwise its rows are measured without their padding.
        self.votes = QSpinBox(minimum=1, maximum=MOST_VOTES)
        self.pairwise = QCheckBox("Cross-check pair by pair")
        self.votes.setValue(USUAL_VOTES)
        self.cost = label(role="muted", wrap=True)
        for each in (*candidates, *versions):
            self._add_attempt(each, each.id in ticked)
        target_file = button("A file…", lambda: chooser.file("The target", STILLS_AND_FILMS, self.add_target))
        more = button("Add files…", lambda: chooser.files("Attempts", STILLS_AND_FILMS, self.add_attempts))
        targets = row(self.target, target_file)
        targets.setStretch(0, 1)
        self.body.addWidget(label("Target", "caption", "faint"))
        self.body.addLayout(targets)
        self.add("Attempts", self.attempts)
        self.body.addLayout(row(more, None))
        if jury.seats or jury.fallback:
            self.votes.setAccessibleName("Votes")
            self.body.addLayout(row(label("Votes", role="muted"), self.votes, 12, self.pairwise, None))
        self.body.addWidget(self.cost)
        for signal in (self.attempts.itemChanged, self.votes.valueChanged, self.pairwise.toggled):
            signal.connect(self._show_cost)
        self._show_cost()

    def add_target(self, path: Path) -> None:
        self._targets.append(path)
        self.target.addItem(path.name)
        self.target.setCurrentIndex(self.target.count() - 1)

    def add_attempts(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if path not in self._attempts:
                self._add_attempt(path, True)
        self.attempts.scrollToBottom()
        self._show_cost()

    def read(self) -> Callable[[Workspace], RoundRequest]:
        if not self._targets:
            raise BadInput("Choose a file as the target.")
        if not self._ticked():
            raise BadInput("Tick at least one attempt, or add files.")
        target = self._targets[self.target.currentIndex()]
        asked = RoundRequest(target, self._ticked(), self.votes.value(), self.pairwise.isChecked())
        check_size(len(asked.attempts), asked.pairwise)
        return lambda _: asked

    def _add_attempt(self, attempt: Version | Path, ticked: bool) -> None:
        self._attempts.append(attempt)
        item = QListWidgetItem(_name(attempt))
        item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self.attempts.addItem(item)

    def _ticked(self) -> tuple[Version | Path, ...]:
        states = (self.attempts.item(place).checkState() for place in range(self.attempts.count()))
        return tuple(
            each for each, state in zip(self._attempts, states, strict=True) if state is Qt.CheckState.Checked
        )

    def _show_cost(self) -> None:
        jury = replace(self._jury, votes=self.votes.value(), pairwise=self.pairwise.isChecked())
        names = " and ".join(f"{each.name} ({each.standing})" for each in jury.seats or jury.fallback)
        self.cost.setText(
            f"{counted(calls_for(jury, len(self._ticked())), 'call')} to {names}."
            if names
            else "No jury is set under Models, so these get stand-in scores from measured likeness. "
            "They are provisional."
        )


def _name(picture: Media | Version | Path) -> str:
    if isinstance(picture, Version):
        return f"{picture.label}  {picture.media.name}" if picture.ordinal else picture.label
    return picture.name if isinstance(picture, Path) else f"Reference  {picture.name}"
