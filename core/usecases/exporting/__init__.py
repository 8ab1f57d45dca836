"""Exporting a version, a shot or the project as a report, a sheet or markers."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
