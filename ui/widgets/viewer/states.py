"""The icon and colour of each state that a marker or a region can be in."""

from ui.widgets.theme import colours
from ui.widgets.viewer.source import MarkerState

STATE_LOOKS: dict[MarkerState, tuple[str, str]] = {
    "match": ("check-circle", colours.GOOD),
    "mismatch": ("close-circle", colours.BAD),
    "unverifiable": ("help-circle", colours.WARN),
    "note": ("circle-slice-8", colours.ACCENT),
}
