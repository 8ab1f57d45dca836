"""Follows each open fix to a newer version, and finds the changes that no fix explains."""
