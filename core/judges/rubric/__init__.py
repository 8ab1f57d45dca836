"""The rubric judge, which scores a picture or a line of text on a team's own weighted axes."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
