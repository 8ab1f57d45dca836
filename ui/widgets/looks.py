"""How a state is shown. A colour never stands alone: it always comes with an icon and a word."""

from dataclasses import dataclass

from PySide6.QtGui import QIcon

from ui.widgets.theme import colours, icon


@dataclass(frozen=True)
class StateLook:
    word: str
    icon_name: str
    colour: str = colours.MUTED

    @property
    def icon(self) -> QIcon:
        return icon(self.icon_name, self.colour)


WARNING = StateLook("Warning", "alert", colours.WARN)
NOTE = StateLook("Note", "information-outline")
