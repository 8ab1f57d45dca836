"""The judges that review a version. `interface` says what a judge is, and each judge has its own folder.

Every module and folder here is imported at start-up, which is how a judge comes to be registered. The jury
and the rubric scorers live here too, but they rank contest entries and raise no fixes, so they are not in
the registry.
"""

from lazy_loader import attach_stub

from core.registry import discover

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
discover(__name__)
