"""How a state is shown: a colour, which always comes with an icon and a word."""

from dataclasses import dataclass

from PySide6.QtGui import QIcon

from core.wording import Tone, tone_of, words_for
from ui.widgets.theme import colours, icon

_COLOURS: dict[Tone, str] = {
    "good": colours.GOOD,
    "bad": colours.BAD,
    "warn": colours.WARN,
    "muted": colours.MUTED,
}


@dataclass(frozen=True)
class StateLook:
    word: str
    icon_name: str
    colour: str = colours.MUTED

    @property
    def icon(self) -> QIcon:
        return icon(self.icon_name, self.colour)


def look_of(code: str, icon_name: str, colour: str = "") -> StateLook:
    """Return a state's look, with the words for its code, and by default the colour of its tone."""
    return StateLook(words_for(code), icon_name, colour or _COLOURS[tone_of(code)])


WORKING = StateLook("Working", "progress-clock", colours.ACCENT)
WARNING = StateLook("Warning", "alert", colours.WARN)
NOTE = StateLook("Note", "information-outline")
