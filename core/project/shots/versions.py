"""Adding and removing versions and references, and recording where their originals are."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from core.errors import BadInput
from core.ledger.conversation.entries import Commented, NoteMoved
from core.ledger.entries import Noted, Withdrawn
from core.media.info import MediaInfo
from core.media.judged import ReviewPicture
from core.media.names.reader import version_number
from core.project.records import Version
from core.project.reviews.ledgers import append_in, entries_in
from core.project.shots.copies import INFO, THUMBNAIL, Copies
from core.project.shots.listing import version_in
from core.project.shots.naming import ensure_shot_in
from core.project.storage.arrivals import arrival_data, order_in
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
    poster: ReviewPicture  # A still's only picture, or a film's middle frame.


@dataclass(frozen=True)
class Addition:
    """What came of adding a file to a shot."""

    version: Version
    new: bool  # False if the shot already had it, or had it and a person removed it.


class Overtaken(Exception):
    """Another program has given the shot a version with this number, since the file's role was decided."""


def add_version(
    project: Project,
    shot: str,
    original: ReadOriginal,
    maker: str,
    *,
    number: int | None = None,
    bring_back: bool = True,
    replaces: str = "",
    peers: Collection[str] | None = None,
) -> Addition:
    """Add a version, unless the shot already has this content under this number.

    `number` takes the place of the one in the file's name. Without `bring_back`, a removed version stays so.
    `replaces` is the id of a version that is removed in the same step, unless it has notes by then.
    `peers` holds the ids of the versions that are known to have that number. Any other raises `Overtaken`.
    """
    maker, path, stated = maker.strip(), project.relative(original.path), number is not None
    own = number if stated else version_number(original.path)

    def add(db: Db) -> Addition:
        shot_id = ensure_shot_in(db, project, shot)
        if replaces and not has_notes_in(db, version_in(db, project, replaces)):
            _remove_version_in(db, project, replaces, maker)
        order = order_in(db, shot_id)
        twin = order.twin(original.content, path, own, stated=stated)
        if twin and (twin.arrival.shown or not bring_back):
            version = version_in(db, project, twin.arrival.id)
            known_path = project.relative(version.media.path)
            # A copy such as latest.png will be overwritten, so a numbered version keeps its own file.
            is_its_file = own == twin.arrival.number or path == known_path
            if is_its_file and (known_path, version.media.stamp) != (path, original.stamp):
                _relink(db, project, version.id, original.path, original.stamp)
            if maker and not version.maker:
                record(db, project, "maker named", shot_id, maker, id=version.id, maker=maker)
            return Addition(version_in(db, project, version.id), new=False)
        if peers is not None and own is not None:
            arrivals = (each.arrival for each in order.placed)
            if any(each.number == own and each.shown and each.id not in peers for each in arrivals):
                raise Overtaken
        numbered = () if own is None else (f"v{own}",)
        version_id = shared_id(db, "media", shot_id, "version", original.content, *numbered)
        arrival = order.arrival(version_id, original.content, path, own)
        order = order.with_arrival(arrival)
        data = arrival_data(arrival, order.name_of(version_id)) | keep_original(db, project, original)
        data |= {"id": version_id, "ordinal": len(order.placed), "maker": maker}
        record(db, project, "version added", shot_id, maker, **data)
        return Addition(version_in(db, project, version_id), new=True)

    return project.write(add)


def has_notes_in(db: Db, version: Version) -> bool:
    """Return whether a person has written on a version, which must then stay to show what they meant."""
    entries = entries_in(db, version.shot_id)
    notes = (entry for entry in entries if isinstance(entry, Noted | Commented | NoteMoved))
    return any(note.round == version.ordinal for note in notes)


def last_stamps(project: Project) -> set[tuple[str, str, str]]:
    """Return the shot, path and stamp of the last file added from each path, which need not be read again."""
    query = """select shot_id, data from events where kind in ('version added', 'media relinked')
        order by clock"""
    added = ((shot_id, json.loads(data)) for shot_id, data in project.rows(query))
    stamps = {(shot_id, file["path"]): file["stamp"] for shot_id, file in added}
    return {(*place, stamp) for place, stamp in stamps.items()}


def add_reference(project: Project, shot_id: str, original: ReadOriginal, by: str) -> str:
    def add(db: Db) -> str:
        query = """select id from shot_references join media using (id)
            where shot_id = ? and content = ? and not removed"""
        if same := db.execute(query, (shot_id, original.content)).fetchone():
            _relink(db, project, same[0], original.path, original.stamp)
            return str(same[0])
        reference_id = shared_id(db, "media", shot_id, "reference", original.content)
        kept = keep_original(db, project, original)
        record(db, project, "reference added", shot_id, by, id=reference_id, **kept)
        return reference_id

    return project.write(add)


def remove_version(project: Project, version_id: str, by: str) -> None:
    """Hide a version. Its history stays in the file, and only a file with that number can have it again."""
    project.write(lambda db: _remove_version_in(db, project, version_id, by))


def _remove_version_in(db: Db, project: Project, version_id: str, by: str) -> None:
    version = version_in(db, project, version_id)
    record(db, project, "version removed", version.shot_id, by, id=version_id)
    append_in(db, project, version.shot_id, Withdrawn(round=version.ordinal, by=by))


def name_maker(project: Project, version_id: str, maker: str, by: str) -> None:
    """Name a version's maker if it has none. Changing one would let people sign off their own work."""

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
    """Record an original's new path. The caller must have checked that `path` holds the same bytes."""
    project.write(lambda db: _relink(db, project, media_id, path, stamp))


def override_decode(project: Project, media_id: str, original: ReadOriginal, by: str) -> None:
    """Change how an original is decoded. Earlier reviews keep their own decoding and copies."""

    def override(db: Db) -> None:
        kept = keep_original(db, project, original)
        data = {name: kept[name] for name in ("decode", "width", "height")}
        record(db, project, "decode overridden", _shot_of(db, media_id), by, id=media_id, **data)

    project.write(override)


def keep_original(db: Db, project: Project, original: ReadOriginal) -> dict[str, object]:
    """Store the copies of an original, and return the data that describes it in an event."""
    named = {INFO: original.info.model_dump_json().encode(), THUMBNAIL: original.thumbnail}
    Copies(project, original.content, original.decode).keep_in(db, named, original.poster)
    return {
        "name": original.path.name,
        "media_kind": original.info.kind,
        "content": original.content,
        "path": project.relative(original.path),
        "stamp": original.stamp,
        "decode": json.loads(original.decode),
        "width": original.info.width,
        "height": original.info.height,
        "frames": original.info.frames,
    }


def _relink(db: Db, project: Project, media_id: str, path: Path, stamp: str) -> None:
    data = {"id": media_id, "path": project.relative(path), "stamp": stamp}
    record(db, project, "media relinked", _shot_of(db, media_id), **data)


def _shot_of(db: Db, media_id: str) -> str:
    query = """select shot_id from versions where id = :id
        union select shot_id from shot_references where id = :id"""
    return str(db.execute(query, {"id": media_id}).fetchone()[0])
