"""Reading what the window shows: the whole project, one version, and the history of contests and calls."""
