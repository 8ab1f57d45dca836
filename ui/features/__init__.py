"""One package for each thing that a person does in the window. Features do not import each other."""
