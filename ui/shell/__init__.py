"""The main window with its menus and panes. It makes the features and wires them together."""
