"""Drafts, which are proposed specs for a person to approve, and drafting from an image generator's prompt."""
