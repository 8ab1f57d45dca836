"""An open project file, with one writer thread, short transactions and errors in plain words."""

import itertools
import json
import os
import sqlite3
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Self, TypeVar

from core.errors import BadInput, StoplineError, StorageError
from core.files import written_whole
from core.project.storage.identity import APPLICATION_ID, FORMAT, READ_AS_THEY_ARE, SUFFIX

T = TypeVar("T")
Db = sqlite3.Connection

BUSY_SECONDS = 30.0


def new_id() -> str:
    return str(uuid.uuid4())


def shared_id(db: Db, table: str, *parts: str) -> str:
    """Return an unused id that every copy of a project would give this thing, so a merge keeps one."""
    ids = (id_from(*parts, str(attempt)) for attempt in itertools.count())
    taken = f"select 1 from {table} where id = ?"
    return next(each for each in ids if not db.execute(taken, (each,)).fetchone())


def id_from(*parts: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, json.dumps(["stopline", *parts])))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def backup_folder(project: Path) -> Path:
    return project.with_suffix(".backups")


class Project:
    """An open project file. Several threads and processes may use it, and any call may wait on the disk.

    It uses SQLite's rollback journal rather than WAL, so that it works on a network share, can be read from a
    read-only folder, and is whole in a copy of the one file.
    """

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path.resolve()
        # Each opening marks its events and leases with a new id, so two copies of a file never share one.
        self.origin = new_id()
        self._lock = threading.RLock()
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="project writer")
        with self._plain_failures():
            self._db = self._connect(create)
        try:
            found = self.read(lambda db: self._format(db, create))
            self._outdated = found < FORMAT
            if self._outdated and found not in READ_AS_THEY_ARE:
                self._writer.submit(self._bring_up_to_date, create).result()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._writer.shutdown()
        with self._lock:
            self._db.close()

    def read(self, query: Callable[[Db], T]) -> T:
        """Run `query` on one unchanging view of the project."""
        return self._transact("begin", query)

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """Run one SQL query in a read of its own, and return all of its rows."""
        return self.read(lambda db: db.execute(query, values).fetchall())

    def write(self, change: Callable[[Db], T]) -> T:
        """Run `change` in one transaction, which is on disk when this returns."""
        return self._writer.submit(self._change, change).result()

    def copy_to(self, path: Path) -> None:
        """Write a consistent copy of the project to `path`, even while others are writing to it."""

        def copy(db: Db) -> None:
            db.execute("select 1 from sqlite_master").fetchone()  # Waits for the lock, as any read does.
            with written_whole(path) as scratch, closing(sqlite3.connect(scratch)) as other:
                db.backup(other)

        self.read(copy)

    def relative(self, original: Path) -> str:
        """Return an original's path relative to the project, so that the two can be moved together."""
        # Only the folder is resolved: a link such as `latest.png` is the name that the user knows.
        absolute = original.parent.resolve() / original.name
        if absolute.anchor != self.path.anchor:
            return absolute.as_posix()
        return Path(os.path.relpath(absolute, self.path.parent)).as_posix()

    def absolute(self, stored: str) -> Path:
        return Path(os.path.normpath(self.path.parent / stored))

    def _connect(self, create: bool) -> Db:
        if self.path.is_dir():
            raise BadInput(f"{self.path} is a folder. Name a project file, such as shots.stopline.")
        if not create and not self.path.exists():
            raise BadInput(f"There is no project at {self.path}. Check the path.")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        db.row_factory = sqlite3.Row
        db.execute("pragma foreign_keys = on")
        return db

    def _change(self, change: Callable[[Db], T]) -> T:
        if self._outdated:
            self._bring_up_to_date(create=False)
        return self._transact("begin immediate", change)

    def _bring_up_to_date(self, create: bool) -> None:
        if (found := self.read(lambda db: self._format(db, create))) < FORMAT:
            from core.project.storage.schema import migrate

            if found:
                self.copy_to(backup_folder(self.path) / f"{self.path.stem}-format-{found}{SUFFIX}")
            self._transact("begin immediate", migrate)
        self._outdated = False

    def _format(self, db: Db, create: bool) -> int:
        query = "select * from pragma_application_id, pragma_user_version"
        application, version = db.execute(query).fetchone()
        # SQLite takes a file of one byte for an empty database, so only the size shows that it is new.
        if create and self.path.stat().st_size == 0:
            return 0
        if application != APPLICATION_ID:
            raise self._not_a_project()
        if version > FORMAT:
            raise BadInput(
                f"{self.path} was saved by a newer Stopline (format {version}; this one reads up to "
                f"{FORMAT}). Update Stopline to open it. The file has not been changed."
            )
        return int(version)

    def _transact(self, begin: str, work: Callable[[Db], T]) -> T:
        with self._lock, self._plain_failures():
            try:
                self._db.execute(begin)
                result = work(self._db)
                self._db.commit()
            except BaseException:
                self._db.rollback()
                raise
            return result

    @contextmanager
    def _plain_failures(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            explained = self._explain(error)
            if explained is None:
                raise
            raise explained from error
        except UnicodeEncodeError as error:
            raise BadInput(
                f"{error.object[:200]!a} is not valid Unicode. Rename it and try again."
            ) from error
        except OSError as error:
            raise StorageError(
                f"{self.path} cannot be used: {error.strerror}. Choose a folder that you can write to."
            ) from error

    def _explain(self, error: sqlite3.DatabaseError) -> StoplineError | None:
        """Return an error in plain words, or None if the cause is a bug rather than the file or the disk."""
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_NOTADB:
                return self._not_a_project()
            case sqlite3.SQLITE_CORRUPT:
                return BadInput(f"{self.path} is damaged or was only partly copied. Use another copy of it.")
            case sqlite3.SQLITE_FULL:
                cause = "the disk is full. Free some space"
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                cause = "it or its folder is read-only. Use a folder that you can write to"
            case sqlite3.SQLITE_BUSY:
                cause = "another program has it locked. Let that finish, or close it"
            case sqlite3.SQLITE_IOERR:
                cause = "the disk reported an error. Check that the drive is connected and has room"
            case _:
                return None
        return StorageError(
            f"Cannot save to {self.path}: {cause}, then try again. Everything saved before is whole."
        )

    def _not_a_project(self) -> BadInput:
        return BadInput(
            f"{self.path} is not a Stopline project. Choose a project, or a name that is not in use. "
            "The file has not been changed."
        )
