"""A finished study: a sentence on what the model can be trusted with, its plots and its checks."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QWidget

from core.calibration import ACCEPTABLE, Chart, CheckName, Findings, Ink, StudyPlan, charts, wording
from core.project import KeptStudy
from core.reports import Told
from core.usecases.studies import told_of
from ui.features.calibration.chart import INKS, ChartView
from ui.features.calibration.commands import CalibrationCommands
from ui.features.calibration.sliders import Sliders
from ui.shared.calls import show_calls
from ui.shared.forms import choice
from ui.state.looks import MODEL_STANDINGS
from ui.state.session import Session
from ui.widgets.looks import StateLook
from ui.widgets.parts import Glyph, LayoutPart, beside, clear, column, frame, row
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.theme import colours
from ui.widgets.wording import dotted, when

_MISSED = StateLook("Missed", "close-circle", colours.BAD)
_ACCEPTED = StateLook("Missed, and accepted", "account-check", colours.WARN)
_MARKS: tuple[tuple[Ink, str], ...] = (("first", "circle"), ("second", "square"))


class StudyView(QWidget):
    def __init__(
        self, session: Session, do: CalibrationCommands, kept: KeptStudy, others: Sequence[KeptStudy]
    ) -> None:
        super().__init__()
        self._do, self._kept, self._others = do, kept, others
        self._told = told = told_of(kept)
        self._plotted = told.plan, told.findings
        self.charts: list[ChartView] = []
        names = (dotted(each.plan.examinee.model, when(each.at)) for each in others)
        self.beside = choice(["Beside…", *names])
        self.beside.setAccessibleName("Beside")
        self.beside.setMinimumWidth(200)
        self.beside.setEnabled(bool(others))
        self.beside.currentIndexChanged.connect(self._fill)
        self._sentences, self._plots, self._ending = column(spacing=10), column(), column()
        head = row(
            ElidedLabel(wording.title(told.plan), "title"),
            Glyph(_standing(told)),
            label(_standing(told).word, "strong"),
            None,
            self.beside,
            button("Calls…", lambda: show_calls(self, session, kept.id), "flat"),
            button("Export…", lambda: do.export(self._shown())),
        )
        about = label(dotted(wording.about(told.plan), when(told.at)), role="faint", wrap=True)
        parts: list[LayoutPart] = [column(head, about, spacing=2), self._sentences]
        if kept.study and kept.plan.rubric:
            self.sliders = Sliders(kept.study, kept.plan.rubric, do.save_rubric)
            self.sliders.tried.connect(self._replot)
            parts.append(self.sliders)
        self.setLayout(column(*parts, self._plots, self._ending, spacing=10))
        self._fill()

    def _shown(self) -> list[KeptStudy]:
        place = self.beside.currentIndex()
        return [self._kept, self._others[place - 1]] if place > 0 else [self._kept]

    def _charts(self) -> Sequence[Chart]:
        others = map(told_of, self._shown()[1:])
        return charts([self._plotted, *((each.plan, each.findings) for each in others)])

    def _replot(self, plan: StudyPlan, findings: Findings) -> None:
        self._plotted = plan, findings
        for view, chart in zip(self.charts, self._charts(), strict=True):
            view.show_chart(chart)

    def _fill(self) -> None:
        told = list(map(told_of, self._shown()))
        for part in (self._sentences, self._plots, self._ending):
            clear(part)
        if told[1:]:
            legends = (_legend(each, *mark) for each, mark in zip(told, _MARKS, strict=True))
            self._plots.addLayout(row(*legends, None, spacing=18))
        self.charts = [ChartView(each) for each in self._charts()]
        sides, heights = (column(spacing=10), column(spacing=10)), [0, 0]
        for view in self.charts:
            shorter = heights.index(min(heights))
            heights[shorter] += view.chart.height + 80
            about = label(view.chart.about, "small", "faint", wrap=True)
            title = label(view.chart.title, "heading")
            card = column(title, about, view, None, spacing=4, margins=(14, 12, 14, 8))
            sides[shorter].addWidget(frame(card, "card"))
        both = row(spacing=10)
        for side in sides:
            both.addLayout(side, 1)
        self._plots.addLayout(both)
        self._ending.addWidget(self._checks(told))
        for each in told:
            sentence = beside(_standing(each), label(each.sentence, "heading", wrap=True))
            self._sentences.addWidget(frame(column(sentence, margins=(14, 14, 14, 14)), "card"))

    def _checks(self, told: Sequence[Told]) -> QFrame:
        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        grid.setVerticalSpacing(10)
        for line, check in enumerate(told[0].findings.checks, 1):
            name = label(wording.check_name(check.name), "strong")
            wanted = label(check.wanted, "small", "faint", wrap=True)
            grid.addLayout(column(name, wanted, None, spacing=2), line, 0)
            for place, each in enumerate(told, 1):
                grid.addLayout(_result(each, check.name), line, place, Qt.AlignmentFlag.AlignTop)
        for place, (each, mark) in enumerate(zip(told, _MARKS, strict=True) if told[1:] else (), 1):
            grid.addLayout(_legend(each, *mark), 0, place)
        for place in range(len(told) + 1):
            grid.setColumnStretch(place, 1)
        about = label("as they were run, with 95% intervals", role="faint")
        head = row(label("Checks", "heading"), about, None)
        if set(self._kept.misses) & set(ACCEPTABLE):
            head.addWidget(button("Accept the miss…", lambda: self._do.accept(self._kept)))
        return frame(column(head, grid, margins=(14, 12, 14, 12)), "card")


def _standing(told: Told) -> StateLook:
    return MODEL_STANDINGS["holds" if told.holds else "failed"]


def _legend(told: Told, ink: Ink, shape: str) -> QLayout:
    name = dotted(told.plan.examinee.model, told.plan.suite, when(told.at))
    return row(Glyph(StateLook(shape, shape, INKS[ink]), 12), ElidedLabel(name, "small"), None, spacing=6)


def _result(told: Told, name: CheckName) -> QLayout:
    check = next((each for each in told.findings.checks if each.name == name), None)
    if check is None:
        return column(label("Not tested", role="faint"))
    state = _ACCEPTED if name in told.accepted else MODEL_STANDINGS["holds"] if check.holds else _MISSED
    lines = [*map(wording.figure, check.figures), *filter(None, [told.accepted.get(name)])]
    return beside(state, label(state.word), label("\n".join(lines), "small", "muted", wrap=True))
