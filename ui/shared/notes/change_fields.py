"""The fields for what a note asks to change."""

from collections.abc import Iterable

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from core.ledger import DIRECTIONS, Ask
from ui.shared.forms import captioned, choice


class ChangeFields(QWidget):
    """A target, a direction, and the values now and wanted."""

    def __init__(self, targets: Iterable[str] = ()) -> None:
        super().__init__()
        self._target = choice(targets, free=True)
        fields: dict[str, QWidget] = {
            "target": self._target,
            "direction": choice(DIRECTIONS, free=True),
            "now": QLineEdit(),
            "wanted": QLineEdit(),
        }
        self._lines: dict[str, QLineEdit] = {}
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for place, (name, field) in enumerate(fields.items()):
            line = field if isinstance(field, QLineEdit) else field.findChildren(QLineEdit)[0]
            self._lines[name] = line
            layout.addLayout(captioned(name.capitalize(), field), *divmod(place, 2))
            layout.setColumnStretch(place % 2, 1)
        self._shown, self._edited = self.values, set[str]()

    @property
    def values(self) -> dict[str, str]:
        return {name: line.text() for name, line in self._lines.items()}

    @property
    def edited(self) -> dict[str, str]:
        """The fields that the person has changed."""
        self._edited |= {name for name, value in self.values.items() if value != self._shown[name]}
        return {name: value for name, value in self.values.items() if name in self._edited}

    @property
    def chosen(self) -> dict[str, str]:
        """The values to keep. Emptying the target also drops those that were only offered with it."""
        return self.edited if self.edited.get("target") == "" else self.values

    def offer(self, ask: Ask) -> None:
        """Show an ask's target and values, in the fields that the person has not changed."""
        for name in ask.change.keys() - self.edited.keys():
            self._lines[name].setText(ask.change[name])
        self._shown = self.values

    def set_targets(self, targets: Iterable[str]) -> None:
        written = self._target.currentText()
        self._target.clear()
        self._target.addItems(list(targets))
        self._target.setCurrentText(written)

    def reset(self) -> None:
        for line in self._lines.values():
            line.clear()
        self._shown, self._edited = self.values, set()
