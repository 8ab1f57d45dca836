"""Writing a file whole or not at all."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from core.errors import StorageError


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write to. It replaces `path` on success, and is removed on failure."""
    scratch = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise StorageError(
            f"{path} cannot be written ({error.strerror}). Close it if it is open, or choose another place."
        ) from error
    finally:
        with suppress(OSError):
            scratch.unlink()
