"""Seeing what changed from one version to the next, and what became of each fix's place."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
