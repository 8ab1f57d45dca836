"""The spec editor in a window of its own. Its owner closes it once the approved spec is stored."""

from PySide6.QtCore import QMargins, QSize
from PySide6.QtWidgets import QDialog, QWidget

from ui.features.spec.editor import SpecEditor
from ui.widgets.parts import column

_ROOMY = QSize(1300, 820)
_SCREEN_MARGIN = QMargins(30, 40, 30, 20)


class SpecDialog(QDialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Spec")
        self.resize(_ROOMY.boundedTo(self.screen().availableSize().shrunkBy(_SCREEN_MARGIN)))
        self.editor = SpecEditor()
        self.editor.cancelled.connect(self.reject)
        self.setLayout(column(self.editor))

    def reject(self) -> None:
        self.editor.unless_work_is_lost(lambda: self.done(QDialog.DialogCode.Rejected))

    def done(self, result: int) -> None:
        self.editor.background.close(wait=True)
        super().done(result)
