"""Sending shots to a colleague, merging a project back, and resolving its conflicts."""
