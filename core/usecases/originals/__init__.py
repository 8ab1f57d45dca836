"""Finding the original files on disk, and keeping the copies that let a project do without them."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
