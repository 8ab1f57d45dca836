"""Changes that a person makes to a shot: making, renaming, setting up, and removing it or its files."""
