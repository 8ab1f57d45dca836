"""Prints results for the terminal and as JSON."""
