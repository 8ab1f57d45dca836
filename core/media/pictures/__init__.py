"""Reads picture files, as stills or as numbered sequences."""
