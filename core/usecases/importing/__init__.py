"""Bringing work into a project: dropped files, folders, shot lists, candidates and single files."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
