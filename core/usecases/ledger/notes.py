"""Adding people's notes, whether written, drawn or pasted from a client. Each note becomes a fix."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from core.errors import BadInput, ModelFailure
from core.ledger import acts
from core.ledger.comparing.whole_film import with_measured_length
from core.ledger.entries import Ask, Noted
from core.ledger.feedback.files import feedback_document
from core.ledger.feedback.lists.shots import ShotVersion
from core.ledger.feedback.model import Feedback, Piece, check_count
from core.ledger.feedback.split import split_document
from core.ledger.feedback.targets.by_rules import earlier_asks, read_note, read_notes
from core.ledger.feedback.targets.corrections import CHANGE_FIELDS, with_corrections
from core.ledger.model import Fix
from core.ledger.replay import replay
from core.media.drawing import region_of
from core.media.info import MediaInfo
from core.models.remote.endpoint import RemoteModel
from core.models.remote.roles import choose_model
from core.project.reviews.journal import DraftJournal
from core.project.reviews.ledgers import append_in, entries_in, read_ledger
from core.project.shots.listing import get_version, list_shots, version_in
from core.project.storage.store import Db, Project
from core.task import Task
from core.text.documents import Document, DocumentText
from core.usecases.ledger.moved_places import moved_requests
from core.usecases.originals.copies import media_info, review_pictures
from core.usecases.reviewing.workspace import Workspace


def add_note(
    project: Project, version_id: str, note: Ask, by: str, task: Task, *, as_given: bool = False
) -> Fix:
    """Add one note. Unless `as_given`, one with no target gets what it lacks from its own words."""
    given = {name: value for name in CHANGE_FIELDS if (value := getattr(note, name).strip())}
    if not (as_given or "target" in given):
        note = read_note(note, _earlier_asks(project, version_id)).model_copy(update=given)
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


def read_feedback(project: Project, version_id: str, source: str | Path) -> Feedback:
    """Split pasted text or a file into notes for a person to check. Only `add_feedback` saves them."""
    document = Document([DocumentText("", source)]) if isinstance(source, str) else feedback_document(source)
    version = get_version(project, version_id)
    (shot,) = list_shots(project, [version.shot_id])
    subject = ShotVersion(shot.name, version.name.whole if version.name else None)
    feedback = split_document(document, media_info(project, version.media), subject)
    if not feedback.pieces:
        raise BadInput("The feedback has no comments. Give the client's words.")
    return read_notes(feedback, _earlier_asks(project, version_id))


def feedback_reader(
    workspace: Workspace, model: str | None = None, base_url: str | None = None
) -> RemoteModel | None:
    """Return the large model that reads feedback, which is the auditor unless `model` names another."""
    return choose_model(workspace.settings.remote, "auditor", model, base_url)


def read_again_by_model(
    workspace: Workspace, version_id: str, feedback: Feedback, model: RemoteModel, task: Task, *, agreed: bool
) -> Feedback:
    """Have a large model read the notes. They leave this machine only if the user has `agreed` to that."""
    from core.ledger.feedback.targets.by_model import read_by_model

    if not feedback.asked:
        return feedback
    if model.leaves_for and not agreed:
        notice = f"The notes were not sent to {model.leaves_for}. To have them read there, add --model."
    else:
        # Leaving out this version's own notes keeps the question the same, so that its answer is reused.
        project, ordinal = workspace.project, get_version(workspace.project, version_id).ordinal
        texts = {piece.ask.text for piece in feedback.pieces}
        earlier = [
            fix
            for fix in _earlier_asks(project, version_id)
            if fix.asked_in < ordinal or fix.text not in texts
        ]
        try:
            client = workspace.pool.connections.client(model)
            return read_by_model(feedback, earlier, client, DraftJournal(project, afresh=False), task)
        except (ModelFailure, BadInput) as error:
            notice = f"{error} Stopline's own reading of the notes stands."
    return feedback.model_copy(update={"notices": (*feedback.notices, notice)})


def _earlier_asks(project: Project, version_id: str) -> list[Fix]:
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
