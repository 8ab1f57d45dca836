"""The viewer: one widget that shows, plays and compares two sources, and knows nothing of the project."""
