"""The dialog in which a person overrides a field's verdict, giving their name and a reason."""

from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QRadioButton, QWidget

from core.judges.audit import FieldVerdict, Override, Verdict
from ui.shared.forms import paragraph
from ui.state.looks import VERDICTS
from ui.widgets.parts import Dialog, beside, column, frame, row
from ui.widgets.text import button, label

_HALVES: dict[Literal["observation", "comparison"], str] = {
    "observation": "The observation: the picture was described wrongly",
    "comparison": "The comparison: the description was right, the verdict was not",
}


class OverrideDialog(Dialog):
    given = Signal(Override)

    def __init__(self, parent: QWidget, field: FieldVerdict, name: str) -> None:
        super().__init__(parent, "Override")
        self.setMinimumWidth(500)
        self._field = field.field.name
        self.verdicts = {verdict: QRadioButton(state.word) for verdict, state in VERDICTS.items()}
        self.halves = {half: QRadioButton(text) for half, text in _HALVES.items()}
        for choices in (self.verdicts.values(), self.halves.values()):
            group = QButtonGroup(self)
            for choice in choices:
                group.addButton(choice)
            group.buttonToggled.connect(self._check)
        self.reason = paragraph("What do you see that it did not?")
        self.name = QLineEdit(name)
        self.save = button("Override", self.accept, "primary")
        self.save.setDefault(True)

        judged = VERDICTS[field.judged]
        observed = next((each.observed for each in field.deciding if each.observed), "")
        said = beside(
            judged,
            label(field.field.expect, wrap=True),
            label(f"{judged.word}. {observed}", "small", "muted", wrap=True),
        )
        remark = label("The judged verdict stays on record.", "small", "faint")
        self.setLayout(
            column(
                label(f"Override “{self._field}”", "heading", wrap=True),
                frame(column(said, margins=(12, 10, 12, 10)), "card"),
                4,
                label("Your verdict", "caption", "faint"),
                row(*self.verdicts.values(), None, spacing=18),
                4,
                label("What was wrong", "caption", "faint"),
                *self.halves.values(),
                4,
                label("Reason", "caption", "faint"),
                self.reason,
                label("Your name", "caption", "faint"),
                self.name,
                6,
                row(remark, None, button("Cancel", self.reject), self.save),
                margins=(20, 18, 20, 18),
            )
        )
        opposite: Verdict = "mismatch" if field.verdict == "match" else "match"
        self.verdicts[opposite].setChecked(True)
        self.reason.textChanged.connect(self._check)
        self.name.textChanged.connect(self._check)
        self.reason.setFocus()

    def accept(self) -> None:
        if override := self._override():
            self.given.emit(override)
            super().accept()

    def _override(self) -> Override | None:
        verdict = next(verdict for verdict, choice in self.verdicts.items() if choice.isChecked())
        wrong = next((half for half, choice in self.halves.items() if choice.isChecked()), None)
        reason, name = self.reason.toPlainText().strip(), self.name.text().strip()
        if not (wrong and reason and name):
            return None
        return Override(field=self._field, verdict=verdict, by=name, reason=reason, wrong=wrong)

    def _check(self) -> None:
        self.save.setEnabled(self._override() is not None)
