"""Bringing work into a project: dropped files, folders, shot lists, candidates and files named in commands."""
