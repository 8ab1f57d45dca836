"""Rubrics: their editor, and plays with their meter."""
