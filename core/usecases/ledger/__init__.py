"""Working with a shot's ledger: fixes, notes and approvals, and the artist's and the lead's views of them."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
