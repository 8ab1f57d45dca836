"""Writing a note, pasting feedback, and saying what a note asks to change."""
