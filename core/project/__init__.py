"""The project file: an SQLite database of events, and the functions that read and change it.

A function whose name ends in `_in` takes a connection, and runs inside its caller's read or write.
"""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
