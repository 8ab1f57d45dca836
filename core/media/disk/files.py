"""Reads files that a renderer may be writing, or may overwrite at any moment."""

import hashlib
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from core.errors import BadInput
from core.task import Task

_CHUNK = 8 << 20


class MediaMissing(BadInput):
    """The original has been moved or deleted."""


class MediaChanged(BadInput):
    """The original was overwritten after it was opened."""


def damaged(path: Path, cause: object) -> BadInput:
    reason = " ".join(str(cause).replace(str(path), path.name).split()).rstrip(".")[:200]
    return BadInput(f"{path.name} is cut short or damaged ({reason}). Render or copy it again.")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn the operating system's errors into messages that a person can act on."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError) as error:
        raise MediaMissing(f"There is no file at {path}. Check the path.") from error
    except OSError as error:
        raise BadInput(
            f"{path} cannot be read ({error.strerror}). Check the drive and permissions."
        ) from error


@dataclass(frozen=True)
class Original:
    """A file as it was when opened. Reading its hash or its pixels fails if it has changed since."""

    path: Path
    size: int
    modified: int

    @classmethod
    def at(cls, path: Path) -> Self:
        with reading(path):
            status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BadInput(f"{path} is not an ordinary file. Choose a picture, a film or a folder of frames.")
        return cls(path, status.st_size, status.st_mtime_ns)

    def check(self) -> None:
        if Original.at(self.path) != self:
            raise MediaChanged(
                f"{self.path.name} changed after it was opened. Add it again as a new version."
            )

    @contextmanager
    def unchanged(self) -> Iterator[None]:
        """Raise on leaving the block if the file has changed or gone, in place of any result or error."""
        try:
            yield
        finally:
            self.check()

    def head(self) -> bytes:
        if not self.size:
            raise BadInput(f"{self.path.name} is empty. If it is still being rendered, wait and try again.")
        with reading(self.path), self.path.open("rb") as file:
            return file.read(512)

    def tail(self) -> bytes:
        with reading(self.path), self.path.open("rb") as file:
            file.seek(max(0, self.size - 512))
            return file.read()

    def sha256(self, task: Task) -> str:
        digest = hashlib.sha256()
        with self.unchanged(), reading(self.path), self.path.open("rb") as file:
            while chunk := file.read(_CHUNK):
                digest.update(chunk)
                task.report(min(1.0, file.tell() / max(1, self.size)), f"Reading {self.path.name}")
        return digest.hexdigest()
