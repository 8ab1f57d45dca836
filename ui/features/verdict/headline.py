"""The top of the verdict: the recommendation, the field to fix first, and conformance beside coverage."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton

from core.judges import Grounds
from core.judges.audit import AuditResult
from core.ledger import Fix
from core.models import Standing
from core.project import Review, ReviewDetail
from ui.state.looks import BY_EYE, VERDICTS, recommended
from ui.state.wording import conformance, coverage, model_name
from ui.widgets.parts import Glyph, clear, column, frame, row, tint
from ui.widgets.text import ElidedLabel, button, label, literal, tooltip
from ui.widgets.theme import font, set_role
from ui.widgets.wording import counted, listed

_STANDING: dict[Standing, str] = {
    "calibrated": "The observer's newest study held when this review was made.",
    "not calibrated": "No study has measured these models on your work. Their verdicts count in full.",
    "provisional": "A provisional result neither passes nor rejects on its own: a person must look.",
}


def advice(result: AuditResult, faults: Sequence[Fix] = ()) -> tuple[str, str | None]:
    """Return a sentence on what to do about a result, and the name of the field to look at, if any."""
    by_verdict = {v: [each.field for each in result.fields if each.verdict == v] for v in VERDICTS}
    unchecked = by_verdict["unverifiable"]
    if result.reinforce:
        field = next(each for each in by_verdict["mismatch"] if each.name == result.reinforce)
        return f"Fix {field.name} first: {field.expect}", field.name
    if faults:
        return f"The measurements found {listed(fix.target for fix in faults)}. See the Fixes tab.", None
    if result.recommendation == "review":
        if required := [field.name for field in unchecked if field.required]:
            return f"Check {listed(required)} by eye: required, and could not be checked.", required[0]
        return "Too little of the spec could be checked. Look at the rest by eye.", unchecked[0].name
    if minor := [field.name for field in by_verdict["mismatch"]]:
        return f"Only minor fields are off: {listed(minor)}.", minor[0]
    if unchecked:
        names = [field.name for field in unchecked]
        return f"All that was checked holds. Not checked: {listed(names)}.", names[0]
    return "Every field of the spec holds.", None


def _explanations(result: AuditResult) -> dict[str, tuple[tuple[str, ...], str]]:
    """Return, for each figure, the names of the fields behind it and a sentence that explains it."""
    having = {v: tuple(each.field.name for each in result.fields if each.verdict == v) for v in VERDICTS}
    decided = having["match"] + having["mismatch"]
    unchecked = tuple(each.field.name for each in result.fields if each.reviewed == "unverifiable")
    matching = f"Conformance: {len(having['match'])} of {counted(len(decided), 'checked field')} match."
    matching += f" That counts {result.by_eye} checked by eye." if result.by_eye else ""
    checked = f"Coverage: {result.checked} of {counted(result.total, 'field')} could be checked by the audit."
    answered = f"By eye: {counted(result.by_eye, 'field')} answered by a person, apart from coverage."
    return {
        "conformance": (decided, matching if decided else "Nothing could be checked."),
        "coverage": (unchecked, f"{checked} These could not:") if unchecked else (decided, checked),
        "by eye": (tuple(each.field.name for each in result.fields if each.answer), answered),
        **{v: (names, f"{VERDICTS[v].word}: {counted(len(names), 'field')}.") for v, names in having.items()},
    }


def _about_by_eye(result: AuditResult) -> str:
    """Return the words that follow the count of fields answered by eye, or replace it while it is zero."""
    if not result.by_eye:
        return f"{counted(result.left, 'field')} left to check"
    return f"by eye, {result.left} left" if result.left else f"by eye ({listed(result.answered_by, 2)})"


def _who_was_asked(review: Review) -> str:
    observer, auditor = model_name(review.credited.observer), model_name(review.credited.auditor)
    if not auditor:
        return f"Observer: {observer}" if observer else "Decided in code, with no model"
    apart = f"Observer: {observer}\nAuditor: {auditor}"
    return f"Audited by {observer}" if observer == auditor else apart


class Headline(QFrame):
    field_chosen = Signal(str)
    checklist_wanted = Signal()
    # The names of the fields that a figure is made of, and a sentence on how.
    explained = Signal(tuple, str)
    models_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._field: str | None = None
        self._explanations: dict[str, tuple[tuple[str, ...], str]] = {}
        self._glyph = Glyph(size=24)
        self.recommendation = ElidedLabel(style="title")
        self.history = button("", lambda: None, "flat")
        self.history.setFont(font("small"))
        self.advice = label(wrap=True)
        self.advice.setMinimumWidth(1)
        self.advice.setMaximumHeight(self.advice.fontMetrics().lineSpacing() * 3 + 2)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.show_field = button("Show", lambda: self.field_chosen.emit(self._field), "link")
        self.figures = {name: self._figure(name) for name in ("conformance", "coverage", "by eye", *VERDICTS)}
        for verdict, state in VERDICTS.items():
            self.figures[verdict].setIcon(state.icon)
        self.models = ElidedLabel(style="small", role="faint")
        self.standing = button("", self.models_chosen.emit, "chip")
        self.standing.setFont(font("small"))

        self.check = button("Check by eye", self.checklist_wanted.emit, "primary", BY_EYE.icon_name)
        self.check.setToolTip(tooltip("Check by eye   E"))
        self._about_by_eye = ElidedLabel(style="small", role="muted")
        self._by_eye = frame(row(self.figures["by eye"], self._about_by_eye, None, self.check, spacing=3))

        said = row()
        said.addWidget(self.advice, 1)
        said.addWidget(self.show_field, 0, Qt.AlignmentFlag.AlignTop)
        figures = row(spacing=3)
        for name in ("conformance", "coverage", "by eye"):
            self.figures[name].setFont(font("heading"))
        for name in ("conformance", "coverage"):
            figures.addWidget(self.figures[name])
            figures.addWidget(label(name, "small", "muted"))
            figures.addSpacing(8)
        figures.addStretch()
        for verdict in VERDICTS:
            figures.addWidget(self.figures[verdict])
        title = row(self._glyph, self.recommendation, None, self.history)
        models = row(self.models, None, self.standing)
        self._grounds = column()
        self.setLayout(
            column(
                title, said, self._grounds, figures, self._by_eye, models, spacing=6, margins=(14, 10, 10, 8)
            )
        )
        set_role(self, "bar")

    def show_result(
        self, detail: ReviewDetail, result: AuditResult, faults: Sequence[Fix] = (), *, checkable: bool
    ) -> None:
        review = detail.review
        state = recommended(result.recommendation, review.provisional, faults)
        self._glyph.set_state(state)
        self.recommendation.setText(state.word)
        tint(self.recommendation, state.colour)
        self.history.setText(f"Spec revision {detail.revision.ordinal}")
        self.history.setToolTip(tooltip("This version's reviews"))
        sentence, self._field = advice(result, faults)
        self.advice.setText(sentence)
        self.show_field.setVisible(self._field is not None)

        tally = {verdict: sum(each.verdict == verdict for each in result.fields) for verdict in VERDICTS}
        self._explanations = _explanations(result)
        texts: dict[str, str] = {
            "conformance": conformance(result),
            "coverage": coverage(result),
            "by eye": str(result.by_eye),
            **{str(v): str(n) for v, n in tally.items()},
        }
        for name, figure in self.figures.items():
            figure.setText(texts[name])
            figure.setToolTip(tooltip(self._explanations[name][1].removesuffix(" These could not:")))
        for verdict, count in tally.items():
            self.figures[verdict].setVisible(count > 0)
        self.figures["by eye"].setVisible(result.by_eye > 0)
        self._about_by_eye.setText(_about_by_eye(result))
        self._by_eye.setVisible(result.by_eye + result.left > 0)
        self.check.setVisible(checkable and result.left > 0)

        self.models.setText(_who_was_asked(review))
        self.standing.setVisible(bool(review.credited.named))
        self.standing.setText(literal(review.standing))
        self.standing.setToolTip(tooltip(_STANDING[review.standing]))

    def show_grounds(self, grounds: Grounds | None) -> None:
        clear(self._grounds)
        if grounds:
            summary = label(grounds.summary, "small", "muted", wrap=True)
            summary.setMinimumWidth(1)
            self._grounds.addWidget(summary)

    def _figure(self, name: str) -> QPushButton:
        made = button("", partial(self._explain, name), "figure")
        made.setAccessibleName(name)
        made.setCursor(Qt.CursorShape.PointingHandCursor)
        return made

    def _explain(self, name: str) -> None:
        self.explained.emit(*self._explanations[name])
