"""Converts the values that a file stores to sRGB."""
