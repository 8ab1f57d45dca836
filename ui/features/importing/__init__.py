"""Bringing renders and briefs in by dropping, choosing, importing or watching a folder."""
