"""The audit checks a picture against each field of its spec.

Code decides what can be measured. For the rest, an observer that never sees the spec describes the picture,
and an auditor that never sees the picture compares that description with the spec.
"""

from lazy_loader import attach_stub

from core.judges.audit import judge  # Importing it registers the judge.

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
