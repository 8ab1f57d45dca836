"""Specs, which say what a picture or film should show, and how they are read, drafted and written."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
