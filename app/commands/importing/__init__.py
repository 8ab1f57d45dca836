"""The commands that bring in renders, candidates and briefs."""
