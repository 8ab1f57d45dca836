"""Reads what people ask for in ordinary English: a target, a direction and a value."""
