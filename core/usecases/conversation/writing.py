"""Writing a note, a comment or a reply."""

from collections.abc import Sequence

from core.ledger import acts
from core.ledger.admission import new_key
from core.ledger.conversation.asking import is_a_request
from core.ledger.conversation.entries import Replied
from core.ledger.conversation.model import NoteAudience, NoteReply, ShotComment
from core.ledger.entries import Ask
from core.ledger.feedback.model import Piece
from core.ledger.model import Fix, Remark
from core.ledger.signoff import same_person
from core.project.shots.listing import version_in
from core.project.storage.store import Db, Project
from core.task import Task
from core.usecases.conversation.pictures import ReadAttachment, attach_pictures_in
from core.usecases.conversation.record import ShotRecord, check_reply, standing
from core.usecases.ledger.notes import NoteWriter, prepare_notes, read_piece


def write_note(
    project: Project,
    version_id: str,
    note: Ask,
    by: str,
    task: Task,
    *,
    as_fix: bool | None = None,
    as_given: bool = False,
    audience: NoteAudience = "internal",
    pictures: Sequence[ReadAttachment] = (),
) -> Fix | ShotComment:
    """Add a fix or a comment, with its pictures. With no `as_fix`, the note's words decide which it is."""
    as_fix = is_a_request(note) if as_fix is None else as_fix
    piece = read_piece(project, version_id, note, as_given=as_given) if as_fix else Piece(ask=note)
    moved = prepare_notes(project, version_id, [piece.ask], task)

    def write(db: Db) -> Fix | ShotComment:
        shot_id = version_in(db, project, version_id).shot_id
        writer = NoteWriter(db, project, version_id, moved)
        key = (writer.note if as_fix else writer.comment)(piece, by, audience)
        found = attach_pictures_in(db, project, shot_id, key, pictures, by)
        assert not isinstance(found, NoteReply)
        return found

    return project.write(write)


def reply_to(
    project: Project,
    shot_id: str,
    note_id: str,
    text: str,
    by: str,
    *,
    audience: NoteAudience = "internal",
    pictures: Sequence[ReadAttachment] = (),
) -> Remark:
    """Answer any fix or comment, and return the reply. An answer to a reply joins the same thread."""

    def reply(db: Db) -> Remark:
        said = text.strip() or ", ".join(each.name for each in pictures)
        added = reply_to_in(db, project, shot_id, note_id, said, by, audience=audience)
        return attach_pictures_in(db, project, shot_id, added.key, pictures, by) if pictures else added

    return project.write(reply)


def reply_to_in(
    db: Db,
    project: Project,
    shot_id: str,
    note_id: str,
    text: str,
    by: str,
    *,
    audience: NoteAudience = "internal",
    key: str | None = None,
) -> Remark:
    """Add a reply. Adding one again under the same `key` adds nothing."""
    record, text, person = ShotRecord(db, project, shot_id), text.strip(), acts.named(by)
    remarks = record.ledger.remarks()
    if known := next((each for each in remarks if each.key == key), None):
        return known
    answered = standing(record.ledger, note_id)
    threads = (each for each in remarks if not isinstance(each, NoteReply))
    thread = next(each for each in threads if each is answered or answered in each.replies)
    standing(record.ledger, thread.key)
    check_reply(text)
    last = thread.replies[-1] if thread.replies and key is None else None
    if last and (last.text, last.audience) == (text, audience) and same_person(last.by, person):
        return last  # The command was run twice.
    reply = Replied(key=key or new_key(), to=thread.key, text=text, by=person, audience=audience)
    return record.append(reply.key, reply)
