"""Checking by eye the fields that an audit could not verify, one at a time beside the picture."""
