"""Putting pictures in competition: jury rounds, matches, rubric plays and generated candidates."""
