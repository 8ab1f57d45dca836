"""Decodes the viewer's sources in the background, and plays their frames and sound in time."""
