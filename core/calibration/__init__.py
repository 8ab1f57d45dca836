"""Calibration studies, which run a suite of known cases to show whether a model can be trusted in a role."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
