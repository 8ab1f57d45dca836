"""The window's look: neutral dark greys around the picture, with colour kept for state."""

from ui.widgets.theme import colours
from ui.widgets.theme.fonts import font
from ui.widgets.theme.icons import icon
from ui.widgets.theme.style import apply_theme, set_role

__all__ = ["apply_theme", "colours", "font", "icon", "set_role"]
