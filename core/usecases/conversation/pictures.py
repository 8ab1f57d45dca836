"""Pictures that are attached to a fix, a comment or a reply. The project keeps only their pixels."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from core.errors import BadInput, PictureLost
from core.ledger import acts
from core.ledger.conversation.entries import PictureAttached
from core.ledger.model import Remark
from core.project.shots.copies import Copies
from core.project.storage.store import Db, Project
from core.task import Task
from core.usecases.conversation.record import ShotRecord, standing

MOST_ATTACHMENTS = 12
_ATTACHMENT = "attachment"  # The name under which its copy is stored.


@dataclass(frozen=True)
class ReadAttachment:
    name: str
    jpeg: bytes = field(repr=False)


def read_attachment(project: Project, path: Path, task: Task) -> ReadAttachment:
    """Decode a picture as a version would be, and reduce it to the size that the project keeps."""
    from PIL import Image

    from core.media.decoder import open_media
    from core.media.pixels import Pixels
    from core.usecases.originals.files import with_project_colour

    with open_media(path, with_project_colour(project)) as source:
        if source.info.kind != "still":
            raise BadInput(f"{path.name} is not a single picture. Attach a still, such as a PNG or a JPEG.")
        frame = source.frame(source.info.first_frame, task)
    return ReadAttachment(path.name, Pixels.from_image(Image.fromarray(frame.rgb)).within().jpeg())


def attach_picture(project: Project, shot_id: str, note_id: str, path: Path, by: str, task: Task) -> Remark:
    """Attach a picture to any fix, comment or reply."""
    picture = read_attachment(project, path, task)
    return project.write(lambda db: attach_pictures_in(db, project, shot_id, note_id, [picture], by))


def attach_pictures_in(
    db: Db, project: Project, shot_id: str, note_id: str, pictures: Sequence[ReadAttachment], by: str
) -> Remark:
    record = ShotRecord(db, project, shot_id)
    for picture in pictures:
        _attach(record, note_id, picture, by)
    return record.ledger.remark(note_id)


def _attach(record: ShotRecord, note_id: str, picture: ReadAttachment, by: str) -> None:
    note, picture_id = standing(record.ledger, note_id), hashlib.sha256(picture.jpeg).hexdigest()
    # It is stored even if the note has it already, which puts back one that a salvage has lost.
    Copies(record.project, picture_id, "").keep_in(record.db, {_ATTACHMENT: picture.jpeg})
    if any(each.picture == picture_id for each in note.attachments):
        return
    if len(note.attachments) >= MOST_ATTACHMENTS:
        raise BadInput(f"{note.id} has {MOST_ATTACHMENTS} pictures already. Attach more to a reply.")
    attached = PictureAttached(
        key=note.key,
        picture=picture_id,
        name=picture.name,
        by=acts.named(by),
        in_private=note.audience == "internal",
    )
    record.append(note.key, attached)


def detach_picture(project: Project, shot_id: str, note_id: str, picture: str, by: str) -> Remark:
    """Take a picture off, given its id or its name."""

    def detach(db: Db) -> Remark:
        record = ShotRecord(db, project, shot_id)
        note = standing(record.ledger, note_id)
        found = [each for each in note.attachments if picture in (each.picture, each.name)]
        if not found:
            names = ", ".join(each.name for each in note.attachments) or "none"
            raise BadInput(f"{note.id} has no picture called '{picture}'. Its pictures: {names}.")
        entry = PictureAttached(key=note.key, picture=found[-1].picture, undone=True, by=acts.named(by))
        return record.append(note.key, entry)

    return project.write(detach)


def attached_picture(project: Project, picture: str) -> bytes:
    """Return the JPEG file of an `Attachment.picture`, or raise PictureLost."""
    stored = Copies(project, picture, "").get(_ATTACHMENT)
    if stored is None:
        raise PictureLost(f"{project.path.name} has lost an attached picture. Attach it again.")
    return stored
