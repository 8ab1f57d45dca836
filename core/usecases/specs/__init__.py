"""Drafting a spec from a brief, and storing the draft until a person approves it."""
