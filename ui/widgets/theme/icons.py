"""Icons, drawn from a font so that they are sharp at any scale."""

from functools import cache

import qtawesome
from PySide6.QtGui import QIcon

from ui.widgets.theme import colours


@cache
def icon(name: str, colour: str = colours.MUTED) -> QIcon:
    """Return the Material Design icon with this name, such as "play" or "check-circle"."""
    lit = colours.TEXT if colour == colours.MUTED else colour
    drawn: QIcon = qtawesome.icon(
        f"mdi6.{name}",
        color=colour,
        color_active=lit,
        color_selected=lit,
        color_on=lit,
        color_disabled=colours.DISABLED,
    )
    return drawn
