"""The jury, which scores how close each attempt comes to a target, and the matches played with it."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
