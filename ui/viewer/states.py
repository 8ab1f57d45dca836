"""The icon and colour of each state that a marker or a region can be in."""

from ui.theme import colours
from ui.viewer.source import State

STATE_LOOKS: dict[State, tuple[str, str]] = {
    "match": ("check-circle", colours.GOOD),
    "mismatch": ("close-circle", colours.BAD),
    "unverifiable": ("help-circle", colours.WARN),
    "note": ("circle-slice-8", colours.ACCENT),
}
