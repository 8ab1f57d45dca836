"""Adding people's notes, whether written, drawn or pasted from a client. Each note becomes a fix."""

from collections.abc import Sequence
from contextlib import suppress

from core.errors import BadInput
from core.ledger import acts
from core.ledger.comparing.whole_film import with_measured_length
from core.ledger.entries import Ask, Noted
from core.ledger.feedback.model import Piece, check_count
from core.ledger.feedback.targets.by_rules import earlier_asks, read_note
from core.ledger.feedback.targets.corrections import CHANGE_FIELDS, with_corrections
from core.ledger.model import Fix
from core.ledger.replay import replay
from core.media.drawing import region_of
from core.media.info import MediaInfo
from core.project.reviews.ledgers import append_in, entries_in, read_ledger
from core.project.shots.listing import get_version, version_in
from core.project.storage.store import Db, Project
from core.task import Task
from core.usecases.ledger.moved_places import moved_requests
from core.usecases.originals.copies import media_info, review_pictures


def add_note(
    project: Project, version_id: str, note: Ask, by: str, task: Task, *, as_given: bool = False
) -> Fix:
    """Add one note. Unless `as_given`, one with no target gets what it lacks from its own words."""
    given = {name: value for name in CHANGE_FIELDS if (value := getattr(note, name).strip())}
    if not (as_given or "target" in given):
        note = read_note(note, asked_before(project, version_id)).model_copy(update=given)
    return add_feedback(project, version_id, [Piece(ask=note, stated=as_given or bool(given))], by, task)[0]


def add_feedback(project: Project, version_id: str, notes: Sequence[Piece], by: str, task: Task) -> list[Fix]:
    """Add all of the notes or none, and keep a copy of each one's frame. No note is added twice."""
    check_count(len(notes))
    version, person = get_version(project, version_id), acts.named(by)
    info = media_info(project, version.media)
    asks = [_checked_note(note.ask, info, version.label) for note in notes]
    signed = [
        (_credited(note.commenter.strip(), person), ask, note.stated or not ask.text)
        for note, ask in zip(notes, asks, strict=True)
    ]
    # The words matter more than the copy: a note is kept even when its original is gone.
    with suppress(BadInput):
        frames = {info.nearest(ask.frame) for ask in asks if ask.frame is not None}
        review_pictures(project, version.media, frames, task)

    moved = moved_requests(project, version, asks, task)

    def add(db: Db) -> list[Fix]:
        round = version_in(db, project, version_id).ordinal  # An older version may have come meanwhile.
        entries = entries_in(db, version.shot_id)
        ledger = replay(entries)
        # A note is known by what it was added as, and also by what it has been corrected to.
        kept = (each for each in (*entries, *with_corrections(entries)) if isinstance(each, Noted))
        keys: dict[tuple[str, Ask, bool], str] = {}

        def remember(noted: Noted) -> None:
            for stated in (True, False):
                keys[_identity(noted.by, noted.raised.ask, stated)] = noted.raised.key

        for noted in (each for each in kept if each.round == round):
            remember(noted)
        for author, ask, stated in signed:
            if _identity(author, ask, stated) not in keys:
                noted = acts.note(ledger, round, ask, author, moved)
                append_in(db, project, version.shot_id, noted)
                remember(noted)
        fixes = {fix.key: fix for fix in replay(entries_in(db, version.shot_id)).fixes}
        return [fixes[keys[_identity(*each)]] for each in signed]

    return project.write(add)


def asked_before(project: Project, version_id: str) -> list[Fix]:
    """Return the fixes that a note on this version may refer to."""
    version = get_version(project, version_id)
    return earlier_asks(read_ledger(project, version.shot_id), version.ordinal)


def _identity(author: str, ask: Ask, stated: bool) -> tuple[str, Ask, bool]:
    """Return what makes two notes the same. A reading is no part of that, as it depends on the ledger."""
    ask = ask.model_copy(update={"first_frame": None})  # Older records lack it.
    return author, ask if stated else ask.model_copy(update=dict.fromkeys(CHANGE_FIELDS, "")), stated


def _credited(commenter: str, person: str) -> str:
    """Return who a note is from: "Lin (Acme)" if Lin wrote it in Acme's feedback."""
    return f"{commenter} ({person})" if commenter.casefold() not in ("", person.casefold()) else person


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
    words = {name: getattr(note, name).strip() for name in ("text", *CHANGE_FIELDS)}
    words["wanted"] = words["wanted"] or words["direction"]
    place = {"frame": first, "last_frame": None if last == first else last, "region": region}
    film = {
        "rate": float(info.rate) if info.rate else None,
        "first_frame": None if first is None else info.first_frame,
    }
    return with_measured_length(note.model_copy(update=words | place | film), info.duration)
