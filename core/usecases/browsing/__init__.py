"""Reading what the window shows: the whole project, one version, and the history of contests and calls."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
