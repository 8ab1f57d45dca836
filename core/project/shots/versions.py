"""Versions and references, and where their originals are."""

import json
from dataclasses import dataclass
from pathlib import Path

from core.errors import BadInput
from core.ledger.entries import Withdrawn
from core.media.info import MediaInfo
from core.media.judged import ReviewPicture
from core.project.records import Version
from core.project.reviews.ledgers import append_in
from core.project.shots.copies import INFO, THUMBNAIL, Copies
from core.project.shots.listing import version_in
from core.project.shots.naming import ensure_shot_in
from core.project.storage.events import record
from core.project.storage.store import Db, Project, shared_id


@dataclass(frozen=True)
class ReadOriginal:
    """An original that has been read whole, and what the project keeps of it."""

    path: Path
    content: str
    stamp: str
    decode: str
    info: MediaInfo
    thumbnail: bytes
    poster: ReviewPicture  # a still's only picture, or a film's middle frame


def add_version(project: Project, shot: str, intake: ReadOriginal, maker: str) -> Version:
    """The same bytes as the latest version are that version; a return to older bytes is a new one."""

    def add(db: Db) -> Version:
        shot_id = ensure_shot_in(db, project, shot)
        rows = db.execute(
            "select * from versions join media using (id) where shot_id = ? and ordinal "
            "order by ordinal desc",
            (shot_id,),
        ).fetchall()
        latest = next((row for row in rows if not row["removed"]), None)
        if latest and latest["content"] == intake.content:
            if (latest["path"], latest["stamp"]) != (project.relative(intake.path), intake.stamp):
                _relink(db, project, latest["id"], intake.path, intake.stamp)
            if maker.strip() and not latest["maker"]:
                record(
                    db, project, "maker named", shot_id, maker.strip(), id=latest["id"], maker=maker.strip()
                )
            return version_in(db, project, latest["id"])
        version_id = shared_id(db, "media", shot_id, "version", intake.content)
        ordinal = rows[0]["ordinal"] + 1 if rows else 1
        data = {
            "id": version_id,
            "ordinal": ordinal,
            "maker": maker.strip(),
            **keep_intake(db, project, intake),
        }
        record(db, project, "version added", shot_id, maker.strip(), **data)
        return version_in(db, project, version_id)

    return project.write(add)


def add_reference(project: Project, shot_id: str, intake: ReadOriginal, by: str) -> str:
    def add(db: Db) -> str:
        query = """select id from shot_references join media using (id)
            where shot_id = ? and content = ? and not removed"""
        if same := db.execute(query, (shot_id, intake.content)).fetchone():
            _relink(db, project, same[0], intake.path, intake.stamp)
            return str(same[0])
        reference_id = shared_id(db, "media", shot_id, "reference", intake.content)
        record(
            db, project, "reference added", shot_id, by, id=reference_id, **keep_intake(db, project, intake)
        )
        return reference_id

    return project.write(add)


def remove_version(project: Project, version_id: str, by: str) -> None:
    """Hide it. Its history stays in the file, and its ordinal is not used again."""

    def remove(db: Db) -> None:
        version = version_in(db, project, version_id)
        record(db, project, "version removed", version.shot_id, by, id=version_id)
        append_in(db, project, version.shot_id, Withdrawn(round=version.ordinal, by=by))

    project.write(remove)


def name_maker(project: Project, version_id: str, maker: str, by: str) -> None:
    """Only where none is known: a maker who could be changed could sign off their own work."""

    def name(db: Db) -> None:
        version = version_in(db, project, version_id)
        if not maker.strip():
            raise BadInput("A maker's name cannot be empty. Say who made this version.")
        if version.maker:
            raise BadInput(f"{version.maker} is on the record as the maker of {version.label}. That stays.")
        record(db, project, "maker named", version.shot_id, by, id=version_id, maker=maker.strip())

    project.write(name)


def remove_reference(project: Project, reference_id: str, by: str) -> None:
    project.write(
        lambda db: record(db, project, "reference removed", _shot_of(db, reference_id), by, id=reference_id)
    )


def relink(project: Project, media_id: str, path: Path, stamp: str) -> None:
    """The caller has checked that `path` holds the same bytes."""
    project.write(lambda db: _relink(db, project, media_id, path, stamp))


def override_decode(project: Project, media_id: str, intake: ReadOriginal, by: str) -> None:
    """Earlier reviews keep the decoding, and the copies, that they were made with."""

    def override(db: Db) -> None:
        kept = keep_intake(db, project, intake)
        data = {name: kept[name] for name in ("decode", "width", "height")}
        record(db, project, "decode overridden", _shot_of(db, media_id), by, id=media_id, **data)

    project.write(override)


def keep_intake(db: Db, project: Project, intake: ReadOriginal) -> dict[str, object]:
    """Store the copies, and give the event's description of the original."""
    named = {INFO: intake.info.model_dump_json().encode(), THUMBNAIL: intake.thumbnail}
    Copies(project, intake.content, intake.decode).keep_in(db, named, intake.poster)
    return {
        "name": intake.path.name,
        "media_kind": intake.info.kind,
        "content": intake.content,
        "path": project.relative(intake.path),
        "stamp": intake.stamp,
        "decode": json.loads(intake.decode),
        "width": intake.info.width,
        "height": intake.info.height,
        "frames": intake.info.frames,
    }


def _relink(db: Db, project: Project, media_id: str, path: Path, stamp: str) -> None:
    data = {"id": media_id, "path": project.relative(path), "stamp": stamp}
    record(db, project, "media relinked", _shot_of(db, media_id), **data)


def _shot_of(db: Db, media_id: str) -> str:
    query = (
        "select shot_id from versions where id = :id union select shot_id from shot_references where id = :id"
    )
    return str(db.execute(query, {"id": media_id}).fetchone()[0])
