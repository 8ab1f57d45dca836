"""Drafting a spec from a brief, and storing the draft until a person approves it."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
