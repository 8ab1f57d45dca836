"""The commands. Each imports the core inside its function, so that `--help` is quick."""
