"""Fixes, notes and stop lines: the artist's list, and the ledger round by round."""
