"""Reads the frames and sound of films and animations, and writes small playable copies."""
