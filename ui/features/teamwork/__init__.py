"""Sending shots to a colleague, merging a project back, and settling its conflicts."""
