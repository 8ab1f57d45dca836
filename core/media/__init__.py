"""Decodes stills, sequences and films for the viewer and the judges, and measures what code can."""
