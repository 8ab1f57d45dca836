"""The models that judges ask, on this machine or on a server, and the record of every call to them."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
