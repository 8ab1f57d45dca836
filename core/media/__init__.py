"""Decodes stills, sequences and films for the viewer and the judges, and measures what code can."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
