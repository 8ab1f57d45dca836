"""Screening a playlist: the picture, the column beside it, and what the keys do."""
