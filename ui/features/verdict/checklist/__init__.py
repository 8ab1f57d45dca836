"""Checking by eye: the fields that an audit left unverifiable, one at a time beside the picture."""
