"""Reviewing versions: the open workspace, its queue of reviews, and where each version stands."""
