"""Sliders that replay a stored study with another curve or other weights, without calling a model."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QSlider

from core.calibration import Findings, Replay, Study, StudyPlan, Swept
from core.errors import BadInput, StoplineError
from core.judges.rubric import MOST_POINTS, MOST_TURNS, Rubric
from ui.widgets.background import Background
from ui.widgets.parts import column, row
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.theme import set_role

_CURVE = {"low": "Worst turn", "span": "Span", "threshold": "Threshold", "turns": "Turns"}


class Sliders(QFrame):
    tried = Signal(StudyPlan, Findings)

    def __init__(self, study: Study, rubric: Rubric, save: Callable[[Rubric], object]) -> None:
        super().__init__()
        set_role(self, "card")
        self.background = Background(self)
        self._replay: Replay | None = None
        self._own = self._tried = rubric
        self._figures: dict[QSlider, QLabel] = {}
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(14)
        reach = min(MOST_POINTS, 2 * max(rubric.span, abs(rubric.low)))
        ranges = {
            "low": (-reach, reach),
            "span": (1, reach),
            "threshold": (1, 3 * rubric.threshold),
            "turns": (1, MOST_TURNS),
        }
        self.curve = {name: self._add(_CURVE[name], at, 0, *ranges[name]) for at, name in enumerate(_CURVE)}
        self.weights = {name: self._add(name, at, 3, 0, 100) for at, name in enumerate(rubric.weights)}
        self.status = label("Replaying the stored scores…", role="muted", wrap=True)
        self._save = button("Save to the rubric", lambda: save(self._tried))
        buttons = button("Find the band", self._find_band), button("Reset", self._reset), self._save
        head = row(label("Try another curve", "heading"), None, *buttons)
        self.setLayout(column(head, self._grid, self.status, margins=(14, 12, 14, 12)))
        self.setEnabled(False)
        self._set(rubric)
        self.background.run(lambda: Replay(study), self._ready, self._refuse)

    def _add(self, name: str, line: int, place: int, least: int, most: int) -> QSlider:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(least, most)
        slider.setAccessibleName(name)
        self._figures[slider] = figure = label(style="small")
        figure.setFixedWidth(44)
        for at, part in enumerate((ElidedLabel(name, "small", "muted"), slider, figure), place):
            self._grid.addWidget(part, line, at)
        self._grid.setColumnStretch(place + 1, 1)
        slider.valueChanged.connect(self._try)
        return slider

    def _ready(self, replay: Replay) -> None:
        self._replay = replay
        self.setEnabled(True)
        self._try()

    def _reset(self) -> None:
        self._set(self._own)
        self._try()

    def _set(self, rubric: Rubric) -> None:
        values = {slider: getattr(rubric, name) for name, slider in self.curve.items()}
        values |= {slider: round(100 * rubric.weights[name]) for name, slider in self.weights.items()}
        for slider, value in values.items():
            with QSignalBlocker(slider):
                slider.setValue(value)

    def _try(self) -> None:
        total = sum(slider.value() for slider in self.weights.values()) or 1
        for slider, figure in self._figures.items():
            is_weight = slider in self.weights.values()
            figure.setText(f"{slider.value() / total:.0%}" if is_weight else str(slider.value()))
        if (replay := self._replay) is None:
            return
        weights = {name: slider.value() for name, slider in self.weights.items()}
        moved = weights != {name: round(100 * weight) for name, weight in self._own.weights.items()}
        curve = {name: slider.value() for name, slider in self.curve.items()}
        try:
            rubric = replay.changed(curve, weights if moved else {})
        except BadInput as error:
            self._refuse(error)
            return
        self.background.run(
            lambda: replay.under(rubric),
            lambda found: self._show(replay.plan_under(rubric), found),
            key="try",
        )

    def _show(self, plan: StudyPlan, findings: Findings) -> None:
        assert plan.rubric
        self._tried, changed = plan.rubric, plan.rubric != self._own
        rates = ", ".join(f"{tier} {each.win_rate.value:.0f}%" for tier, each in findings.tiers.items())
        misses = ", ".join(findings.missed)
        missed = f"It would miss: {misses}." if misses else "Every check would hold."
        self.status.setText(
            f"The plots show this trial. Wins: {rates or 'none measured'}. {missed}"
            if changed
            else "The stored scores reproduce the live run exactly. Moving a slider asks no model."
        )
        set_role(self.status, "muted")
        self._save.setEnabled(changed)
        self.tried.emit(plan, findings)

    def _find_band(self) -> None:
        def found(near: list[Swept]) -> None:
            if near:
                self._set(rubric.model_copy(update=near[0].curve.model_dump()))
                self._try()
            else:
                self._refuse(
                    "No curve near this one puts middling in the band while weak loses and strong wins."
                )

        if replay := self._replay:
            rubric = self._tried
            self.background.run(lambda: replay.nearest_in_band(rubric), found, key="try")

    def _refuse(self, cause: StoplineError | str) -> None:
        self._save.setEnabled(False)
        self.status.setText(str(cause))
        set_role(self.status, "warn")
