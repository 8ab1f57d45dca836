"""Weighted rubrics: a team's own axes for a picture or a line of text."""
