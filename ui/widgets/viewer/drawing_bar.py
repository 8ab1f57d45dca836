"""The drawing tools. They float over the picture, so that starting to draw does not move it."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton, QVBoxLayout

from ui.widgets.actions import ActionTable
from ui.widgets.text import button
from ui.widgets.theme import icon, set_role
from ui.widgets.viewer.display.canvas import Canvas
from ui.widgets.viewer.display.overlays import MARGIN
from ui.widgets.viewer.display.sketch import INKS


class DrawingBar(QFrame):
    def __init__(self, commands: ActionTable, canvas: Canvas, request_note: Callable[[], None]) -> None:
        super().__init__()
        set_role(self, "card")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._sketch = sketch = canvas.sketch
        self.inks = {ink: self._ink_button(name, ink) for name, ink in INKS.items()}
        row = QHBoxLayout(self)
        row.setContentsMargins(5, 4, 5, 4)
        row.setSpacing(2)
        for group in (
            [commands.button(tool) for tool in ("pen", "arrow", "box")],
            self.inks.values(),
            [commands.button(edit) for edit in ("undo_stroke", "clear_strokes")],
        ):
            for each in group:
                each.setIconSize(QSize(18, 18))
                row.addWidget(each)
            row.addSpacing(8)
        self.note = button("Add note", request_note, "primary")
        self.note.setToolTip("A drawing is kept only in a note   N")
        row.addWidget(self.note)
        over = QVBoxLayout(canvas)
        over.setContentsMargins(0, 0, 0, MARGIN)
        over.addWidget(self, alignment=Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter)
        sketch.changed.connect(self._refresh)
        self._refresh()

    def _ink_button(self, name: str, ink: str) -> QToolButton:
        made = QToolButton()
        made.setCheckable(True)
        made.setIcon(icon("circle", ink))
        made.setToolTip(name)
        made.setAccessibleName(f"{name} ink")
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.clicked.connect(lambda: self._sketch.set_ink(ink))
        return made

    def _refresh(self) -> None:
        self.setVisible(self._sketch.active and self._sketch.place is not None)
        for ink, made in self.inks.items():
            made.setChecked(ink == self._sketch.ink)
