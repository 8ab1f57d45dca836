"""A version's original file: what was measured in it, how it is decoded, and where it has moved to."""
