"""Talking about a shot: comments and replies, and editing, moving, withdrawing and sharing what was said.

A function that takes a `note_id` takes an id as it is shown (F7, C2, F7.1) or a key.
"""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
