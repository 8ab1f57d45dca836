"""The ledger follows a shot's fixes across its versions, and finds its stop lines.

It stores nothing. The project keeps a list of entries, and `replay` works out the ledger from them.
"""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
