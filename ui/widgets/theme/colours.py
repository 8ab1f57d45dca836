"""Every colour in the window. The greys have no tint, so they do not sway the eye's idea of a picture."""

CANVAS = "#141414"  # around the picture
WELL = "#191919"  # text fields
PANEL = "#1f1f1f"
CARD = "#282828"
RAISED = "#313131"  # buttons, menus
HOVER = "#3a3a3a"
SELECTED = "#414141"
LINE = "#333333"
EDGE = "#474747"

TEXT = "#e8e8e8"
MUTED = "#a8a8a8"
FAINT = "#8c8c8c"
DISABLED = "#5e5e5e"

# The colours of states. Each is always shown with an icon or a word.
GOOD = "#5cc98a"
BAD = "#ff7a70"
WARN = "#eebb55"
ACCENT = "#6cb0ff"  # work in progress, the focus and links
CHANGE = "#c9a7ff"  # what differs from the previous version, which is neither good nor bad
RETAKE = "#ff9a4d"  # sent back by a person, which is no outcome of the judges
