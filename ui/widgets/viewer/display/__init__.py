"""Paints the viewer's pictures and what lies over them, and handles the mouse there."""
