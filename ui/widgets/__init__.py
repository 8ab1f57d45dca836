"""Plain parts of the window, and its theme. They know nothing of a project."""
