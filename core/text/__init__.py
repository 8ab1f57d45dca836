"""Extracting the text of the emails, Word documents and PDFs that people send, as Markdown."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
