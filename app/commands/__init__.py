"""One module a command. Each imports the core inside its function, so that `--help` is quick."""
