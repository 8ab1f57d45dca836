"""Adding people's notes, whether written, drawn or pasted from a client, as fixes or as comments."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from core.errors import BadInput
from core.ledger import acts
from core.ledger.admission import new_key
from core.ledger.comparing.whole_film import with_measured_length
from core.ledger.conversation.entries import Commented, NoteMoved, NotePlace, Reworded
from core.ledger.conversation.model import NoteAudience
from core.ledger.conversation.threads import Conversation, key_of, sharing_of
from core.ledger.entries import Ask, Entry, Noted
from core.ledger.feedback.model import Piece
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
from core.usecases.originals.copies import media_info, media_info_in, review_pictures

_Identity = tuple[str, Ask, bool]


class NoteWriter:
    """Adds notes and comments to one version, inside a transaction that its caller has begun.

    Nothing is added twice. Something with a key of the caller's is known by that key alone, and anything else
    by its author, words and place. Each method returns the key, which `ledger.remark` takes.
    """

    def __init__(
        self,
        db: Db,
        project: Project,
        version_id: str,
        moved: Mapping[str, Ask] | None = None,
        *,
        pasted: bool = False,
    ) -> None:
        """Feedback that is `pasted` again does not bring back what has since been edited or withdrawn."""
        self._db, self._project, self._moved = db, project, moved
        self._version = version_in(db, project, version_id)
        self._info = media_info_in(db, project, self._version.media)
        entries = entries_in(db, self._version.shot_id)
        self._ledger = replay(entries)
        self._keys = set(map(key_of, entries))
        self._known: dict[_Identity, str] = {}
        # A note is known by what it was added as, and also by what it has been corrected to.
        changed = {each.key for each in entries if isinstance(each, Reworded | NoteMoved)}
        changed |= {each.key for each in self._ledger.withdrawn}
        for entry in entries:
            if pasted or key_of(entry) not in changed:
                self._remember(entry)
        for entry in with_corrections(Conversation(entries).for_replay()):
            self._remember(entry)
        self._pasted = pasted

    def note(self, piece: Piece, by: str, audience: NoteAudience = "internal", key: str | None = None) -> str:
        """Add a fix, with the target and values that the piece has."""
        ask, author = self._signed(piece, by)
        stated = piece.stated or not ask.text
        if known := self._repeated(key, _identity(author, ask, stated), audience, as_fix=True):
            return known
        noted = acts.note(self._ledger, self._version.ordinal, ask, author, self._moved)
        raised = noted.raised.model_copy(update={"key": key or noted.raised.key})
        return self._append(
            noted.model_copy(update={"raised": raised, "audience": audience, "read": not stated})
        )

    def comment(
        self, piece: Piece, by: str, audience: NoteAudience = "internal", key: str | None = None
    ) -> str:
        ask, author = self._signed(piece, by)
        if known := self._repeated(key, _identity(author, ask, False), audience, as_fix=False):
            return known
        acts.check_note(Ask(text=ask.text, strokes=ask.strokes))
        said = Commented(
            key=key or new_key(),
            by=author,
            round=self._version.ordinal,
            text=ask.text,
            place=NotePlace.of(ask),
            audience=audience,
        )
        return self._append(said)

    def _signed(self, piece: Piece, by: str) -> tuple[Ask, str]:
        ask = checked_note(piece.ask, self._info, self._version.label)
        return ask, _credited(piece.commenter.strip(), acts.named(by))

    def _repeated(self, key: str | None, identity: _Identity, audience: NoteAudience, *, as_fix: bool) -> str:
        if key:
            return key if key in self._keys else ""
        known = self._known.get(identity, "")
        before = next((each for each in self._ledger.remarks() if each.key == known), None) if known else None
        if before is None or self._pasted:
            return known
        if isinstance(before, Fix) != as_fix:
            return ""
        if audience != "internal" and before.audience == "internal":
            self._append(sharing_of(entries_in(self._db, self._version.shot_id), known, identity[0]))
        return known

    def _append(self, entry: Entry) -> str:
        append_in(self._db, self._project, self._version.shot_id, entry)
        self._keys.add(key_of(entry))
        self._remember(entry)
        return key_of(entry)

    def _remember(self, entry: Entry) -> None:
        if isinstance(entry, Noted | Commented) and entry.round == self._version.ordinal:
            ask = entry.raised.ask if isinstance(entry, Noted) else Ask(text=entry.text, **dict(entry.place))
            for stated in (True, False):
                self._known[_identity(entry.by, ask, stated)] = key_of(entry)


def add_note(
    project: Project,
    version_id: str,
    note: Ask,
    by: str,
    task: Task,
    *,
    as_given: bool = False,
    audience: NoteAudience = "internal",
    key: str | None = None,
) -> Fix:
    """Add one note as a fix. Unless `as_given`, one with no target gets what it lacks from its own words."""
    piece = read_piece(project, version_id, note, as_given=as_given)
    moved = prepare_notes(project, version_id, [piece.ask], task)

    def add(db: Db) -> Fix:
        added = NoteWriter(db, project, version_id, moved).note(piece, by, audience, key)
        ledger = replay(entries_in(db, version_in(db, project, version_id).shot_id))
        return ledger.fix(ledger.remark(added).id)

    return project.write(add)


def read_piece(project: Project, version_id: str, note: Ask, *, as_given: bool = False) -> Piece:
    """Return a note with what it lacks read from its own words, unless it has a target or is `as_given`."""
    given = {name: value for name in CHANGE_FIELDS if (value := getattr(note, name).strip())}
    if not (as_given or "target" in given):
        note = read_note(note, asked_before(project, version_id)).model_copy(update=given)
    return Piece(ask=note, stated=as_given or bool(given))


def prepare_notes(project: Project, version_id: str, notes: Iterable[Ask], task: Task) -> dict[str, Ask]:
    """Do the slow work that comes before a transaction, and return the `moved` that `NoteWriter` takes.

    It checks the notes' places and keeps a copy of each one's frame.
    """
    version = get_version(project, version_id)
    info = media_info(project, version.media)
    asks = [checked_note(note, info, version.label) for note in notes]
    # The words matter more than the copy: a note is kept even when its original is gone.
    with suppress(BadInput):
        frames = {info.nearest(ask.frame) for ask in asks if ask.frame is not None}
        review_pictures(project, version.media, frames, task)
    return moved_requests(project, version, asks, task)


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


def checked_note(note: Ask, info: MediaInfo, label: str) -> Ask:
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
