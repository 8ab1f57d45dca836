"""Failures that a person can act on. Each message names the cause and the next step.

Any other exception is a bug.
"""


class StoplineError(Exception):
    pass


class BadInput(StoplineError):
    """A file, name or option that cannot be used. Exit status 2."""


class StorageError(StoplineError):
    """The project file cannot be written: a full disk, a read-only folder, a lock. Exit status 2."""


class ModelFailure(StoplineError):
    """A model gave no usable reply. Never a verdict. Exit status 4."""


class Cancelled(Exception):
    """A person stopped the work."""
