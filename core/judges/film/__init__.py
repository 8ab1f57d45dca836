"""The film judge scores a film's taste on eight axes, and compares it with reference films.

A model reports what it sees, and code turns that into the verdict. A film is rejected until it earns a pass.
"""

from lazy_loader import attach_stub

from core.judges.film import judge  # Importing it registers the judge.

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
