"""The editor for a project's rubrics: axes, weights, curve, threshold and rotation."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDoubleSpinBox, QFrame, QLineEdit, QSpinBox, QWidget

from core.documents import checked
from core.errors import BadInput
from core.judges.rubric import MOST_AXES, MOST_POINTS, MOST_TURNS, Rubric, RubricAxis, schedule
from core.usecases.contests import remove_rubric, save_rubric
from core.usecases.reviewing import Workspace
from ui.shared.forms import Form, captioned, choice
from ui.state.session import Session
from ui.widgets.parts import Scroller, clear, row
from ui.widgets.text import ask, button, label
from ui.widgets.theme import set_role

_MEDIA = {"Lines of text": "line", "Pictures": "picture"}
_ROTATIONS = ("Never", "By day", "By demand")
_CURVE = ("low", "span", "threshold", "turns")


class AxisRow(QFrame):
    def __init__(self, axis: RubricAxis | None, weight: float, changed: Callable[[], object]) -> None:
        super().__init__()
        self.name = QLineEdit(axis.name if axis else "", placeholderText="Name")
        self.asks = QLineEdit(axis.asks if axis else "", placeholderText="What it asks of an entry")
        self.weight = QDoubleSpinBox(maximum=100, decimals=1, singleStep=5, suffix="%")
        self.weight.setValue(100 * weight)
        self.asks.setCursorPosition(0)
        self.remove = button("", lambda: None, "flat", "close")
        parts = {"Axis": self.name, "Asks": self.asks, "Weight": self.weight, "Remove the axis": self.remove}
        for name, part in parts.items():
            part.setAccessibleName(name)
        self.name.setFixedWidth(140)
        self.setLayout(row(*parts.values(), spacing=6))
        for signal in (self.name.textChanged, self.asks.textChanged, self.weight.valueChanged):
            signal.connect(lambda _: changed())


class RubricEditor(Form):
    def __init__(
        self, parent: QWidget, session: Session, rubrics: Sequence[Rubric], own: Sequence[Rubric]
    ) -> None:
        about = "The model scores each axis from 0 to 1, and never sees the weights. A new name makes a copy."
        super().__init__(parent, session, "Rubrics", about, "Save the rubric")
        self._rubrics, self._own = rubrics, own
        self.rows: list[AxisRow] = []
        self.chosen = choice(each.name for each in rubrics)
        self.name, self.judges, self.rotation = QLineEdit(), choice(_MEDIA), choice(_ROTATIONS)
        self.low = QSpinBox(minimum=-MOST_POINTS, maximum=MOST_POINTS)
        self.span = QSpinBox(minimum=1, maximum=MOST_POINTS)
        self.threshold = QSpinBox(minimum=1, maximum=2 * MOST_POINTS * MOST_TURNS)
        self.turns = QSpinBox(minimum=1, maximum=MOST_TURNS)
        self._axes, self.summary = Scroller(spacing=6, margins=(0, 0, 0, 0)), label(wrap=True)
        self._axes.setMinimumHeight(190)
        self._more = button("Add an axis", lambda: self._add(None, 0), "", "plus")
        self._delete = button("Delete this rubric…", self._ask_to_delete, "flat")
        head = {"Start from": self.chosen, "Name": self.name, "Judges": self.judges}
        self.body.addLayout(row(*(captioned(*each) for each in head.items())))
        self.body.addWidget(label("Axes", "caption", "faint"))
        self.body.addWidget(self._axes, 1)
        self.body.addLayout(row(self._more, button("Scale to 100%", self._scale), None, self._delete))
        curve = {"Worst turn": self.low, "Span": self.span, "Threshold": self.threshold, "Turns": self.turns}
        rotation = captioned("Rotate the weights", self.rotation)
        self.body.addLayout(row(*(captioned(*each) for each in curve.items()), rotation))
        self.body.addWidget(self.summary)
        for box in curve.values():
            box.valueChanged.connect(self._sum_up)
        self.rotation.currentIndexChanged.connect(self._sum_up)
        self.name.textChanged.connect(self._sum_up)
        self.chosen.currentIndexChanged.connect(self._load)
        self._load()
        self.resize(860, 600)

    def read(self) -> Callable[[Workspace], None]:
        rubric = self._rubric()
        return lambda workspace: save_rubric(workspace.project, rubric, workspace.person)

    def _load(self) -> None:
        rubric = self._rubrics[self.chosen.currentIndex()]
        clear(self._axes.body)
        self.rows = []
        self.name.setText(rubric.name)
        self.judges.setCurrentIndex(list(_MEDIA.values()).index(rubric.judges))
        self.rotation.setCurrentText(rubric.rotation.capitalize())
        for name in _CURVE:
            getattr(self, name).setValue(getattr(rubric, name))
        for axis in rubric.axes:
            self._add(axis, rubric.weights[axis.name])
        self._delete.setVisible(rubric in self._own)

    def _add(self, axis: RubricAxis | None, weight: float) -> None:
        added = AxisRow(axis, weight, self._sum_up)
        added.remove.clicked.connect(lambda: self._take_out(added))
        self.rows.append(added)
        self._axes.body.addWidget(added)
        self._sum_up()
        if axis is None:
            added.name.setFocus()

    def _take_out(self, axis: AxisRow) -> None:
        self.rows.remove(axis)
        axis.hide()
        axis.deleteLater()
        self._sum_up()

    def _scale(self) -> None:
        """Scale the weights to a total of 100%. The heaviest axis absorbs the rounding error."""
        rows = sorted(self._filled(), key=lambda each: each.weight.value())
        total = sum(each.weight.value() for each in rows)
        for each in rows:
            each.weight.setValue(100 * each.weight.value() / total if total else 100 / len(rows))
        if rows:
            rows[-1].weight.setValue(100 - sum(each.weight.value() for each in rows[:-1]))

    def _filled(self) -> list[AxisRow]:
        return [each for each in self.rows if each.name.text().strip() or each.asks.text().strip()]

    def _rubric(self) -> Rubric:
        rows = self._filled()
        if not self.name.text().strip():
            raise BadInput("The rubric needs a name.")
        if not rows or not all(each.name.text().strip() and each.asks.text().strip() for each in rows):
            raise BadInput("Each axis needs a name, and a sentence on what it asks.")
        axes = [
            {
                "name": each.name.text(),
                "asks": each.asks.text(),
                "weight": round(each.weight.value() / 100, 4),
            }
            for each in rows
        ]
        curve = {name: getattr(self, name).value() for name in _CURVE}
        about = {"name": self.name.text(), "judges": _MEDIA[self.judges.currentText()]}
        return checked(Rubric, about | curve | {"axes": axes, "rotation": self.rotation.currentText()})

    def _sum_up(self) -> None:
        self._more.setEnabled(len(self.rows) < MOST_AXES)
        try:
            rubric = self._rubric()
        except BadInput as error:
            said, role = str(error), "warn"
        else:
            needed = max(0, (rubric.threshold / rubric.turns - rubric.low) / rubric.span)
            said = (
                f"A turn gives {rubric.low:+d} to {rubric.low + rubric.span:+d}, "
                f"and a perfect run {rubric.best_run}. "
                f"Winning takes a weighted score of {needed:.2f} on average."
            )
            if len(steps := schedule(rubric)) > 1:
                leads = ", then ".join(max(step, key=step.__getitem__) for step in steps)
                said += f" The heaviest weight goes round: {leads}."
            role = "muted"
        self.summary.setText(said)
        set_role(self.summary, role)

    def _ask_to_delete(self) -> None:
        name = self._rubrics[self.chosen.currentIndex()].name

        def delete() -> None:
            self.session.change(
                lambda space: remove_rubric(space.project, name, space.person), lambda _: self.accept()
            )

        about = "What has been played with it stays as it is."
        ask(self, f"Delete the rubric '{name}'?", about, "Delete", delete)
