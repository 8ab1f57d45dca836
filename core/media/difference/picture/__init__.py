"""Compares the pictures of frames that match: new pixels and grades, as apart from encoding noise."""
