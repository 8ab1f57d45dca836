"""The overlay that shows where dragged files can be dropped, and what each place does with them."""

from typing import Literal

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QWidget

from ui.widgets.parts import column, frame, row
from ui.widgets.text import ElidedLabel
from ui.widgets.theme import set_role

Zone = Literal["by name", "version", "reference"]

_STRIP_HEIGHT = 130


class DropZones(QFrame):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        set_role(self, "veil")
        self.zones: dict[Zone, QFrame] = {}
        self._titles: dict[Zone, ElidedLabel] = {}
        self._add("by name", "A render joins the shot that it is named for. A brief becomes a spec.")
        self._add("version", "Whatever the files are called")
        self._add("reference", "To compare with. It is not judged.")
        for zone in (self.zones["version"], self.zones["reference"]):
            zone.setFixedHeight(_STRIP_HEIGHT)
        strip = row(self.zones["version"], self.zones["reference"], spacing=16)
        self.setLayout(column(self.zones["by name"], strip, spacing=16, margins=(24, 24, 24, 24)))
        self.hide()

    def cover(self, window: QWidget, shot_name: str | None) -> None:
        self._titles["by name"].setText("Add renders and briefs")
        self._titles["version"].setText(f"Add to {shot_name}")
        self._titles["reference"].setText(f"Add as a reference for {shot_name}")
        for zone in (self.zones["version"], self.zones["reference"]):
            zone.setVisible(shot_name is not None)
        self.setGeometry(window.rect())
        self.raise_()
        self.show()

    def point_at(self, place: QPoint) -> Zone:
        """Highlight the zone under the pointer, and return its name."""
        under = [
            name for name, zone in self.zones.items() if zone.isVisible() and zone.geometry().contains(place)
        ]
        chosen = under[0] if under else "by name"
        for name, zone in self.zones.items():
            set_role(zone, "lit-drop" if name == chosen else "drop")
        return chosen

    def _add(self, name: Zone, about: str) -> None:
        lines = ElidedLabel(style="heading", is_name=True), ElidedLabel(about, role="muted")
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._titles[name] = lines[0]
        self.zones[name] = frame(column(None, *lines, None, spacing=4, margins=(16, 0, 16, 0)), "drop")
