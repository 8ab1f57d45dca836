"""Bringing work into a project: dropped files, folders, shot lists, candidates and single files."""
