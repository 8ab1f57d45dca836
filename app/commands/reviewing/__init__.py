"""The commands that measure and review a version."""
