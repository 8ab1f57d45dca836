"""Working together without a server: sending shots, merging projects and resolving disputes."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
