"""Taking in the reply that a client saves from their page. Anyone can write one, so none is trusted."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
