"""What every feature shares: the open project, the selection, settings and background work."""
