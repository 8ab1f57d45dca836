"""Adding people's notes, whether written, drawn or pasted from a client. Each note becomes a fix."""

from collections.abc import Sequence
from contextlib import suppress

from core.errors import BadInput
from core.ledger import acts
from core.ledger.entries import Ask, Noted
from core.ledger.feedback import Piece, split_feedback
from core.ledger.model import Fix
from core.ledger.replay import replay
from core.media.drawing import region_of
from core.media.info import MediaInfo
from core.project.reviews.ledgers import append_in, entries_in, read_ledger
from core.project.shots.listing import get_version
from core.project.storage.store import Db, Project
from core.task import Task
from core.usecases.originals.copies import media_info, review_pictures

MOST_NOTES_AT_ONCE = 500


def add_note(project: Project, version_id: str, note: Ask, by: str, task: Task) -> Fix:
    return add_notes(project, version_id, [note], by, task)[0]


def add_notes(project: Project, version_id: str, notes: Sequence[Ask], by: str, task: Task) -> list[Fix]:
    """Add all of the notes or none, and keep a copy of each one's frame. No note is added twice."""
    if len(notes) > MOST_NOTES_AT_ONCE:
        raise BadInput(f"Up to {MOST_NOTES_AT_ONCE} notes can be added at once. Add them in parts.")
    version, person = get_version(project, version_id), acts.named(by)
    info = media_info(project, version.media)
    asks = [_checked_note(note, info, version.label) for note in notes]
    # The words matter more than the copy: a note is kept even when its original is gone.
    with suppress(BadInput):
        frames = {info.nearest(ask.frame) for ask in asks if ask.frame is not None}
        review_pictures(project, version.media, frames, task)

    def add(db: Db) -> list[Fix]:
        entries = entries_in(db, version.shot_id)
        ledger = replay(entries)
        keys = {
            each.raised.ask: each.raised.key
            for each in entries
            if isinstance(each, Noted) and (each.round, each.by) == (version.ordinal, person)
        }
        for ask in asks:
            if ask not in keys:
                noted = acts.note(ledger, version.ordinal, ask, person)
                append_in(db, project, version.shot_id, noted)
                keys[ask] = noted.raised.key
        fixes = {fix.key: fix for fix in replay(entries_in(db, version.shot_id)).fixes}
        return [fixes[keys[ask]] for ask in asks]

    return project.write(add)


def read_feedback(project: Project, version_id: str, text: str) -> list[Piece]:
    """Split a client's feedback into notes for a person to check. Only `add_notes` saves them."""
    version = get_version(project, version_id)
    targets = read_ledger(project, version.shot_id).targets
    pieces = split_feedback(text, media_info(project, version.media), targets)
    if not pieces:
        raise BadInput("The feedback is empty. Paste the client's words.")
    return pieces


def _checked_note(note: Ask, info: MediaInfo, label: str) -> Ask:
    first, last = (None, None) if info.kind == "still" else (note.frame, note.last_frame)
    region = note.region or region_of(note.strokes)
    if first is None and info.kind != "still" and (last is not None or note.strokes):
        raise BadInput("A range or a drawing needs the frame that it starts on. Give one.")
    for frame in (first, last):
        if frame is not None and not info.first_frame <= frame <= info.last_frame:
            raise BadInput(
                f"{label} has no frame {frame}. Choose from {info.first_frame} to {info.last_frame}."
            )
    if first is not None and last is not None:
        first, last = min(first, last), max(first, last)
    if region and not (0 <= region.left < region.right <= 1 and 0 <= region.top < region.bottom <= 1):
        raise BadInput("A region is left, top, right and bottom, as fractions of the picture from 0 to 1.")
    words = {name: getattr(note, name).strip() for name in ("text", "target", "now", "wanted")}
    place = {"frame": first, "last_frame": None if last == first else last, "region": region}
    return note.model_copy(update=words | place | {"rate": float(info.rate) if info.rate else None})
