"""Stored copies of pictures and facts, which let a project be read without its originals."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Row

from core.errors import PictureLost
from core.media.evidence.measurements import Measurements
from core.media.evidence.model import EVIDENCE_RULES
from core.media.faults.model import RULES
from core.media.judged import ReviewPicture
from core.project.storage.damage import check_blob
from core.project.storage.store import Db, Project

# The names under which copies are stored. A film's evidence pictures use the names that its evidence gives.
INFO = "info"
ENCODING = "encoding"  # Only for an original whose info was stored before format 4, and so lacks it.
THUMBNAIL = "thumbnail"
PLAYABLE = "playable"
EVIDENCE = f"evidence-{EVIDENCE_RULES}"
INSPECTION = f"inspection-{RULES}"
# What earlier releases stored serves until it is made again, and for good if the original has gone.
EARLIER_EVIDENCE, EARLIER_INSPECTION = "evidence", "inspection-1"


@dataclass(frozen=True)
class Copies:
    """The copies of one original, decoded one way."""

    project: Project
    content: str
    decode: str

    def keep(self, named: Mapping[str, bytes], picture: ReviewPicture | None = None) -> None:
        self.project.write(lambda db: self.keep_in(db, named, picture))

    def keep_in(self, db: Db, named: Mapping[str, bytes], picture: ReviewPicture | None = None) -> None:
        key, add_blob = (self.content, self.decode), "insert or ignore into blobs values (?, ?)"
        for name, data in named.items():
            digest = hashlib.sha256(data).hexdigest()
            db.execute(add_blob, (digest, data))
            db.execute("insert or ignore into copies values (?, ?, ?, ?)", (*key, name, digest))
        if picture:
            db.execute(add_blob, (picture.digest, picture.png))
            row = (picture.frame, picture.seconds, picture.digest, picture.measurements.model_dump_json())
            db.execute("insert or ignore into pictures values (?, ?, ?, ?, ?, ?)", key + row)

    def has(self, name: str) -> bool:
        query = "select 1 from copies where content = ? and decode = ? and name = ?"
        return bool(self.project.rows(query, self.content, self.decode, name))

    def get(self, name: str) -> bytes | None:
        return self.project.read(lambda db: self.get_in(db, name))

    def get_in(self, db: Db, name: str) -> bytes | None:
        query = """select digest, data from copies join blobs using (digest)
            where content = ? and decode = ? and name = ?"""
        rows = _with_blobs_in(db, query, self.content, self.decode, name)
        return rows[0]["data"] if rows else None

    def pictures(self, frame: int | None = None) -> list[ReviewPicture]:
        """Return all the stored pictures in frame order, or only the picture of `frame`."""
        query = """select frame, seconds, digest, data, measurements from pictures join blobs using (digest)
            where content = ? and decode = ? and frame = coalesce(?, frame) order by frame"""
        rows = _with_blobs(self.project, query, self.content, self.decode, frame)
        return [
            ReviewPicture(number, seconds, digest, png, Measurements.model_validate_json(measurements))
            for number, seconds, digest, png, measurements in rows
        ]


def picture_by_digest(project: Project, digest: str) -> bytes:
    """Return a stored picture as a PNG."""
    rows = _with_blobs(project, "select digest, data from blobs where digest = ?", digest)
    if not rows:
        raise PictureLost(f"{project.path.name} has lost a picture. Merge a copy of the project that has it.")
    return bytes(rows[0]["data"])


def lacking_copies(project: Project) -> list[str]:
    """Return the ids of the originals that have lost their facts, their thumbnail or all of their frames."""
    query = """select id from media where id not in (select id from versions where removed) and (
        (content, decode) not in (select content, decode from pictures)
        or (content, decode) not in (select content, decode from copies where name = ?)
        or (content, decode) not in (select content, decode from copies where name = ?))"""
    return [row[0] for row in project.rows(query, INFO, THUMBNAIL)]


def _with_blobs(project: Project, query: str, *values: object) -> list[Row]:
    return project.read(lambda db: _with_blobs_in(db, query, *values))


def _with_blobs_in(db: Db, query: str, *values: object) -> list[Row]:
    """Return the rows of a query that selects `digest` and `data`, after checking each blob."""
    rows = db.execute(query, values).fetchall()
    for row in rows:
        check_blob(row["digest"], row["data"])
    return rows
