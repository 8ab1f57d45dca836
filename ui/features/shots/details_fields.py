"""The part of a shot's set-up that holds its sequence, task, assignee, due date and cut."""

from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit

from core.project import DETAIL_LABELS, Shot
from core.usecases.shots import typed_details
from ui.shared.forms import captioned

_ACROSS = 4
_HINTS = {
    "due": "Friday, 4 Mar…",
    "cut_in": "Frame or timecode",
    "cut_out": "Frame or timecode",
    "duration": "Frames",
    "cut_order": "1, 2, 3…",
}


class DetailsFields(QFrame):
    def __init__(self, shot: Shot) -> None:
        super().__init__()
        self._shot = shot
        self._fields: dict[str, QLineEdit] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(8)
        for place, (name, caption) in enumerate(DETAIL_LABELS.items()):
            field = QLineEdit(getattr(shot.details, name), placeholderText=_HINTS.get(name, ""))
            field.setMinimumWidth(136)
            field.setCursorPosition(0)
            self._fields[name] = field
            grid.addLayout(captioned(caption, field), *divmod(place, _ACROSS))

    def read(self) -> dict[str, str]:
        """Return only what was changed, so that a change made elsewhere in the meantime is kept."""
        return typed_details(self._shot, {name: field.text() for name, field in self._fields.items()})
