"""The panel of the film judge's scores for a version, each with its frame, and of its dials' results."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLayout, QPushButton, QStackedWidget

from core.judges.film import GOOD, Axis, AxisResult, FilmVerdict
from core.usecases.reviewing import Assessment
from core.wording import words_for
from ui.state.wording import model_name
from ui.widgets.looks import WARNING, look_of
from ui.widgets.parts import EmptyView, Scroller, beside, clear, column, frame, row
from ui.widgets.text import button, label
from ui.widgets.theme import font
from ui.widgets.wording import dotted, when


class ScoresPanel(QStackedWidget):
    frame_chosen = Signal(int)

    def __init__(self, override: Callable[[Axis], object]) -> None:
        super().__init__()
        self._override = override
        self._shown: object = None
        self._list = Scroller(spacing=0, margins=(0, 0, 0, 8))
        self.addWidget(EmptyView("numeric", "No scores yet", "The film judge has not finished this version."))
        self.addWidget(self._list)

    def show_scores(self, found: Assessment | None) -> None:
        film = found.film if found else None
        self.setCurrentIndex(film is not None)
        if not (found and film) or (film, found.score_overrides) == self._shown:
            return
        self._shown = film, found.score_overrides
        body = self._list.body
        clear(body)
        judge = dotted(f"Film judge: {model_name(film.model)}", film.standing)
        body.addLayout(_padded(label(judge, "small", "warn" if film.provisional else "faint", wrap=True)))
        for result in film.axes:
            body.addWidget(self._axis(result, found))
        for axis in film.unscored:
            body.addWidget(self._unscored(axis, "This model could not tell.", can_score=True))
        for axis in film.exempt:
            body.addWidget(self._unscored(axis, "Exempt, as the brief declares.", can_score=False))
        self._add_dials(film)
        if film.tricks:
            body.addLayout(_padded(label("Known tricks", "caption", "faint")))
        for trick in film.tricks:
            head = row(label(trick.kind, "strong"), None, self._link(trick.frame))
            body.addLayout(_padded(beside(WARNING, head, label(trick.evidence, "small", "muted", wrap=True))))

    def _axis(self, result: AxisResult, found: Assessment) -> QFrame:
        remarks = [result.evidence]
        if result.given and result.cap and result.given > result.cap:
            remarks.append(f"Given {result.given}, and capped at {result.cap} by a lost dial.")
        if result.axis == "sound" and result.given:
            remarks.append("Judged from the loudness figures alone.")
        for each in (each for each in found.score_overrides if each.axis == result.axis):
            given = f" The model gave {result.given}." if result.given else ""
            remarks.append(f"{each.by} made it {each.score}, {when(each.at)}: “{each.reason}”{given}")
        role = "good" if result.score >= GOOD else "bad"
        if found.film and found.film.provisional and not result.override:
            role = "muted"
        return self._row(result.axis, str(result.score), role, remarks, result.frame, "Override…")

    def _unscored(self, axis: Axis, why: str, *, can_score: bool) -> QFrame:
        return self._row(axis, "–", "faint", [why], None, "Score…" if can_score else "")

    def _row(
        self, axis: Axis, score: str, role: str, remarks: list[str], moment: int | None, verb: str
    ) -> QFrame:
        figure = label(score, "figure", role)
        figure.setFixedWidth(28)
        figure.setAccessibleName(f"{axis} score")
        head = row(label(axis, "strong"), None, spacing=2)
        if moment is not None:
            head.addWidget(self._link(moment))
        if verb:
            change = button(verb, partial(self._override, axis), "flat")
            change.setFont(font("small"))
            change.setAccessibleName(f"Override {axis}")
            head.addWidget(change)
        said = (label(remark, "small", "muted", wrap=True) for remark in remarks if remark)
        whole = row(column(figure, None), margins=(14, 5, 6, 6))
        whole.addLayout(column(head, *said, spacing=2), 1)
        return frame(whole, "row")

    def _add_dials(self, film: FilmVerdict) -> None:
        body = self._list.body
        body.addLayout(_padded(label("Against the references", "caption", "faint")))
        for each in film.comparisons:
            state = look_of(each.result, "check-circle" if each.result == "won" else "close-circle")
            result = state.word.lower() + ("" if each.result in ("won", "lost") else ", which is a loss,")
            head = label(f"{each.dial}: {result} against {each.reference}", wrap=True)
            if each.result == "uncompared":
                state, head = WARNING, label(f"{each.dial}: not compared with {each.reference}", wrap=True)
            order = f"The {each.shown_first} was shown first." if each.shown_first else ""
            said = label(f"{each.evidence} {order}".strip(), "small", "muted", wrap=True)
            body.addLayout(_padded(beside(state, head, said)))
        if film.uncompared:
            dials = ", ".join(film.uncompared_dials)
            missing = f"{words_for('uncompared')}: {dials}. Each dial needs two reference films."
            body.addLayout(_padded(beside(WARNING, label(missing, wrap=True))))

    def _link(self, moment: int) -> QPushButton:
        link = button(f"frame {moment}", partial(self.frame_chosen.emit, moment), "link")
        link.setFont(font("small"))
        return link


def _padded(part: QLayout | QFrame) -> QLayout:
    return column(part, margins=(14, 8, 10, 2))
