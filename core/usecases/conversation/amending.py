"""Changing what was said. Anyone may, under their own name, and what it said before stays on record."""

from core.ledger import acts
from core.ledger.conversation.asking import asks_for_change
from core.ledger.conversation.entries import (
    AskedChange,
    NoteLinks,
    NoteShared,
    NoteWithdrawn,
    Recast,
    Reworded,
)
from core.ledger.conversation.model import NoteReply, ShotComment
from core.ledger.conversation.threads import key_of, sharing_of
from core.ledger.entries import Ask, Noted, Retargeted
from core.ledger.feedback.targets.by_rules import earlier_asks, read_note
from core.ledger.model import Fix, Remark
from core.project.shots.listing import shots_in
from core.project.storage.store import Db, Project
from core.usecases.conversation.record import (
    ShotRecord,
    ask_of,
    check_reply,
    is_withdrawn,
    placed,
    round_of,
    standing,
    written,
)
from core.usecases.ledger.notes import checked_note
from core.usecases.originals.copies import media_info_in


def edit_note(
    project: Project, shot_id: str, note_id: str, text: str, by: str, *, as_fix: bool | None = None
) -> Remark:
    """Reword a note, a comment or a reply. With no `as_fix`, a comment that comes to ask becomes a fix."""

    def edit(db: Db) -> Remark:
        edited = edit_note_in(db, project, shot_id, note_id, text, by)
        return (
            edited if as_fix is None else recast_note_in(db, project, shot_id, edited.key, by, as_fix=as_fix)
        )

    return project.write(edit)


def edit_note_in(
    db: Db, project: Project, shot_id: str, note_id: str, text: str, by: str, *, by_client: bool = False
) -> Remark:
    record, text, person = ShotRecord(db, project, shot_id), text.strip(), acts.named(by)
    note = written(record.ledger, note_id, "edited")
    if text == note.text:
        return note
    reworded = Reworded(
        key=note.key, text=text, by=person, in_private=note.audience == "internal", by_client=by_client
    )
    if isinstance(note, NoteReply):
        check_reply(text)
        return record.append(note.key, reworded)
    acts.check_note(Ask(text=text, strokes=note.strokes))
    if not _was_set_by_a_person(record, note):
        ask = _as_read(record, note, text)
        links = record.links_of(note, round_of(note), ask)
        reworded = reworded.model_copy(update={"reading": AskedChange.of(ask), "links": links})
    now_asks = isinstance(note, ShotComment) and asks_for_change(text) and not asks_for_change(note.text)
    return record.append(note.key, reworded, *[Recast(key=note.key, as_fix=True, by=person)] * now_asks)


def recast_note(project: Project, shot_id: str, note_id: str, by: str, *, as_fix: bool) -> Remark:
    """Make a fix of a comment, or a comment of a note that is a fix."""
    return project.write(lambda db: recast_note_in(db, project, shot_id, note_id, by, as_fix=as_fix))


def recast_note_in(db: Db, project: Project, shot_id: str, note_id: str, by: str, *, as_fix: bool) -> Remark:
    record = ShotRecord(db, project, shot_id)
    note = placed(record.ledger, note_id, "made a fix" if as_fix else "made a comment")
    if isinstance(note, Fix) == as_fix:
        return note
    reading, links = None, NoteLinks()
    # One that began as a fix still has its reading.
    if as_fix and not any(isinstance(each, Noted) and each.raised.key == note.key for each in record.entries):
        ask = _as_read(record, note, note.text)
        reading, links = AskedChange.of(ask), record.links_of(note, round_of(note), ask)
    recast = Recast(key=note.key, as_fix=as_fix, reading=reading, links=links, by=acts.named(by))
    return record.append(note.key, recast)


def withdraw_note(project: Project, shot_id: str, note_id: str, by: str, reason: str = "") -> Remark:
    """Withdraw a note, a comment or a reply, so that it counts for nothing. It keeps its id."""
    return project.write(lambda db: withdraw_note_in(db, project, shot_id, note_id, by, reason))


def withdraw_note_in(
    db: Db, project: Project, shot_id: str, note_id: str, by: str, reason: str = ""
) -> Remark:
    record = ShotRecord(db, project, shot_id)
    if is_withdrawn(note := record.ledger.remark(note_id)):
        return note
    key = written(record.ledger, note_id, "withdrawn").key
    return record.append(key, NoteWithdrawn(key=key, by=acts.named(by), reason=reason.strip()))


def restore_note(project: Project, shot_id: str, note_id: str, by: str) -> Remark:
    """Bring back what was withdrawn, as it was."""
    return project.write(lambda db: restore_note_in(db, project, shot_id, note_id, by))


def restore_note_in(db: Db, project: Project, shot_id: str, note_id: str, by: str) -> Remark:
    record = ShotRecord(db, project, shot_id)
    if not is_withdrawn(note := record.ledger.remark(note_id)):
        return note
    return record.append(note.key, NoteWithdrawn(key=note.key, by=acts.named(by), undone=True))


def share_note(project: Project, shot_id: str, note_id: str, by: str, *, shared: bool = True) -> Remark:
    """Let the client see any fix, comment or reply as it now is, or make it internal again."""

    def share(db: Db) -> Remark:
        record = ShotRecord(db, project, shot_id)
        note = standing(record.ledger, note_id)
        if shared == (note.audience != "internal") and not (shared and note.unshared):
            return note
        key, person = note.key, acts.named(by)
        entry = (
            sharing_of(record.entries, key, person) if shared else NoteShared(key=key, by=person, undone=True)
        )
        return record.append(key, entry)

    return project.write(share)


def _as_read(record: ShotRecord, note: Fix | ShotComment, text: str) -> Ask:
    """Return a note with these words, and with the target and values that are read from them."""
    round, ask = round_of(note), ask_of(note).model_copy(update={"text": text, **dict(AskedChange())})
    ask = read_note(ask, earlier_asks(record.without(note.key), round))
    for shot in shots_in(record.db, record.project, [record.shot_id]):
        for version in (each for each in shot.versions if each.ordinal == round):
            return checked_note(ask, media_info_in(record.db, record.project, version.media), version.label)
    return ask


def _was_set_by_a_person(record: ShotRecord, note: Fix | ShotComment) -> bool:
    """Return whether a note's target is a person's. Accepting Stopline's own reading sets nothing."""
    own = [each for each in record.entries if key_of(each) == note.key]
    if any(isinstance(each, Retargeted) for each in own):
        return True
    first = own[0]
    was_read_again = any(isinstance(each, Reworded) and each.reading for each in own)
    if not isinstance(first, Noted) or first.read or was_read_again:
        return False
    as_read = _as_read(record, note, first.raised.ask.text)
    return AskedChange.of(first.raised.ask) not in (AskedChange(), AskedChange.of(as_read))
