"""Studies, which test how far a model can be trusted as a judge: running them and reporting on them."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
