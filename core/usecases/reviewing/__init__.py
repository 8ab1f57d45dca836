"""Reviewing versions: the open workspace, its queue of reviews, and where each version stands."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
