"""Changes that a person makes to a shot: making, renaming, setting up, and removing it or its files."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
