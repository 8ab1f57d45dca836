"""Generating pictures with a remote model."""
